import {
  ACESFilmicToneMapping, AgXToneMapping, type Camera, Color, Mesh, MeshBasicMaterial, NeutralToneMapping, NoToneMapping, OrthographicCamera, PerspectiveCamera,
  PlaneGeometry, ReinhardToneMapping, Scene, Vector3,
} from 'three';
import { afterEach, describe, expect, it } from 'vitest';
import { exactDisk } from '../../src/core';
import { areaLight, cameraAbove, cameraAt, floor, matte, physical, placed, sceneOf, stillLife, surrounded } from '../support/props';
import { readCanvas } from '../support/renderers';
import { channel, estimate, expectMean, largestDifference, sum } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 32;
const { renderer, tracer, trace } = sharedTracer(SIZE);

const unlit = (...rgb: number[]) => new MeshBasicMaterial({ color: new Color().fromArray(rgb) });
const pixelAt = (data: ArrayLike<number>, x: number, y: number) => Array.from({ length: 4 }, (_, i) => data[4 * (y * SIZE + x) + i]);
const expectPixel = (data: Float32Array, x: number, y: number, rgba: number[]) => expect(largestDifference(pixelAt(data, x, y), rgba)).toBeLessThan(1e-3);

/** Covers the lower half of `cameraAbove(SIZE, ...)`, and half of the row above that. */
const lowerHalf = () => sceneOf(placed(floor(unlit(3, 0.5, 0.25), 40), [0, -19.5, 0]));

afterEach(() => void Object.assign(renderer, { toneMapping: NoToneMapping, toneMappingExposure: 1 }));

describe('readPixels', () => {
  it('is linear and premultiplied, bottom row first, whatever the exposure', async () => {
    Object.assign(renderer, { toneMapping: AgXToneMapping, toneMappingExposure: 3 });
    const data = await trace(lowerHalf(), cameraAbove(SIZE, 1));
    expectPixel(data, 5, 0, [3, 0.5, 0.25, 1]);
    expectPixel(data, 5, 16, [1.5, 0.25, 0.125, 0.5]);
    expectPixel(data, 5, 31, [0, 0, 0, 0]);
  });

  it.each([false, true])('is clear for an empty scene, with denoise %s', async (denoise) => {
    expect(await trace(new Scene(), cameraAt([0, 0, 1]), { denoise })).toEqual(new Float32Array(4 * SIZE * SIZE));
    expect(tracer.status.phase).toBe('complete');
  });

  it('shows the environment only as a background, at its own intensity', async () => {
    const scene = Object.assign(surrounded(new Scene()), { backgroundIntensity: 0.25 });
    expectPixel(await trace(scene, cameraAt([0, 0, 1])), 5, 5, [0.25, 0.25, 0.25, 1]);
    expectPixel(await trace(Object.assign(scene, { background: null }), cameraAt([0, 0, 1])), 5, 5, [0, 0, 0, 0]);
  });

  it('shows an area light that hides from the camera only in a mirror', async () => {
    const light = placed(areaLight('rect', 4, 4, 2), [0, 0, 2]);
    const scene = sceneOf(light, floor(physical({ metalness: 1, roughness: 0 })));
    const upward = placed(cameraAbove(1, 1), [0, 0, 1], [Math.PI, 0, 0]);
    expectPixel(await trace(scene, upward), 5, 5, [2, 2, 2, 1]);
    light.visibleToCamera = false;
    expectPixel(await trace(scene, upward), 5, 5, [0, 0, 0, 0]);
    expectPixel(await trace(scene, cameraAbove(1, 1)), 5, 5, [2, 2, 2, 1]);
  });
});

it('toBlob holds what the canvas shows', async () => {
  await trace(Object.assign(lowerHalf(), { background: new Color('#336699') }), cameraAbove(SIZE, 1));
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d')!;
  context.drawImage(await createImageBitmap(await tracer.toBlob(), { imageOrientation: 'flipY' }), 0, 0);
  const { data } = context.getImageData(0, 0, SIZE, SIZE);
  expect(largestDifference(data, readCanvas(renderer))).toBe(0);
  expect(pixelAt(data, 5, 31)).toEqual([0x33, 0x66, 0x99, 255]);
  expect((await tracer.toBlob({ type: 'image/jpeg' })).type).toBe('image/jpeg');
});

