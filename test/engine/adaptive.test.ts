import { Mesh } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { errorsOf, errorsOfPair } from '../../bench/converge/errors';
import { exactSphere, type Settings } from '../../src/core';
import { RateMap } from '../../src/tracer/RateMap';
import { GlLog } from '../support/glLog';
import { areaLight, cameraAt, floor, matte, placed, sceneOf } from '../support/props';
import { channel, largestDifference, sum } from '../support/statistics';
import { drawUntil, finish, nextFrame, ownTracer, sharedTracer } from '../support/tracing';

// Not a whole number of tiles.
const SIZE = 60;
const { renderer, trace } = sharedTracer(SIZE);
const log = new GlLog(renderer);

/** A ball on a mat, in a corner of a plain background. A nearer light makes it noisier. */
function product(lightHeight: number) {
  const ball = placed(new Mesh(exactSphere(0.3), matte(0.8)), [0.6, -0.6, 0.3]);
  return sceneOf(placed(floor(matte(0.5), 1.2), [0.6, -0.6, 0]), ball, placed(areaLight('rect', 2, 2, 3), [1.5, 0, lightHeight]));
}
const scene = product(1.5);
const camera = cameraAt([0, -2, 3], 50);
const ADAPTIVE = { samples: 1000, noiseTarget: 0.002 };
const pictureOf = (data: Float32Array) => ({ width: SIZE, height: SIZE, data });
const fresh = (settings: Partial<Settings>) => finish(ownTracer(renderer, settings), scene, camera);

beforeAll(() => trace(scene, camera, { samples: 1 }).then(() => {}));

it('gives each pixel the samples that the rate map shows, and few to the background', async () => {
  const tracer = ownTracer(renderer, { ...ADAPTIVE, samples: 300 });
  const adaptive = await finish(tracer, scene, camera);
  tracer.set({ view: 'samples' });
  expect(tracer.status).toMatchObject({ phase: 'complete', samples: 300 });
  const counts = channel((await tracer.readPixels()).data).map((share) => Math.round(300 * share));
  expect(counts[SIZE * (SIZE - 1)]).toBe(64);
  expect(sum(counts) / counts.length).toBeLessThan(180);

  const even = ownTracer(renderer);
  expect(new Set(counts).size).toBeGreaterThan(2);
  for (const samples of [...new Set(counts)].sort((a, b) => a - b)) {
    even.set({ samples });
    const there = (_: number, i: number) => counts[i >> 2] === samples;
    expect(largestDifference((await finish(even, scene, camera)).filter(there), adaptive.filter(there))).toBe(0);
  }
});

it('ends on the same pixels in a frame loop, as its targets are tightened at odd moments', async () => {
  const tracer = ownTracer(renderer, { samples: 70, noiseTarget: 0.02 });
  await drawUntil(tracer, scene, camera);
  tracer.set({ samples: 150, noiseTarget: 0.004 });
  await drawUntil(tracer, scene, camera, () => tracer.status.samples > 100);
  tracer.set({ noiseTarget: 0.003 });
  await drawUntil(tracer, scene, camera);
  tracer.set({ ...ADAPTIVE, samples: 300 });
  await drawUntil(tracer, scene, camera);
  expect(largestDifference((await tracer.readPixels()).data, await fresh({ ...ADAPTIVE, samples: 300 }))).toBe(0);
  tracer.set({ noiseTarget: 0 });
  expect(largestDifference(await finish(tracer, scene, camera), await fresh({ samples: 300 }))).toBe(0);
});

describe('the reported noise is the true error', () => {
  const isNearOne = (ratio: number) => ratio > 0.7 && ratio < 1.7;

  it.each([8, 16, 100, 512])('after %i even samples', async (samples) => {
    const tracer = ownTracer(renderer, { samples });
    const { worst } = errorsOfPair(pictureOf(await finish(tracer, scene, camera)), pictureOf(await fresh({ samples, seed: 1 })));
    expect(tracer.status.noise / Math.sqrt(worst)).toSatisfy(isNearOne);
  });

  it('of a finished picture, which is under the target', async () => {
    const tracer = ownTracer(renderer, { samples: Infinity, noiseTarget: 0.003 });
    const picture = pictureOf(await finish(tracer, scene, camera));
    const error = Math.sqrt(errorsOf(picture, pictureOf(await fresh({ samples: 512, seed: 1 })), pictureOf(await fresh({ samples: 512, seed: 2 }))).worst);
    expect(error).toBeLessThan(0.003);
    // Wider, since a tile may stop before any sample has met the sliver of an edge in it.
    expect(Math.abs(Math.log2(tracer.status.noise / error))).toBeLessThan(1.2);
  });
});

it('stops an easy scene sooner than a hard one, signals once, and leaves the GPU idle', async () => {
  const counts = [];
  for (const subject of [product(12), scene]) {
    const tracer = ownTracer(renderer, { samples: Infinity, noiseTarget: 0.003 });
    const heard: { phase: string; progress: number }[] = [];
    tracer.subscribe((status) => heard.push(status));
    await drawUntil(tracer, subject, camera);
    const work = await log.during(async () => {
      for (let frame = 0; frame < 5; frame++) await nextFrame().then(() => tracer.draw(subject, camera));
    });
    expect(work).toMatchObject({ draws: 0, uploadedTexels: 0 });
    expect(heard.filter(({ phase }) => phase === 'complete')).toHaveLength(1);
    expect(heard.every(({ progress }, i) => i === 0 || progress >= heard[i - 1].progress)).toBe(true);
    expect(heard.at(-2)!.progress).toBeGreaterThan(0.7);
    counts.push(tracer.status.samples);
  }
  expect(counts[1]).toBeGreaterThan(1.4 * counts[0]);
});

it('keeps the neighbours of a noisy tile going, though they have seen no noise yet', () => {
  const rates = new RateMap(5, 3);
  const tiles = [...Array(15).keys()];
  rates.record(64, tiles, tiles.flatMap((tile) => (tile === 4 ? [1, 1, 0, 0] : [0, 0, 0, 0])));
  expect(tiles.filter((tile) => rates.goals(ADAPTIVE)[tile] > 64)).toEqual([3, 4, 8, 9]);
});
