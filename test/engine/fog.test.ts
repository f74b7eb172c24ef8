import { BoxGeometry, type BufferGeometry, Color, DirectionalLight, Matrix4, Mesh, type Object3D, PointLight, Raycaster, SpotLight, Vector3 } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { exactCone, exactCylinder, exactSphere, Fog, type Settings, ShadowCatcher } from '../../src/core';
import { areaLight, cameraAbove, floor, grey, matte, peakedEnvironment, physical, placed, sceneOf, surrounded } from '../support/props';
import { Random } from '../support/random';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { trace } = sharedTracer(16);
/** One ray, down the Z axis from 3. */
const probe = cameraAbove(1e-3, 3);

const filled = (geometry: BufferGeometry, fog: Fog) => new Mesh(geometry, matte(1)).add(fog);
const solid = (fog: Fog, ior = 1.5) => new Mesh(exactSphere(), physical({ transmission: 1, thickness: 1, roughness: 0, ior })).add(fog);
const sun = (x: number, y: number, z: number) => placed(new DirectionalLight(0xffffff, Math.PI), [x, y, z]);
const measure = async (objects: Object3D[], settings: Partial<Settings> = {}, index = 0) => estimate(channel(await trace(sceneOf(...objects), probe, settings), index));
const henyeyGreenstein = (cosine: number, g: number) => (1 - g * g) / (4 * Math.PI * (1 + g * g - 2 * g * cosine) ** 1.5);

// The shader only grows, so one scene with everything saves compiling for each.
beforeAll(async () => {
  const everything = sceneOf(new Fog(), new ShadowCatcher(), solid(new Fog()), floor(matte(0.5, 1)), sun(0, 0, 1), new PointLight(), areaLight('rect', 1, 1));
  await trace(surrounded(everything, peakedEnvironment()), probe, { samples: 1 });
});

describe('by the law of Beer and Lambert', () => {
  it('fog that fills the scene dims what is behind it, and follows a change', async () => {
    const fog = new Fog(0.3, 0x000000);
    const scene = sceneOf(floor(matte(0, 1)), fog);
    expectMean(estimate(channel(await trace(scene, probe))), Math.exp(-0.9));
    fog.density = 0.6;
    expectMean(estimate(channel(await trace(scene, probe))), Math.exp(-1.8));
    fog.visible = false;
    expectMean(estimate(channel(await trace(scene, probe))), 1);
  });

  it('fog in a shape covers a transparent background by its chord, from outside or inside', async () => {
    const random = new Random(7);
    for (const geometry of [new BoxGeometry(2, 1, 1.5), exactSphere(), exactCylinder(0.8, 2), exactCone(1.5, 2.5)]) {
      for (const z of [0, 0, 0, 2.9]) {
        const mesh = placed(filled(geometry, new Fog(0.5)), [0.1, -0.1, z], [random.between(0, 6), random.between(0, 6), 0], [1, 0.8, -1.2]);
        const coverage = await measure([mesh], { bounces: 0 }, 3);
        const [first, second] = new Raycaster(probe.position, new Vector3(0, 0, -1)).intersectObject(mesh).map(({ distance }) => distance);
        expectMean(coverage, 1 - Math.exp(-0.5 * (second === undefined ? first : second - first)), 0.005);
      }
    }
  });

  it('shadow rays are dimmed, by overlapping fogs together', async () => {
    const slab = (density: number) => placed(filled(new BoxGeometry(1, 4, 9), new Fog(density, 0x000000)), [1, 0, 0]);
    expectMean(await measure([floor(), sun(1, 0, 1), slab(0.2), slab(0.5)]), 0.5 * Math.SQRT1_2 * Math.exp(-0.7 * Math.SQRT2), 1e-3);
  });
});

describe('light scattered once', () => {
  it.each([-0.5, 0, 0.7])('from a lamp matches its integral, at an anisotropy of %d, with little noise', async (g) => {
    const lamp = new Vector3(0.05, 0, 0.3);
    let expected = 0;
    for (let z = -1 + 5e-5; z < 1; z += 1e-4) {
      const distance = Math.hypot(lamp.x, lamp.z - z);
      expected += (1e-4 * 0.8 * 0.4 * Math.exp(-0.4 * (1 - z + distance)) * henyeyGreenstein((z - lamp.z) / distance, g)) / distance ** 2;
    }
    const result = await measure([filled(exactSphere(), new Fog(0.4, grey(0.8), g)), placed(new PointLight(), lamp.toArray())], { bounces: 1 });
    expectMean(result, expected, 1e-3);
    expect((16 * result.error) / expected, 'the noise of a pixel').toBeLessThan(0.08);
  });

  it('from a narrow spot is found, wherever its beam points', async () => {
    for (const target of [0.3, -0.5, 0.9]) {
      const spot = placed(new SpotLight(0xffffff, 1, 0, 0.1), [0.2, 0, 0.3]);
      const axis = placed(spot.target, [0, 0, target]).position.clone().sub(spot.position);
      let expected = 0;
      for (let z = -1 + 5e-5; z < 1; z += 1e-4) {
        const offset = new Vector3(0, 0, z).sub(spot.position);
        if (offset.angleTo(axis) < 0.1) expected += (1e-4 * 0.4 * Math.exp(-0.4 * (1 - z + offset.length()))) / (4 * Math.PI * offset.lengthSq());
      }
      const result = await measure([filled(exactSphere(), new Fog(0.4)), spot, spot.target], { bounces: 1 });
      expectMean(result, expected, 0.005);
      expect((16 * result.error) / expected, 'the noise of a pixel').toBeLessThan(0.08);
    }
  });

  it('from the sun makes a shaft', async () => {
    const shade = (z: number) => placed(new Mesh(new BoxGeometry(0.1, 4, 2), matte(0)), [2, 0, z]);
    const result = await measure([filled(new BoxGeometry(2, 2, 2), new Fog(0.5)), sun(1, 0, 0), shade(1.25), shade(-1.25)], { bounces: 1 });
    expectMean(result, 0.25 * Math.exp(-0.5) * (Math.exp(-0.375) - Math.exp(-0.625)), 1e-3);
  });
});

