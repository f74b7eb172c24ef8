import { type Camera, DirectionalLight, Mesh, PointLight, type Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { exactDisk, exactSphere, Fog, type Settings, ShadowCatcher } from '../../src/core';
import { areaLight, cameraAbove, cameraAt, floor, grey, matte, physical, placed, sceneOf, stillLife, surrounded } from '../support/props';
import { channel, estimate, expectMean } from '../support/statistics';
import { drawUntil, ownTracer, sharedTracer } from '../support/tracing';

const LEARNED = ['adrrs', 'ears'] as const;
const ball = (radius: number, material: Mesh['material'], x = 0, y = 0, z = 0) => placed(new Mesh(exactSphere(radius), material), [x, y, z]);

/** In each channel, coverage too. */
function expectSameMean(a: Float32Array, b: Float32Array, label: string) {
  const difference = a.map((value, i) => value - b[i]);
  for (const index of [0, 1, 2, 3]) expectMean(estimate(channel(difference, index)), 0, 0, `${label}, channel ${index}:`);
}

describe('learned roulette', () => {
  const { renderer, tracer, trace } = sharedTracer(32);
  const closeUp = cameraAbove(0.1, 0.1);
  // The floor is lit only by a small disk above it, which a lamp shines on.
  const reflector = sceneOf(floor(), placed(new Mesh(exactDisk(0.5), matte(0.9)), [0, 0, 1]), placed(areaLight('rect', 0.4, 0.4, 100), [0, 0, 0.6], [Math.PI, 0, 0]));
  // All the noise is in a small part of the picture.
  const speck = sceneOf(floor(matte(0.5), 1), placed(areaLight('rect', 4, 4, 1), [0, 0, 0.5]));
  // A ray that leaves the bright floor finds nothing.
  const open = sceneOf(floor(matte(0.9)), placed(new DirectionalLight(), [0, 0, 1]));
  const glowingRoom = sceneOf(new Mesh(exactSphere(3), matte(0.25, 1)));

  async function run(scene: Scene, camera: Camera, settings: Partial<Settings>) {
    const pixels = await trace(scene, camera, { samples: 32, ...settings });
    return { pixels, rays: (await tracer.measureCost()).raysPerPath };
  }

  it.each(LEARNED)('%s keeps the light of a glowing room and of a white furnace', async (roulette) => {
    expectMean(estimate(channel(await trace(glowingRoom, closeUp, { roulette }))), 1 / 0.75, 1e-3);
    const furnace = surrounded(sceneOf(floor(matte(1), 2), ball(0.5, matte(1), 0, 0, 0.55)));
    expectMean(estimate(channel(await trace(furnace, cameraAt([0, -2, 2]), { roulette, bounces: 64 }))), 1, 1e-3);
  });

  it('splits where the noise comes from, and ends paths that will find nothing', async () => {
    // Cells follow the size of the view. Those of a close-up would be too small for the disk to fill them with records.
    const cases = [['adrrs', open, closeUp], ['ears', open, closeUp], ['adrrs', reflector, cameraAbove(1, 0.1)], ['ears', speck, cameraAbove(3, 0.1)]] as const;
    const settings = { bounces: 2, advanced: { lightTracing: false } };
    const plain = [];
    for (const [, scene, camera] of cases) plain.push(await run(scene, camera, { ...settings, roulette: 'off', seed: 1 }));
    for (const [i, [roulette, scene, camera]] of cases.entries()) {
      const { pixels, rays } = await run(scene, camera, { ...settings, roulette });
      expectSameMean(pixels, plain[i].pixels, `case ${i}`);
      // Without splitting no path has more rays than with roulette off, and roulette by throughput ends none at a bright floor.
      if (scene === open) expect(rays, `case ${i}`).toBeLessThan(plain[i].rays - 0.5);
      else expect(rays, `case ${i}`).toBeGreaterThan(plain[i].rays + 0.05);
    }
  });

  it('finishes on the same pixels in one go, resumed in a frame loop, and after another picture', async () => {
    const { scene, camera } = stillLife();
    const expected = await trace(scene, camera, { roulette: 'ears', samples: 40 });
    expect(await trace(scene, camera, { roulette: 'adrrs', samples: 40 })).not.toEqual(expected);
    expect(await trace(scene, camera, { roulette: 'ears', samples: 40 })).toEqual(expected);

    const other = ownTracer(renderer, { roulette: 'ears' });
    for (const samples of [8, 11, 40]) {
      other.set({ samples });
      await drawUntil(other, scene, camera);
    }
    expect((await other.readPixels()).data).toEqual(expected);
  });
});

describe('a path that forks wherever it can', () => {
  const { trace } = sharedTracer(32, [[/float wanted = .*;/, 'float wanted = worth.x > 0.0 ? 5.0 * unitFloat(hash(pathStream ^ pathReversedIndex ^ uint(turnsTaken))) : 0.0;']]);

  it('agrees with roulette by throughput, with fog, glass, a catcher, light paths and several light samples', async () => {
    const glass = physical({ transmission: 1, thickness: 1, roughness: 0, dispersion: 5, attenuationColor: grey(0.6), attenuationDistance: 1 });
    const scene = sceneOf(
      new ShadowCatcher(), new Fog(0.1), ball(0.5, glass, 0.4, 0.5, 0.6), ball(0.25, matte(0.9), 0.4, 0.5, 0.6), ball(0.5, matte(0.9), -0.6, 0.5, 0),
      placed(floor(matte(0.9), 3), [0, 1, -0.7]), placed(new PointLight(0xffffff, 2), [1, 2.5, 2]), placed(areaLight('rect', 2, 2, 1), [-1, 1.5, 3]),
    );
    const camera = cameraAt([0.5, 1.5, 3]);
    const settings = { samples: 96, advanced: { lightSamples: 2 } };
    expectSameMean(await trace(scene, camera, { ...settings, seed: 1 }), await trace(scene, camera, { ...settings, roulette: 'ears' }), 'forked');
  });
});
