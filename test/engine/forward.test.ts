import {
  type Camera, CylinderGeometry, DirectionalLight, FrontSide, IcosahedronGeometry, type Material, Mesh, type Object3D, PlaneGeometry, PointLight, type Scene, SpotLight, Vector3,
} from 'three';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { exactSphere, type Settings, ShadowCatcher } from '../../src/core';
import { areaLight, cameraAbove, cameraAt, floor, grey, matte, peakedEnvironment, physical, placed, sceneOf, surrounded } from '../support/props';
import { channel, estimate, expectMean, sum } from '../support/statistics';
import { drawUntil, sharedTracer } from '../support/tracing';

const SIZE = 32;
const { renderer, trace, tracer } = sharedTracer(SIZE);

const mirror = (roughness = 0) => physical({ metalness: 1, roughness });
const glass = (values = {}) => physical({ transmission: 1, thickness: 1, roughness: 0, ...values });
/** It neither reflects nor bends, but the camera then sees nothing directly. */
const pane = () => placed(new Mesh(new PlaneGeometry(1, 1), glass({ thickness: 0, specularIntensity: 0 })), [0, 0, 0.3]);
const ball = (material: Material = glass(), position: [number, number, number] = [0, 0, 0.6]) => placed(new Mesh(exactSphere(0.4), material), position);
const sun = (x: number, y: number, z: number) => placed(new DirectionalLight(0xffffff, Math.PI), [x, y, z]);
const meanOf = (data: Float32Array, index = 0) => sum(channel(data, index)) / SIZE ** 2;

// The shaders only grow, so one scene with everything saves compiling for each.
beforeAll(async () => {
  const bulb = placed(new Mesh(new IcosahedronGeometry(0.1, 1), matte(0, 1)), [1, 1, 1]);
  const things = [floor(), ball(glass({ dispersion: 1, side: FrontSide })), ball(mirror(0.1)), pane(), bulb, new Mesh(new CylinderGeometry(), matte(0.5)), new ShadowCatcher()];
  await trace(surrounded(sceneOf(...things, sun(0, 0, 1), new PointLight(), areaLight('rect', 1, 1)), peakedEnvironment()), cameraAbove(1, 3), { samples: 1 });
});

/** Light paths reach many pixels at once, so only whole pictures are independent. */
async function overSeeds(scene: Scene, camera: Camera, settings: Partial<Settings>, measure = meanOf) {
  const values = new Float32Array(6);
  for (const seed of values.keys()) values[seed] = measure(await trace(scene, camera, { samples: 16, ...settings, seed }));
  return estimate(values);
}

describe("a light's image in a mirror", () => {
  const wall = () => placed(new Mesh(new PlaneGeometry(1.6, 1.6), mirror()), [0.6, 0, 0.8], [0, -Math.PI / 2, 0]);
  const spot = () => {
    const light = placed(new SpotLight(0xffffff, 1, 0, 0.7), [0.1, 0, 1]);
    placed(light.target, [0.6, 0, 0.5]).updateMatrixWorld();
    return light;
  };
  /** The mean, over the square that the camera sees, of a floor of albedo 0.5 lit from the point's image. */
  const offsets = Array.from({ length: 400 }, (_, i) => new Vector3(((i % 20) - 9.5) * 0.025 - 1.1, (Math.floor(i / 20) - 9.5) * 0.025, -1));
  const fromPoint = (sum(offsets.map((offset) => offset.length() ** -3)) / 400) * (0.5 / Math.PI);
  const lights: [string, () => Object3D, number][] = [
    ['point', () => placed(new PointLight(), [0.1, 0, 1]), fromPoint],
    ['spot', spot, fromPoint],
    ['directional', () => sun(-1, 0, 1), 0.5 * Math.SQRT1_2],
  ];

  it.each(lights)('lights a floor as the closed form says, for a %s light', async (_, light, expected) => {
    const measured = await overSeeds(sceneOf(floor(), wall(), light()), cameraAbove(0.5, 0.2), { view: 'indirect', bounces: 2 });
    expectMean(measured, expected, 0.005);
    expect(measured.error).toBeLessThan(0.02 * expected);
  });

  it('does so through a lens', async () => {
    const scene = sceneOf(floor(), wall(), sun(-1, 0, 1));
    const camera = cameraAt([-0.6, -0.3, 0.7], 15);
    expectMean(await overSeeds(scene, camera, { view: 'indirect', bounces: 2, samples: 32, depthOfField: { fStop: 2, focusDistance: 0.5 } }), 0.5 * Math.SQRT1_2, 0.01);
  });

  it('does so when seen through glass, and counts that as a bounce', async () => {
    const scene = sceneOf(floor(), wall(), sun(-1, 0, 1), placed(pane(), [0, 0, 0.02]));
    // In through the pane, the floor, out again and the mirror make four.
    expectMean(await overSeeds(scene, cameraAbove(0.5, 0.2), { bounces: 3, samples: 4 }), 0.5 * Math.SQRT1_2, 0.005);
    const both = await overSeeds(scene, cameraAbove(0.5, 0.2), { bounces: 4, samples: 32 });
    expectMean(both, Math.SQRT1_2, 0.005);
    expect(both.error).toBeLessThan(0.02);
  });
});

