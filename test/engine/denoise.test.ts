import { Mesh, MeshLambertMaterial } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { noise } from '../../bench/measures';
import { exactSphere } from '../../src/core';
import { areaLight, byteTexture, cameraAbove, floor, physical, placed, sceneOf, stillLife } from '../support/props';
import { channel, estimate, largestDifference, meanDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 48;
const { trace } = sharedTracer(SIZE);
const error = (a: Float32Array, b: Float32Array) => noise({ width: SIZE, height: SIZE, data: a }, { width: SIZE, height: SIZE, data: b });

describe('the denoiser', () => {
  const { scene, camera } = stillLife();
  let truth: Float32Array;
  beforeAll(async () => {
    truth = await trace(scene, camera, { samples: 4096, seed: 1 });
  });
  /** A seed for each count, since asking for fewer samples of the same picture would keep those it has. */
  const traceAt = (samples: number, denoise: boolean) => trace(scene, camera, { samples, denoise, seed: 1 + samples });
  const rawAndDenoised = async (samples: number) => [await traceAt(samples, false), await traceAt(samples, true)] as const;

  it.each([[1, 0.5], [4, 0.7], [16, 1], [64, 1]])('at %i samples leaves at most %f of the error', async (samples, share) => {
    const [raw, denoised] = await rawAndDenoised(samples);
    expect(error(denoised, truth)).toBeLessThan(share * error(raw, truth));
    expect(largestDifference(channel(denoised, 3), channel(raw, 3))).toBeLessThan(1e-3);
  });

  it('fades as samples grow', async () => {
    const effect = async (samples: number) => meanDifference(...(await rawAndDenoised(samples)));
    expect(await effect(1024)).toBeLessThan(0.1 * (await effect(4)));
  });

  it('leaves the samples as they were', async () => {
    const [raw] = await rawAndDenoised(8);
    expect(await traceAt(8, false)).toEqual(raw);
  });
});

it('keeps a texture of single pixels sharp under noisy light', async () => {
  const checks = new MeshLambertMaterial({ map: byteTexture(SIZE, (x, y) => [(x + y) % 2 ? 255 : 51, 128, 128]) });
  const scene = sceneOf(floor(checks, 1), placed(areaLight('rect', 2, 30), [0, 0, 3]), placed(floor(undefined, 1), [0.7, 0, 2]));
  const reds = channel(await trace(scene, cameraAbove(1, 1), { samples: 2, denoise: true }));
  const ratios = reds.slice(0, SIZE - 1).map((red, x) => (x % 2 ? red / reds[x + 1] : reds[x + 1] / red));
  expect(estimate(ratios).mean).toBeGreaterThan(4.5);
});

it('removes the fireflies that a mirror throws on a floor', async () => {
  const mirror = placed(new Mesh(exactSphere(0.5), physical({ metalness: 1, roughness: 0 })), [1.2, 0, 0.5]);
  const [scene, camera] = [sceneOf(floor(), mirror, placed(areaLight('rect', 0.3, 0.3, 100), [0, 0, 3])), cameraAbove(1, 1)];
  const peak = async (denoise: boolean) => {
    const reds = channel(await trace(scene, camera, { samples: 16, denoise }));
    return Math.max(...reds) / estimate(reds).mean;
  };
  expect(await peak(false)).toBeGreaterThan(5);
  expect(await peak(true)).toBeLessThan(1.5);
});
