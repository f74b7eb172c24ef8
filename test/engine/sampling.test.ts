import { beforeAll, describe, expect, it } from 'vitest';
import { PathTracer, type Settings, type Status } from '../../src/core';
import { stillLife } from '../support/props';
import { channel, estimate, expectMean, largestDifference } from '../support/statistics';
import { drawUntil, finish, nextFrame, ownTracer, sharedTracer } from '../support/tracing';

const { renderer, trace } = sharedTracer(48);
const { scene, camera } = stillLife();
const fresh = (settings: Partial<Settings>) => finish(ownTracer(renderer, settings), scene, camera);

beforeAll(() => trace(scene, camera, { samples: 1, denoise: true }).then(() => {}));

describe('a bad setting', () => {
  it.each<[string, unknown, RegExp]>([
    ['samples', 0, /positive whole number or Infinity/], ['samples', 1.5, /whole/], ['samples', NaN, /NaN/], ['samples', '8', /'8'/],
    ['bounces', -1, /from 0 to/], ['bounces', Infinity, /from 0 to/], ['noiseTarget', -1, /0 or more/], ['denoise', 1, /true or false/],
    ['seed', 0.5, /whole/], ['view', 'wire', /'beauty', 'direct'/], ['view', null, /null/], ['spp', 4, /samples, noiseTarget/],
  ])('%s: %s is refused by name, with what is allowed', (name, value, allowed) => {
    for (const attempt of [() => new PathTracer(renderer, { [name]: value }), () => ownTracer(renderer).set({ [name]: value })]) {
      expect(attempt).toThrow(name);
      expect(attempt).toThrow(allowed);
    }
  });

  it('leaves the good ones beside it unapplied', async () => {
    const tracer = ownTracer(renderer, { samples: 2 });
    expect(() => tracer.set({ samples: 3, bounces: -1 })).toThrow();
    await tracer.render(scene, camera);
    expect(tracer.status.samples).toBe(2);
  });

  it('may be the renderer or the time', async () => {
    expect(() => new PathTracer({} as never)).toThrow(/WebGLRenderer/);
    await expect(ownTracer(renderer).render(scene, camera, { seconds: NaN })).rejects.toThrow(/seconds/);
  });
});

describe('the status', () => {
  it('goes from idle to complete, only forward, and tells listeners until they leave', async () => {
    const tracer = ownTracer(renderer, { samples: 100 });
    expect(tracer.status).toEqual({ phase: 'idle', samples: 0, progress: 0, noise: 1 });
    const heard: Status[] = [];
    const leave = tracer.subscribe((status) => heard.push(status));
    await drawUntil(tracer, scene, camera);
    leave();
    tracer.restart();
    expect(heard.map(({ phase }) => phase).join(' ')).toMatch(/^(preparing )*(rendering )+complete$/);
    expect(heard.every((status, i) => i === 0 || (status.samples >= heard[i - 1].samples && status.progress >= heard[i - 1].progress))).toBe(true);
    expect(heard.at(-1)).toMatchObject({ samples: 100, progress: 1 });
    expect(heard.at(-1)!.noise).toBeLessThan(0.1);
    expect(tracer.status).toMatchObject({ phase: 'rendering', samples: 0, progress: 0 });
  });

  it('stands still through a pause', async () => {
    const tracer = ownTracer(renderer, { samples: Infinity });
    await drawUntil(tracer, scene, camera, () => tracer.status.samples > 0);
    tracer.pause();
    const { samples } = tracer.status;
    let frames = 0;
    await drawUntil(tracer, scene, camera, () => ++frames > 10);
    expect(tracer.status).toMatchObject({ phase: 'paused', samples });
    tracer.resume();
    await drawUntil(tracer, scene, camera, () => tracer.status.samples > samples);
  });
});

