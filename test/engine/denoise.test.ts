import { DataTexture, Mesh, MeshLambertMaterial, PlaneGeometry, PointLight } from 'three';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { exactSphere, Fog, ShadowCatcher } from '../../src/core';
import { Denoiser } from '../../src/gpu/Denoiser';
import { DOUBTS, WEIGHT_UNIT } from '../../src/gpu/denoiserShape';
import { FINISH_WEIGHTS } from '../../src/gpu/finishWeights';
import { PlainPixels } from '../../src/gpu/PlainPixels';
import { exportEvidence, exportFilm } from '../../tools/denoiser/exportFilm';
import { inputOf, partsOf, planesOf } from '../../tools/denoiser/film';
import { finish, rawOf } from '../../tools/denoiser/finish/Trust';
import { Network, shippedWeights } from '../../tools/denoiser/Network';
import { denoisingTracer, error, SIZE } from '../support/denoising';
import { areaLight, byteTexture, cameraAbove, cameraAt, floor, matte, peakedEnvironment, physical, placed, sceneOf, stillLife } from '../support/props';
import { Random } from '../support/random';
import { channel, estimate, expectMean, largestDifference, meanDifference, sum } from '../support/statistics';

const { renderer, tracer, trace, rawAndDenoised } = denoisingTracer();

describe('a ball under a light', () => {
  const subject = stillLife();
  let truth: Float32Array;
  beforeAll(async () => {
    truth = await trace(subject.scene, subject.camera, { samples: 4096, seed: 1 });
  });

  it.each([[1, 0.5], [2, 0.6], [4, 0.7], [16, 0.8], [40, 1], [64, 1], [256, 1], [1024, 1]])('at %i samples keeps at most %f of its error', async (samples, share) => {
    const [raw, denoised] = await rawAndDenoised(subject, samples);
    expect(error(denoised, truth)).toBeLessThan(share * error(raw, truth));
    expect(largestDifference(channel(denoised, 3), channel(raw, 3))).toBeLessThan(1e-3);
  });

  it('is changed ever less as samples grow', async () => {
    const effect = async (samples: number) => meanDifference(...(await rawAndDenoised(subject, samples)));
    expect(await effect(1024)).toBeLessThan(0.05 * (await effect(4)));
  });

  it('keeps its samples as they were', async () => {
    const [raw] = await rawAndDenoised(subject, 8);
    expect(await trace(subject.scene, subject.camera, { samples: 8, seed: 9 })).toEqual(raw);
  });

  it('is denoised alike however bright the light is', async () => {
    const { scene, camera, light } = stillLife();
    const random = new Random(5);
    const pictures = [];
    for (const scale of [1, random.between(0.01, 0.03), random.between(100, 1000)]) {
      light.intensity = 10 * scale;
      pictures.push((await trace(scene, camera, { samples: 4, denoise: true })).map((value, i) => (i % 4 < 3 ? value / scale : value)));
    }
    for (const picture of pictures.slice(1)) expect(error(picture, pictures[0])).toBeLessThan(1e-6);
  });

  it.each([1e-12, 1e12])('stays finite, and no darker than black, under a light of %d', async (intensity) => {
    const { scene, camera, light } = stillLife();
    light.intensity = intensity;
    expect(Math.min(...(await trace(scene, camera, { samples: 2, denoise: true })))).toBeGreaterThanOrEqual(0);
  });
});