it('loses no light at a focus, where thousands of splats fall on one pixel', async () => {
  const lens = ball(glass({ ior: 1.1, specularIntensity: 0 }), [0.094, 0.094, 1.6]);
  const flux = 0.5 * Math.PI * 0.4 ** 2;
  const arrived = await overSeeds(sceneOf(floor(), lens, sun(0, 0, 1)), cameraAbove(6, 1), { bounces: 3, samples: 128 }, (data) => {
    expect(Math.max(...channel(data))).toBeGreaterThan(2);
    return (meanOf(data) - 0.5) * 36 + flux;
  });
  expectMean(arrived, flux);
  expect(arrived.error).toBeLessThan(0.01 * flux);
});

describe('with and without light paths', () => {
  const lamp = () => placed(areaLight('rect', 0.3, 0.3, 60), [0.5, 0, 2]);
  const back = () => placed(floor(matte(0.6), 3), [0, 1, 1], [Math.PI / 2, 0, 0]);
  const shaded = () => [
    placed(new Mesh(new CylinderGeometry(0.15, 0.15, 0.4, 16, 1, true), matte(0.8)), [0.3, 0.3, 1], [1.3, 0, 0]),
    placed(new Mesh(new IcosahedronGeometry(0.08, 1), matte(0, 200)), [0.3, 0.3, 1]),
    ball(matte(0.7), [-0.7, 0, 0.4]),
  ];
  const scenes: [string, () => Scene][] = [
    ['glass and rough metal under a lamp', () => sceneOf(floor(), back(), lamp(), ball(glass({ side: FrontSide })), ball(mirror(0.1), [-0.9, 0, 0.4]))],
    ['glass under a peaked sky', () => surrounded(sceneOf(floor(), ball()), peakedEnvironment())],
    ['a bulb in a shade', () => sceneOf(floor(), back(), ...shaded())],
  ];
  const camera = cameraAt([0, -3, 2.2], 45);
  const quadrants = (data: Float32Array) => [0, 1, 2, 3].map((quadrant) => {
    const inside = channel(data).filter((_, i) => (i % SIZE < SIZE / 2 ? 0 : 1) + (i < SIZE ** 2 / 2 ? 0 : 2) === quadrant);
    return sum(inside) / inside.length;
  });
  const results: Record<string, Float32Array[]> = {};
  const pair = async (scene: Scene, settings: Partial<Settings>) => [await trace(scene, camera, { ...settings, seed: 1 }), await trace(scene, camera, { ...settings, seed: 2 })];
  const difference = ([a, b]: Float32Array[]) => a.map((value, i) => value - b[i]);
  const variance = (pictures: Float32Array[]) => sum(channel(difference(pictures)).map((value) => value ** 2)) / SIZE ** 2 / 2;

  // All of one kind first, since the setting changes the shader.
  beforeAll(async () => {
    for (const lightTracing of [true, false]) {
      for (const [name, scene] of scenes) results[`${name} ${lightTracing}`] = await pair(scene(), { view: 'indirect', samples: lightTracing ? 64 : 256, advanced: { lightTracing } });
    }
  });

  it.each(scenes)('%s has the same light, and less noise', (name) => {
    const [withPaths, without] = [results[`${name} true`], results[`${name} false`]];
    const error = Math.sqrt((variance(withPaths) + variance(without)) / 2 / (SIZE ** 2 / 4));
    const [ours, plain] = [withPaths, without].map(([a, b]) => quadrants(a.map((value, i) => (value + b[i]) / 2)));
    ours.forEach((mean, i) => expectMean({ mean, error }, plain[i], 0.005, `quadrant ${i}`));
    expect(error).toBeLessThan(0.04 * Math.max(...plain));
    expect(variance(withPaths) * 64).toBeLessThan(0.7 * variance(without) * 256);
  });
});

