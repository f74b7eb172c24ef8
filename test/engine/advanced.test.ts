import { Mesh, PlaneGeometry, TorusKnotGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { exactSphere, type Settings } from '../../src/core';
import { areaLight, cameraAbove, floor, matte, placed, sceneOf } from '../support/props';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { tracer, trace } = sharedTracer(32);
const camera = cameraAbove(0.01, 0.1);
const lit = sceneOf(floor(), placed(areaLight('rect', 1, 1, 4), [0, 0, 1]));
const brightness = async (settings: Partial<Settings>, scene = lit) => estimate(channel(await trace(scene, camera, { samples: 16, ...settings })));

describe('the advanced settings', () => {
  it('change the noise as theory says, and not the mean', async () => {
    const standard = await brightness({});
    const errors = [];
    for (const advanced of [{ lightSampling: 'hemisphere' }, { lightSampling: 'bsdf' }, { lightSampling: 'light' }, { lightSampling: 'light', lightSamples: 4 }] as const) {
      const { mean, error } = await brightness({ advanced: { ...advanced, sampler: 'random' } });
      expectMean({ mean, error: error + standard.error }, standard.mean);
      errors.push(error);
    }
    expect(errors).toEqual([...errors].sort((a, b) => b - a));
    expect(errors[2] / errors[3]).toBeCloseTo(2, 0);
    expect((await brightness({ advanced: { lightSampling: 'light' } })).error).toBeLessThan(errors[2] / 2);
  });

  it('are compared by value, and give the same pixels once undone', async () => {
    const before = await trace(lit, camera);
    tracer.set({ advanced: { sampler: 'sobol', lightSamples: 1 } });
    expect(tracer.status.samples).toBe(64);
    tracer.set({ advanced: { lightSamples: 2 } });
    expect(tracer.status.samples).toBe(0);
    expect(await trace(lit, camera)).toEqual(before);
  });

  it.each([
    [{ advanced: 'mis' }, '`advanced` must be an object'],
    [{ advanced: { lightSamples: 0 } }, '`lightSamples` must be a whole number from 1 to 64'],
    [{ advanced: { samplr: 'random' } }, '`samplr` is not a setting'],
    [{ roulette: true }, "`roulette` must be one of 'off'"],
    [{ depthOfField: { blades: 2 } }, '`blades` must be 0, or'],
    [{ depthOfField: { target: [0, NaN, 0] } }, '`target` must be [x, y, z]'],
  ])('refuse %j', (settings, message) => expect(() => tracer.set(settings as never)).toThrow(message));
});

it('without roulette, every path in a glowing room sums the same series', async () => {
  const room = sceneOf(new Mesh(exactSphere(3), matte(0.25, 1)));
  const [off, on] = [await brightness({ roulette: 'off', bounces: 5 }, room), await brightness({ bounces: 5 }, room)];
  for (const result of [off, on]) expectMean(result, (1 - 0.25 ** 6) / 0.75, 1e-3);
  expect(off.error).toBeLessThan(on.error / 3);
});

it('counts the rays of a path, and what each is tested against', async () => {
  async function costOf(mesh: Mesh, settings: Partial<Settings>) {
    await trace(sceneOf(mesh, placed(areaLight('rect', 1, 1), [0, 0, 5])), cameraAbove(2, 4), { samples: 1, ...settings });
    const cost = await tracer.measureCost();
    expect(tracer.status).toMatchObject({ phase: 'complete', samples: 1 });
    return cost;
  }
  const quad = new Mesh(new PlaneGeometry(4, 4), matte(1));
  // A camera ray, three shadow rays and a scattered ray.
  const simple = await costOf(quad, { advanced: { lightSamples: 3 } });
  expect(simple).toMatchObject({ raysPerPath: 5, shapesPerRay: 0 });
  expect(simple.trianglesPerRay).toBeGreaterThanOrEqual(1 / 5);
  expect(simple.trianglesPerRay).toBeLessThanOrEqual(2);
  const dense = await costOf(new Mesh(new TorusKnotGeometry(0.6, 0.3), matte(1)), { bounces: 0 });
  expect(dense.raysPerPath).toBe(1);
  expect(dense.nodesPerRay).toBeGreaterThan(simple.nodesPerRay + 3);
});