describe('fireflies from a mirror ball', () => {
  const lamps = {
    'a small area light': () => areaLight('rect', 0.3, 0.3, 100),
    'an emissive quad': () => new Mesh(new PlaneGeometry(0.3, 0.3), matte(0, 100)),
  };
  const camera = cameraAbove(1, 1);
  const sceneWith = (lamp: keyof typeof lamps) =>
    sceneOf(floor(), placed(new Mesh(exactSphere(0.5), physical({ metalness: 1, roughness: 0 })), [1.2, 0, 0.5]), placed(lamps[lamp](), [0, 0, 3]));
  const peakOf = (pixels: Float32Array) => Math.max(...channel(pixels)) / estimate(channel(pixels)).mean;

  it.each(Object.keys(lamps) as (keyof typeof lamps)[])('under %s are gone by default, and unclamped without the denoiser', async (lamp) => {
    const scene = sceneWith(lamp);
    expect(peakOf(await trace(scene, camera, { samples: 16, denoise: true }))).toBeLessThan(1.3);
    // Paths from the light would leave the denoiser no fireflies to remove.
    const advanced = { lightTracing: false };
    const [raw, denoised] = await rawAndDenoised({ scene, camera }, 16, { advanced });
    expect(peakOf(raw)).toBeGreaterThan(5);
    expect(peakOf(denoised)).toBeLessThan(1.3);

    // What the mirror adds to the floor is the same at few samples as at many, so the raw picture has lost none of it.
    const reflected = async (samples: number) => estimate(channel(await trace(scene, camera, { samples, advanced, view: 'indirect', seed: samples })));
    const [few, many] = [await reflected(64), await reflected(512)];
    expect(many.mean).toBeGreaterThan(5 * many.error);
    expectMean({ mean: few.mean, error: Math.hypot(few.error, many.error) }, many.mean);
  });
});

it('keeps a texture of single pixels sharp under noisy light', async () => {
  const checks = new MeshLambertMaterial({ map: byteTexture(SIZE, (x, y) => [(x + y) % 2 ? 255 : 51, 128, 128]) });
  const scene = sceneOf(floor(checks, 1), placed(areaLight('rect', 2, 30), [0, 0, 3]), placed(floor(undefined, 1), [0.7, 0, 2]));
  const reds = channel(await trace(scene, cameraAbove(1, 1), { samples: 2, denoise: true }));
  const ratios = reds.slice(0, SIZE - 1).map((red, x) => (x % 2 ? red / reds[x + 1] : reds[x + 1] / red));
  expect(estimate(ratios).mean).toBeGreaterThan(4.5);
});

it('keeps the edge of a hard shadow, which no guide shows', async () => {
  const blocker = placed(floor(undefined, 2), [1.01, 0, 2]);
  const scene = sceneOf(floor(), blocker, placed(new PointLight(0xffffff, 40), [0, 0, 4]), placed(areaLight('rect', 3, 3, 0.5), [-2, 0, 1.5]));
  const stepOf = (pixels: Float32Array) => sum(channel(pixels).map((red, i) => (i % SIZE === 23 ? red : i % SIZE === 25 ? -red : 0)));
  const [raw, denoised] = await rawAndDenoised({ scene, camera: cameraAbove(1, 1) }, 16);
  expect(stepOf(raw) / SIZE).toBeGreaterThan(0.3);
  expect(stepOf(denoised) / stepOf(raw)).toBeGreaterThan(0.93);
});

it('does not print the pattern behind a thick fog on to its light', async () => {
  const checks = new MeshLambertMaterial({ map: byteTexture(SIZE, (x, y) => Array(3).fill((x + y) % 2 ? 255 : 51)) });
  const scene = sceneOf(floor(checks, 1), new Fog(3), placed(areaLight('rect', 4, 4, 5), [0, 0, 1.5]));
  const camera = cameraAbove(1, 1);
  const contrastOf = (pixels: Float32Array) => Math.abs(sum(channel(pixels).map((red, i) => ((i + Math.floor(i / SIZE)) % 2 ? red : -red)))) / sum(channel(pixels));
  const [truth, denoised] = [await trace(scene, camera, { samples: 64 }), await trace(scene, camera, { samples: 2, denoise: true, seed: 1 })].map(contrastOf);
  expect(denoised).toBeLessThan(truth + 0.035);
});