it.each(Object.entries({ NoToneMapping, NeutralToneMapping, AgXToneMapping, ACESFilmicToneMapping, ReinhardToneMapping }))('%s looks as in raster', async (_, toneMapping) => {
  const [scene, camera] = [sceneOf(floor(unlit(1.5, 0.4, 0.05))), cameraAbove(1, 1)];
  for (const toneMappingExposure of [1, 0.3]) {
    Object.assign(renderer, { toneMapping, toneMappingExposure });
    await trace(scene, camera, { samples: 1 });
    const traced = readCanvas(renderer);
    renderer.render(scene, camera);
    expect(largestDifference(traced, readCanvas(renderer))).toBeLessThanOrEqual(1);
  }
});

describe('an object lies where three projects it', () => {
  it.each<[string, PerspectiveCamera | OrthographicCamera]>([
    ['perspective', new PerspectiveCamera(50, 1.4)],
    ['orthographic', new OrthographicCamera(-1, 2, 1.5, -1)],
  ])('for a zoomed and shifted %s camera', async (_, camera) => {
    placed(camera, [0.5, 0.3, 3], [0.1, 0.2, 0.3]).zoom = 1.2;
    camera.setViewOffset(140, 100, 10, 5, 120, 90);
    const spot = placed(new Mesh(exactDisk(0.3), unlit(1, 1, 1)), [0.2, 0.6, 0], [0.1, 0.2, 0.3]);
    const coverage = channel(await trace(sceneOf(spot), camera), 3);
    const middle = (place: (i: number) => number) => (2 * sum(coverage.map((alpha, i) => alpha * (place(i) + 0.5)))) / sum(coverage) / SIZE - 1;
    const { x, y } = spot.position.clone().project(camera);
    expect(largestDifference([middle((i) => i % SIZE), middle((i) => Math.floor(i / SIZE))], [x, y])).toBeLessThan(0.05 / SIZE);
  });

  it('and only between the near and far planes, facing the camera', async () => {
    const camera: Camera = cameraAt([0, 0, 3]);
    const seen = async (z: number, turn = 0) => sum(channel(await trace(sceneOf(placed(floor(unlit(1, 1, 1), 1000), [0, 0, z], [turn, 0, 0])), camera), 3)) / SIZE ** 2;
    expect([await seen(2.995), await seen(2.98), await seen(-96), await seen(-98), await seen(0, Math.PI)]).toEqual([0, 1, 1, 0, 0]);
  });
});

describe('views', () => {
  it('direct is one bounce, and indirect is the rest', async () => {
    const { scene, camera } = stillLife();
    const [beauty, direct, indirect] = [await trace(scene, camera), await trace(scene, camera, { view: 'direct' }), await trace(scene, camera, { view: 'indirect' })];
    expect(largestDifference(direct, await trace(scene, camera, { bounces: 1 }))).toBe(0);
    expect(estimate(channel(indirect)).mean).toBeGreaterThan(0.005);
    expect(largestDifference(channel(direct).map((value, i) => value + indirect[4 * i]), channel(beauty))).toBeLessThan(1e-4);
  });

  it('normals, albedo and depth describe the first surface', async () => {
    const [scene, camera] = [sceneOf(placed(new Mesh(new PlaneGeometry(4, 4), matte(0.3)), [0, 0, 0], [0.4, 0, 0])), cameraAbove(1, 2)];
    const normal = new Vector3(0, -Math.sin(0.4), Math.cos(0.4));
    expectPixel(await trace(scene, camera, { view: 'normals' }), 5, 5, [...normal.addScalar(1).divideScalar(2), 1]);
    expectPixel(await trace(scene, camera, { view: 'albedo' }), 5, 5, [0.3, 0.3, 0.3, 1]);
    expect(sum(channel(await trace(scene, camera, { view: 'depth' }))) / SIZE ** 2).toBeCloseTo(2, 3);
  });

  it('samples is even with no noise target, and cost is higher where there is something to find', async () => {
    const { scene, camera } = stillLife();
    expectMean(estimate(channel(await trace(scene, camera, { view: 'samples' }))), 1);
    const cost = async (of: Scene) => sum(channel(await trace(of, camera, { view: 'cost' })));
    expect(await cost(scene)).toBeGreaterThan(await cost(new Scene()));
  });
});