describe.each([false, true])('with denoise %s, the finished pixels are the same', (denoise) => {
  it.each([{ samples: 37 }, { samples: 5000, noiseTarget: 0.01 }])('from a frame loop and flat out, for %o', async (settings) => {
    const tracer = ownTracer(renderer, { denoise, ...settings });
    await drawUntil(tracer, scene, camera);
    expect(largestDifference((await tracer.readPixels()).data, await fresh({ denoise, ...settings }))).toBe(0);
  });

  it('when the samples are raised in steps, each going on from the last', async () => {
    const tracer = ownTracer(renderer, { denoise, samples: 1 });
    for (const samples of [3, 21, 70]) {
      await tracer.render(scene, camera);
      const before = tracer.status.samples;
      tracer.set({ samples });
      expect(tracer.status).toMatchObject({ phase: 'rendering', samples: before });
    }
    expect(largestDifference(await finish(tracer, scene, camera), await fresh({ denoise, samples: 70 }))).toBe(0);
  });

  it('after a restart in mid picture', async () => {
    const tracer = ownTracer(renderer, { denoise, samples: 500 });
    await drawUntil(tracer, scene, camera, () => tracer.status.samples > 16);
    tracer.restart();
    tracer.set({ samples: 8 });
    expect(largestDifference(await finish(tracer, scene, camera), await fresh({ denoise, samples: 8 }))).toBe(0);
  });
});

it.each([1, -1, 2 ** 32])('seed %i has noise that is unrelated to that of seed 0', async (seed) => {
  const noiseOf = async (a: number, b: number) => {
    const other = channel(await trace(scene, camera, { seed: b, samples: 2 }));
    return channel(await trace(scene, camera, { seed: a, samples: 2 })).map((value, i) => Math.sign(value - other[i]));
  };
  const [first, second] = [await noiseOf(0, 100), await noiseOf(seed, 101)];
  const agreement = estimate(first.map((sign, i) => sign * second[i]));
  expect(agreement.error).toBeGreaterThan(0);
  expectMean(agreement, 0);
});

describe('the picture stops', () => {
  it('once its noise is below the target, and goes on when the target is lowered', async () => {
    const tracer = ownTracer(renderer, { samples: Infinity, noiseTarget: 0.01 });
    await tracer.render(scene, camera);
    const { samples, noise } = tracer.status;
    expect(tracer.status).toMatchObject({ phase: 'complete', progress: 1 });
    expect(noise).toBeLessThanOrEqual(0.01);
    tracer.set({ noiseTarget: noise / 1.5 });
    expect(tracer.status).toMatchObject({ phase: 'rendering', samples });
    await tracer.render(scene, camera);
    expect(tracer.status.noise).toBeLessThanOrEqual(noise / 1.5);
  });

  it('when the samples are lowered to fewer than it has', async () => {
    const tracer = ownTracer(renderer, { samples: Infinity });
    await drawUntil(tracer, scene, camera, () => tracer.status.samples > 4);
    const { samples } = tracer.status;
    tracer.set({ samples: 2 });
    await drawUntil(tracer, scene, camera);
    expect(tracer.status.samples).toBe(samples);
  });

  it.each([0, 0.5])('after %f seconds, with a sample at least', async (seconds) => {
    const tracer = ownTracer(renderer, { samples: Infinity });
    const start = performance.now();
    await tracer.render(scene, camera, { seconds });
    const elapsed = (performance.now() - start) / 1000;
    expect(elapsed).toBeGreaterThanOrEqual(seconds);
    expect(elapsed).toBeLessThan(seconds + 5);
    expect(tracer.status.samples).toBeGreaterThan(0);
    expect(tracer.status.phase).toBe('rendering');
  });

  it('with a rejection, if the tracer is disposed of meanwhile', async () => {
    const tracer = ownTracer(renderer, { samples: Infinity });
    const rendering = tracer.render(scene, camera);
    await nextFrame();
    tracer.dispose();
    await expect(rendering).rejects.toThrow(/disposed/);
  });
});