describe('a labelled product on a shadow catcher', () => {
  const random = new Random(3);
  const label = byteTexture(14, () => random.pick([[30, 30, 40], [240, 235, 220]]));
  const product = placed(new Mesh(new PlaneGeometry(1.2, 1.2), new MeshLambertMaterial({ map: label })), [0, 0, 0.5]);
  const scene = sceneOf(product, placed(Object.assign(new ShadowCatcher(), { underContent: false }), [0, 0, 0], [Math.PI / 2, 0, 0]));
  scene.environment = peakedEnvironment();
  const subject = { scene, camera: cameraAt([0, -1.5, 3]) };
  /** The summed steps between neighbours, each with the sign that it has in the truth, so that noise cancels. */
  const contrastOf = (pixels: Float32Array, truth: Float32Array) =>
    sum(pixels.map((value, i) => (i % 4 === 0 && Math.abs(truth[i] - truth[i + 4]) > 0.2 ? (value - pixels[i + 4]) * Math.sign(truth[i] - truth[i + 4]) : 0)));
  let truth: Float32Array;
  beforeAll(async () => {
    truth = await trace(scene, subject.camera, { samples: 1024, seed: 1 });
  });

  it.each([4, 16, 64])('at %i samples has less error, a sharp label and its alpha, and downloads nothing', async (samples) => {
    const fetches = vi.spyOn(globalThis, 'fetch');
    const [raw, denoised] = await rawAndDenoised(subject, samples);
    expect(error(denoised, truth)).toBeLessThan(0.8 * error(raw, truth));
    expect(contrastOf(denoised, truth) / contrastOf(truth, truth)).toBeCloseTo(1, 1);
    const [rawAlpha, alpha, trueAlpha] = [raw, denoised, truth].map((pixels) => channel(pixels, 3));
    expect(meanDifference(alpha, trueAlpha)).toBeLessThan(0.6 * meanDifference(rawAlpha, trueAlpha));
    const isWithin = (i: number) => [-SIZE, -1, 0, 1, SIZE].every((step) => trueAlpha[i + step] === 1);
    expect(estimate(alpha.filter((_, i) => isWithin(i))).mean).toBeGreaterThan(0.998);
    expect(fetches).not.toHaveBeenCalled();
    fetches.mockRestore();
  });

  it('is no worse for the guide samples that plain pixels skip', async () => {
    const denoised = () => trace(scene, subject.camera, { samples: 64, denoise: true, seed: 5 });
    const skipping = await denoised();
    tracer.restart();
    const mask = vi.spyOn(PlainPixels.prototype, 'texture', 'get').mockReturnValue(new DataTexture());
    const whole = await denoised();
    mask.mockRestore();
    expect(skipping).not.toEqual(whole);
    expect(error(skipping, truth)).toBeLessThan(1.05 * error(whole, truth));
  });

  /** The denoised picture, and what the trainer would be given of it. */
  async function exported(samples: number) {
    const runs = vi.spyOn(Denoiser.prototype, 'run');
    const shown = await trace(scene, subject.camera, { samples, denoise: true, seed: 77 + samples });
    const [[film], denoiser] = [runs.mock.lastCall!, runs.mock.contexts.at(-1) as Denoiser];
    runs.mockRestore();
    return { shown, film: exportFilm(renderer, film), evidence: exportEvidence(renderer, film, denoiser) };
  }

  it.each([1, 16])('at %i samples is filtered by the shaders as by the code that trains them', async (samples) => {
    const { shown, film, evidence } = await exported(samples);
    const filtered = evidence.parts.subarray(shown.length, 2 * shown.length);
    const trained = new Network(SIZE).forward(inputOf(film, DOUBTS), shippedWeights()).map((value, i) => (i < 3 * SIZE ** 2 ? value : 1 - value));
    expect(meanDifference(planesOf(filtered), trained)).toBeLessThan(0.02 * meanDifference(filtered, rawOf(evidence)));
  });

  it.each([1, 4])('at %i samples shows the filtered picture as it is', async (samples) => {
    const { shown, evidence } = await exported(samples);
    const filtered = evidence.parts.subarray(shown.length, 2 * shown.length);
    expect(meanDifference(shown, filtered)).toBeLessThan(1e-3 * meanDifference(shown, rawOf(evidence)));
  });

  it.each([8, 200])('at %i samples is finished by the shader as by the code that trains it', async (samples) => {
    const { shown, film, evidence } = await exported(samples);
    const { picture } = finish(evidence, Float32Array.from(FINISH_WEIGHTS[0], (weight) => weight * WEIGHT_UNIT));
    // The shader alone sets a floor on its trust in the alpha of empty pixels.
    const { slope } = partsOf(film);
    const [ours, theirs, raw] = [shown, picture, rawOf(evidence)].map((pixels) => pixels.filter((_, i) => i % 4 < 3 || slope[i] === 0));
    expect(meanDifference(ours, theirs)).toBeLessThan(1e-3 * meanDifference(ours, raw));
  });
});