it('throws a caustic on the shadow catcher, of the light that the shadow lacks, and dispersion colours it', async () => {
  const scene = sceneOf(new ShadowCatcher(), ball(glass({ ior: 1.2, specularIntensity: 0 }), [0, 0, 0]).translateY(1.2), sun(0, 1, 0), placed(ball(matte(0)), [9, 0.4, 0]));
  scene.background = grey(0.5);
  const camera = placed(cameraAbove(4, 0), [0, 0.5, 0], [-Math.PI / 2, 0, 0]);
  const data = await trace(scene, camera);
  expect(Math.max(...channel(data))).toBeGreaterThan(2);
  expect(Math.min(...channel(data))).toBeLessThan(0.25);
  expect(Math.abs(meanOf(data) - 0.5) * 16).toBeLessThan(0.1 * 0.5 * Math.PI * 0.4 ** 2);

  const tint = (pixels: Float32Array) => Math.max(...channel(pixels).map((red, i) => Math.abs(red - pixels[4 * i + 2]) / Math.max(red, 1)));
  expect(tint(data)).toBeLessThan(0.01);
  (scene.children[1] as Mesh).material = glass({ ior: 1.2, specularIntensity: 0, dispersion: 12 });
  expect(tint(await trace(scene, camera))).toBeGreaterThan(0.2);
});

it('finishes on the same pixels in a frame loop as flat out', async () => {
  const scene = sceneOf(floor(), ball(), placed(areaLight('rect', 0.2, 0.2, 90), [0.5, 0, 2]));
  const camera = cameraAt([0, -2, 2]);
  const flatOut = await trace(scene, camera, { samples: 40 });
  tracer.restart();
  await drawUntil(tracer, scene, camera);
  expect((await tracer.readPixels()).data).toEqual(flatOut);
});

it('traces a scene that needs no photons after one that needed many', async () => {
  renderer.setSize(3 * SIZE, 3 * SIZE);
  onTestFinished(() => renderer.setSize(SIZE, SIZE));
  const camera = cameraAt([0, -2, 2]);
  const shade = placed(new Mesh(new CylinderGeometry(0.15, 0.15, 0.4, 12, 1, true), matte(0.8)), [0.5, 0, 1]);
  const lamp = sceneOf(floor(), ball(matte(0.5), [-0.5, 0, 0.4]), shade, placed(new PointLight(), [0.5, 0, 1]));
  const before = await trace(lamp, camera, { samples: 4 });
  await trace(sceneOf(floor(), ball(), placed(areaLight('rect', 0.2, 0.2, 90), [0.5, 0, 2])), camera, { samples: 16 });
  expect(await trace(lamp, camera, { samples: 4 })).toEqual(before);
});
