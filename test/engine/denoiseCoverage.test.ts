import { BoxGeometry, Color, Mesh, MeshLambertMaterial, PlaneGeometry } from 'three';
import { expect, it } from 'vitest';
import { exactSphere, ShadowCatcher, skyTexture } from '../../src/core';
import { denoisingTracer, error, SIZE } from '../support/denoising';
import { areaLight, cameraAbove, cameraAt, floor, grey, matte, peakedEnvironment, physical, placed, sceneOf } from '../support/props';
import { channel, estimate, meanDifference, sum } from '../support/statistics';

const { trace, rawAndDenoised, errorKept } = denoisingTracer();

it.each([[2, 0.5], [4, 0.3], [16, 0.7], [64, 1.05]])('at %i samples keeps at most %f of the error in the coverage of an outline', async (samples, share) => {
  const subject = { scene: sceneOf(new Mesh(exactSphere(0.45), matte(0.5, 1))), camera: cameraAbove(1, 1) };
  const truth = channel(await trace(subject.scene, subject.camera, { samples: 1024, seed: 1 }), 3);
  const [raw, denoised] = (await rawAndDenoised(subject, samples)).map((pixels) => sum(channel(pixels, 3).map((alpha, i) => (alpha - truth[i]) ** 2)));
  expect(denoised).toBeLessThan(share * raw);
});

it.each([['its colour', { color: 0x60b0ff }], ['absorption', { attenuationColor: 0x60b0ff, attenuationDistance: 0.2 }]])('keeps wires before glass that is tinted by %s from glowing', async (_, tint) => {
  const slab = new Mesh(new BoxGeometry(2, 2, 0.2), physical({ transmission: 1, roughness: 0, thickness: 1, ...tint }));
  const wires = [-0.3, -0.1, 0.1, 0.3].map((x) => placed(new Mesh(new PlaneGeometry(0.004, 2), matte(0.7)), [x, 0, 0.2], [0, 0, 0.2]));
  const subject = { scene: Object.assign(sceneOf(slab, ...wires), { environment: skyTexture(grey(0.5), grey(0.5)) }), camera: cameraAbove(1, 1) };
  const truth = await trace(subject.scene, subject.camera, { samples: 256, seed: 1 });
  for (const samples of [4, 16]) {
    const [raw, denoised] = await rawAndDenoised(subject, samples);
    expect(error(denoised, truth), `${samples} samples`).toBeLessThan(0.1 * error(raw, truth));
  }
});

it.each([4, 16, 128])('keeps black bars on a shadow catcher opaque, and their gaps clear, at %i samples', async (samples) => {
  const bars = Array.from({ length: 6 }, (_, i) => placed(new Mesh(new PlaneGeometry(0.25, 1.6), matte(0)), [0.33 * i - 0.8, 0, 0.6]));
  const scene = sceneOf(...bars, placed(Object.assign(new ShadowCatcher(), { underContent: false }), [0, 0, 0], [Math.PI / 2, 0, 0]));
  const subject = { scene: Object.assign(scene, { environment: peakedEnvironment() }), camera: cameraAt([0, -1.5, 3]) };
  const truth = channel(await trace(scene, subject.camera, { samples: 512, seed: 1 }), 3);
  const [raw, denoised] = (await rawAndDenoised(subject, samples)).map((pixels) => channel(pixels, 3));
  expect(estimate(denoised.filter((_, i) => truth[i] === 1)).mean).toBeGreaterThan(0.9995);
  expect(meanDifference(denoised, truth)).toBeLessThan(meanDifference(raw, truth));
});

it.each([
  ['the edge of a caught shadow that lies beside a noisy caustic', 'shadows', 9010, 64, 0.7],
  ['the shadow dark where a ball meets the catcher', 'shadows', 9109, 32, 0.6],
  ['a caught shadow that the steps blur far beyond its noise', 'shadows', 1316, 32, 0.6],
  ['the edges of tinted sheets', 'sheets', 1503, 32, 0.7],
] as const)('keeps %s', async (_, kind, seed, samples, share) => {
  expect(await errorKept(kind, seed, samples, 768, new Color(0xffffff))).toBeLessThan(share);
});

it.each([1, 4, 16])("at %i samples spreads none of a bright thing's light on to the catcher about it", async (samples) => {
  const scene = Object.assign(sceneOf(new Mesh(exactSphere(0.45), matte(0.9)), new ShadowCatcher()), { environment: peakedEnvironment() });
  const subject = { scene, camera: cameraAt([0, 1, 3]) };
  const reds = channel(await trace(scene, subject.camera, { samples: 256, seed: 1 }));
  const about = channel((await rawAndDenoised(subject, samples))[1]).filter((_, i) => reds[i] === 0);
  expect(about.length).toBeGreaterThan(SIZE ** 2 / 2);
  expect(Math.max(...about)).toBe(0);
});

it.each([
  ['a nearly opaque veil', { color: 0x101010, transparent: true, opacity: 0.95 }],
  ['dark, rough glass', { color: 0x505050, transmission: 1, roughness: 0.4 }],
  ['very dark, smooth glass', { color: 0x2c2c2c, transmission: 1, roughness: 0 }],
])('keeps the transparency of %s up to its outline', async (_, values) => {
  const subject = { scene: Object.assign(sceneOf(floor(physical(values), 0.6)), { environment: peakedEnvironment() }), camera: cameraAbove(1, 1) };
  const within = (pixels: Float32Array) => channel(pixels, 3).filter((_, i) => [i % SIZE, Math.floor(i / SIZE)].every((at) => at > 9 && at < 38)).map((alpha) => 1 - alpha);
  const [raw, denoised] = (await rawAndDenoised(subject, 64)).map(within);
  const { mean } = estimate(raw);
  expect(mean).toBeGreaterThan(0.02);
  expect(Math.min(...denoised) / mean).toBeGreaterThan(0.75);
  expect(Math.max(...denoised) - mean).toBeLessThan(0.01);
});

it.each([4, 16])('smooths the grain of a half-clear surface at %i samples', async (samples) => {
  const veil = placed(floor(new MeshLambertMaterial({ color: 0x202020, transparent: true, opacity: 0.35 })), [3, 0, 0.3]);
  const scene = sceneOf(floor(), veil, placed(areaLight('rect', 4, 4, 3), [0, 0, 4]));
  const [raw, denoised] = (await rawAndDenoised({ scene, camera: cameraAbove(0.2, 1) }, samples)).map((pixels) => estimate(channel(pixels)));
  expect(denoised.error).toBeLessThan(0.1 * raw.error);
  expect(denoised.mean / raw.mean).toBeCloseTo(1, 1);
});