describe('in a furnace', () => {
  const white = async (...objects: Object3D[]) => trace(surrounded(sceneOf(...objects)), cameraAbove(1.4, 3), { samples: 32, bounces: 8 });

  it.each<[string, () => Object3D[]]>([
    ['fog that fills the scene', () => [new Fog(0.5, 0xffffff, 0.6)]],
    ['a thick cloud in another', () => [filled(exactSphere(), new Fog(5, 0xffffff, -0.3)), filled(new BoxGeometry(), new Fog(2))]],
    ['hazy glass', () => [solid(new Fog(0.5))]],
    ['milk', () => [solid(new Fog(200, 0xffffff, 0.5), 1.35)]],
  ])('%s vanishes', async (_, build) => expectMean(estimate(channel(await white(...build()))), 1, 0.003));

  it('a thick solid has the colour of its fog, beside its reflection', async () => {
    const color = new Color(0.1, 0.7, 0.4);
    const data = await white(solid(new Fog(100, color)));
    color.toArray().forEach((value, i) => expect(Math.abs(estimate(channel(data, i)).mean - (0.05 + 0.95 * value))).toBeLessThan(0.06));
  });

  it('a box of area lights lights fog as evenly, by light samples and scattered rays together', async () => {
    const walls = [0, 1, 2].flatMap((axis) => [-4, 4].map((at) => {
      const wall = areaLight('rect', 8, 8);
      wall.position.setComponent(axis, at);
      wall.quaternion.setFromRotationMatrix(new Matrix4().lookAt(wall.position, new Vector3(), new Vector3().setComponent((axis + 1) % 3, 1)));
      return wall;
    }));
    expectMean(await measure([...walls, filled(exactSphere(2), new Fog(0.6, 0xffffff, 0.5))], { samples: 128 }), 1, 1e-3);
  });
});

it('the sun lights milk as it does chalk, and a lamp inside makes it glow', async () => {
  const milk = () => solid(new Fog(50), 1.35);
  expect((await measure([milk(), sun(0, 0.1, 1)])).mean).toBeGreaterThan(0.8);
  // Over the whole ball, radiance adds up to that part of the lamp's intensity which has scattered.
  const glowOf = async (seed: number) => 4 * estimate(channel(await trace(sceneOf(solid(new Fog(3), 1), new PointLight()), cameraAbove(2, 3), { samples: 256, seed }))).mean;
  // Rare paths close by the lamp make one picture's sum stray by a few hundredths.
  const glow = ((await glowOf(0)) + (await glowOf(1)) + (await glowOf(2))) / 3;
  expect(Math.abs(glow - (1 - Math.exp(-3)))).toBeLessThan(0.03);
});

it('a cloud and a milky solid shade a catcher', async () => {
  const catcher = placed(Object.assign(new ShadowCatcher(), { underContent: false }), [0, 0, 0], [Math.PI / 2, 0, 0]);
  const shadowOf = (mesh: Mesh) => measure([catcher, sun(1, 0, 1), placed(mesh, [2, 0, 2])], {}, 3);
  expectMean(await shadowOf(filled(exactSphere(), new Fog(0.4))), 1 - Math.exp(-0.8), 1e-3);
  expectMean(await shadowOf(solid(new Fog(50))), 1, 1e-3);
});

it('direct and indirect light add up to the whole', async () => {
  const objects = () => [new Fog(0.3), floor(), placed(areaLight('rect', 1, 1, 5), [1, 0, 2])];
  const [whole, direct, indirect] = [await measure(objects()), await measure(objects(), { view: 'direct' }), await measure(objects(), { view: 'indirect' })];
  expect(indirect.mean).toBeGreaterThan(0.1 * whole.mean);
  expectMean({ mean: direct.mean + indirect.mean, error: whole.error }, whole.mean);
});
