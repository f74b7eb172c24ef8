import {
  BoxGeometry, BufferAttribute, BufferGeometry, DataTexture, DataUtils, DirectionalLight, EquirectangularReflectionMapping, FloatType, HalfFloatType, InstancedMesh,
  Matrix4, Mesh, type Object3D, PointLight, RGBAFormat, type Scene,
} from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { exactSphere, PathTracer, type Warning } from '../../src/core';
import { areaLight, instancesOf, matte, placed, sceneOf, stillLife } from '../support/props';
import { expectFinite, largestDifference } from '../support/statistics';
import { finish, ownTracer, RAW, sharedTracer } from '../support/tracing';

const { renderer } = sharedTracer(8);
const warnings: Warning[] = [];
/** One tracer, whose shader only grows. Its renderer lets samples that are not finite through. */
const tracer = new PathTracer(renderer, { ...RAW, samples: 4, onWarning: (warning) => warnings.push(warning) });

function triangles(positions: number[], index?: number[]): Mesh {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(positions), 3));
  return new Mesh(geometry.setIndex(index ?? null), matte(0.5));
}

function panorama(bad: number, type: typeof FloatType | typeof HalfFloatType): DataTexture {
  const values = Array.from({ length: 16 * 8 * 4 }, (_, i) => (i >> 2 === 70 ? bad : 0.5));
  const toHalf = (value: number) => (Number.isFinite(value) ? DataUtils.toHalfFloat(value) : value > 0 ? 0x7c00 : 0x7e00);
  const data = type === FloatType ? new Float32Array(values) : new Uint16Array(values.map(toHalf));
  return Object.assign(new DataTexture(data, 16, 8, RGBAFormat, type, EquirectangularReflectionMapping), { needsUpdate: true });
}

const box = () => new Mesh(new BoxGeometry(), matte(0.5));
const ball = (radius = 0.5) => new Mesh(exactSphere(radius), matte(0.5));
const lamp = (radiance: number, size = 1) => placed(areaLight('rect', size, size, radiance), [0, 0, 2]);
const surround = (scene: Scene, bad = 0.5, type: Parameters<typeof panorama>[1] = FloatType) => Object.assign(scene, { environment: panorama(bad, type) });

async function picture(edit: (view: ReturnType<typeof stillLife>) => unknown) {
  const view = stillLife();
  surround(view.scene);
  edit(view);
  warnings.length = 0;
  await finish(tracer, view.scene, view.camera);
  return finish(tracer, view.scene, view.camera);
}

let clean: Float32Array;
beforeAll(async () => {
  await picture(({ scene }) => scene.add(instancesOf(new BoxGeometry(), matte(0.5), [new Matrix4()])));
  clean = await picture(() => {});
  return () => tracer.dispose();
});

it.each<[string, string | null, () => Object3D]>([
  ['a NaN position', 'bad-transform', () => placed(box(), [NaN, 0, 0])],
  ['an infinite scale', 'bad-transform', () => placed(ball(), [0, 0, 0], [0, 0, 0], [Infinity, 1, 1])],
  ['a NaN instance', 'bad-transform', () => instancesOf(new BoxGeometry(), matte(0.5), [new Matrix4().setPosition(NaN, 0, 0)])],
  ['a NaN vertex', 'bad-geometry', () => triangles([0, 0, 1, NaN, 0, 1, 0, 1, 1])],
  ['an infinite vertex', 'bad-geometry', () => triangles([0, 0, 1, Infinity, 0, 1, 0, 1, 1])],
  ['an index out of range', 'bad-geometry', () => triangles([0, 0, 1, 1, 0, 1, 0, 1, 1], [0, 1, 9])],
  ['a light at NaN', 'bad-transform', () => placed(lamp(1), [NaN, 0, 0])],
  ['a negative light', 'bad-light', () => lamp(-5)],
  ['a NaN light', 'bad-light', () => new PointLight(0xffffff, NaN)],
  ['an infinite light', 'bad-light', () => new DirectionalLight(0xffffff, Infinity)],
  ['a huge light', 'bad-light', () => lamp(1e30)],
  ['a light of infinite size', 'bad-light', () => lamp(1, Infinity)],
  // Good models and animations hold these, so they pass in silence.
  ['a light of no size', null, () => lamp(1, 0)],
  ['a sphere of no size', null, () => ball(0)],
  ['a box scaled to nothing', null, () => placed(box(), [0, 0, 1], [0, 0, 0], [0, 0, 0])],
  ['degenerate triangles', null, () => triangles([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 2, 0, 1])],
  ['no vertices', null, () => triangles([])],
])('%s leaves the picture as it was, with the warning %s', async (_, code, make) => {
  expect(largestDifference(await picture(({ scene }) => scene.add(Object.assign(make(), { name: 'Culprit' }))), clean)).toBeLessThan(1e-4);
  expect(warnings).toEqual(code ? [expect.objectContaining({ code, message: expect.stringContaining('"Culprit"') })] : []);
});

it.each([[Infinity, FloatType], [NaN, FloatType], [Infinity, HalfFloatType], [NaN, HalfFloatType]] as const)('%s in an environment is named, and the rest of it still lights', async (bad, type) => {
  expect(largestDifference(await picture(({ scene }) => surround(scene, bad, type)), clean)).toBeLessThan(1);
  expect(warnings.map(({ code }) => code)).toEqual(['bad-environment']);
});

it('a camera at NaN is named, and gives a finite picture', async () => {
  const { scene, camera } = stillLife();
  warnings.length = 0;
  await tracer.render(scene, placed(camera, [NaN, 0, 0]));
  expectFinite((await tracer.readPixels()).data);
  expect(warnings).toEqual([expect.objectContaining({ code: 'bad-transform', object: camera })]);
});

describe('past a limit', () => {
  /** An index that asks for `count` triangles of three vertices. */
  const repeated = (count: number) => new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(9), 3)).setIndex(new BufferAttribute(new Uint16Array(3 * count), 1));
  const mostTriangles = 640 * renderer.capabilities.maxTextureSize;

  it.each<[string, () => Object3D]>([
    [`${mostTriangles + 1} triangles, and the limit here is ${mostTriangles}`, () => new Mesh(repeated(mostTriangles + 1), matte(0.5))],
    ['1000001 instances, and the limit here is 1000000', () => new InstancedMesh(new BoxGeometry(), matte(0.5), 1_000_001)],
    ['500001 lights and emissive triangles, and the limit here is 500000', () => new Mesh(repeated(500_001), matte(0, 1))],
  ])('the first frame refuses %s', (message, make) => {
    const refusing = ownTracer(renderer);
    refusing.advance(sceneOf(make()), stillLife().camera);
    expect([refusing.status.phase, refusing.error?.message]).toEqual(['fallback', `The scene has ${message}.`]);
  });

  it.each([['image/png', 20_000], ['image/x-exr', 10_000]])('a capture as %s of %d pixels a side is refused, and the picture goes on', async (type, width) => {
    await picture(() => {});
    await expect(tracer.toBlob({ type, width })).rejects.toThrow(`${width} by ${width} is over the limit`);
    expect(tracer.status.phase).toBe('complete');
  });
});
