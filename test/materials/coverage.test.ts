import { DirectionalLight, DoubleSide, Group, Mesh, MeshBasicMaterial, type MeshBasicMaterialParameters, Plane, SphereGeometry, Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { exactSphere } from '../../src/core';
import { byteTexture, cameraAbove, cameraAt, floor, grey, matte, placed, sceneOf } from '../support/props';
import { rasterPixels } from '../support/renderers';
import { channel, estimate, expectMean, meanDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 32;
const { renderer, trace } = sharedTracer(SIZE);
const sun = (x = 0, z = 1) => placed(new DirectionalLight(0xffffff, Math.PI), [x, 0, z]);
const halfClear = () => byteTexture(2, (x) => [255, 255 * x, 255]);

describe.each<[string, MeshBasicMaterialParameters, number]>([
  ['blended', { transparent: true, opacity: 0.3 }, 0.3],
  ['hashed', { alphaHash: true, opacity: 0.3 }, 0.3],
  ['masked', { alphaTest: 0.5, alphaMap: halfClear() }, 0.5],
  ['opaque in spite of its opacity', { opacity: 0.3, polygonOffset: true, polygonOffsetFactor: -1 }, 1],
])('a surface that is %s', (_, values, coverage) => {
  const sheet = (size: number) => floor(new MeshBasicMaterial({ side: DoubleSide, ...values }), size);

  it('covers and shades by its alpha', async () => {
    expectMean(estimate(channel(await trace(sceneOf(sheet(2)), cameraAbove(2, 1)), 3)), coverage);
    const shaded = await trace(sceneOf(floor(matte(1)), placed(sheet(2), [0, 0, 2]), sun()), cameraAbove(2, 1), { bounces: 1 });
    expectMean(estimate(channel(shaded)), 1 - coverage);
  });

  it.each([1e-4, 1, 1e4])('lies as a decal on a surface in the same plane, at scale %f', async (scale) => {
    for (const gap of [0, 1e-5]) {
      const camera = cameraAbove(2, 1);
      const group = placed(new Group().add(floor(matte(0), 30), placed(sheet(2), [0, 0, gap])), [0, 0, 0], [0.4, 0.7, 0.2], [scale, scale, scale]);
      Object.assign(camera, { left: -scale, right: scale, bottom: -scale, top: scale, far: 100 * scale }).updateProjectionMatrix();
      group.add(camera);
      const { mean, error } = estimate(channel(await trace(sceneOf(group), camera)));
      // A mask's two halves are no noise.
      expectMean({ mean, error: coverage === 0.5 ? 1e-3 : error }, coverage);
    }
  });
});

it('lights a decal and the surface under it alike', async () => {
  const decal = floor(Object.assign(matte(0.5), { transparent: true, opacity: 0.5 }), 2);
  const camera = cameraAbove(1, 1);
  const light = sun();
  const pixels = await trace(sceneOf(placed(new Group().add(floor(matte(0.5), 30), decal, camera, light), [0, 0, 0], [0.4, 0.7, 0.2])), camera);
  expectMean(estimate(channel(pixels)), 0.5, 1e-3);
});

describe('clipping planes cut as in raster', () => {
  const planes = () => [new Plane(new Vector3(1, 0, 0), 0.2), new Plane(new Vector3(0, 0, -1), 0.3)];

  it.each([['a mesh', new SphereGeometry(1, 64, 32)], ['an exact shape', exactSphere()]])('%s', async (_, geometry) => {
    onTestFinished(() => void Object.assign(renderer, { localClippingEnabled: false, clippingPlanes: [] }));
    const material = new MeshBasicMaterial({ side: DoubleSide, clippingPlanes: planes(), map: byteTexture(2, (x) => [255 * x, 0, 255]) });
    const [scene, camera] = [sceneOf(new Mesh(geometry, material)), cameraAt([0.3, 0.5, 3])];
    let previous = new Float32Array(4 * SIZE * SIZE);
    for (const change of [
      () => {},
      () => (renderer.localClippingEnabled = true),
      () => (material.clipIntersection = true),
      () => (renderer.clippingPlanes = [new Plane(new Vector3(0, 1, 0), 0)]),
    ]) {
      change();
      const pixels = await trace(scene, camera, { samples: 16 });
      expect(meanDifference(pixels, rasterPixels(renderer, scene, camera))).toBeLessThan(0.02);
      expect(meanDifference(pixels, previous)).toBeGreaterThan(0.03);
      previous = pixels.slice();
    }
  });

  it('and what they cut away casts no shadow', async () => {
    renderer.localClippingEnabled = true;
    const roof = placed(floor(Object.assign(matte(0), { clippingPlanes: [new Plane(new Vector3(1, 0, 0), -0.5)] })), [0, 0, 2]);
    const pixels = await trace(sceneOf(floor(matte(1)), roof, sun()), cameraAbove(2, 1));
    expect(estimate(channel(pixels)).mean).toBeCloseTo(0.75, 3);
  });
});

it('shows no facets at the edge of the shadow on a coarse sphere', async () => {
  const [scene, camera] = [sceneOf(new Mesh(new SphereGeometry(1, 10, 10), matte(1)), placed(sun(), [1, 0.4, 0.15])), cameraAbove(1, 3)];
  scene.background = grey(0);
  // Raster has no shadows here, so it is smooth. Each facet that shadowed itself would be darker by up to 0.3.
  const smooth = rasterPixels(renderer, scene, camera);
  const pixels = await trace(scene, camera, { bounces: 1, samples: 16 });
  expect(Math.max(...smooth.map((value, i) => value - pixels[i]))).toBeLessThan(0.1);
});
