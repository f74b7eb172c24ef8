import { DataTexture, DirectionalLight, FloatType, LinearFilter, Mesh, RGBAFormat, type WebGLRenderer } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { drawChange, orbit, pretendSpeed } from '../../bench/converge/frames';
import { exactSphere } from '../../src/core';
import { cameraAt, floor, matte, peakedEnvironment, physical, placed, sceneOf, surrounded } from '../support/props';
import { readCanvas } from '../support/renderers';
import { largestDifference, meanDifference, sum } from '../support/statistics';
import { drawUntil, finish, ownRenderer, ownTracer } from '../support/tracing';
import { LACKING, pretendPhone } from './phone';

const SIZE = 24;

/** A caustic on a floor with a map of filtered floats, under an environment of the same. */
function stage() {
  const map = new DataTexture(new Float32Array(256 * 4).map((_, i) => (i % 4 === 0 ? 0.2 + i / 2048 : 0.6)), 256, 1, RGBAFormat, FloatType);
  const environment = peakedEnvironment();
  for (const texture of [map, environment]) Object.assign(texture, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
  const ground = placed(floor(Object.assign(matte(0.8), { map }), 6), [0, 0, 0], [-Math.PI / 2, 0, 0]);
  const ball = placed(new Mesh(exactSphere(0.4), physical({ transmission: 1, thickness: 1, roughness: 0 })), [0, 0.6, 0]);
  return { scene: surrounded(sceneOf(ground, ball, placed(new DirectionalLight(0xffffff, 3), [1, 2, -1])), environment), camera: cameraAt([0, 2, 3]) };
}

async function picturesOn(renderer: WebGLRenderer) {
  const view = stage();
  const tracer = ownTracer(renderer, { samples: 16, bounces: 4 });
  const raw = await finish(tracer, view.scene, view.camera);
  tracer.set({ denoise: true });
  const denoised = await finish(tracer, view.scene, view.camera);
  const shown = readCanvas(renderer);

  await drawUntil(tracer, view.scene, view.camera);
  const stop = pretendSpeed(0.3 * SIZE ** 2);
  onTestFinished(stop);
  orbit(view, 3);
  const isTraced = await drawChange(tracer, view);
  const moving = readCanvas(renderer);
  stop();
  return { raw, denoised, shown, moving, isTraced };
}

it('a device at the floor of WebGL2, without what phones lack, gives the same caustics, denoising and motion', async () => {
  const full = await picturesOn(ownRenderer(SIZE));
  const { refused, blendedBits } = pretendPhone();
  const renderer = ownRenderer(SIZE);
  const phone = await picturesOn(renderer);

  expect([renderer.capabilities.maxTextureSize, LACKING.filter((name) => renderer.extensions.has(name))]).toEqual([2048, []]);
  expect([...refused]).toEqual([]);
  expect(blendedBits).toContain(16);
  const mean = sum(full.raw) / full.raw.length;
  for (const name of ['raw', 'denoised'] as const) expect(meanDifference(phone[name], full[name]) / mean, name).toBeLessThan(0.002);
  expect(largestDifference(phone.shown, full.shown)).toBeLessThanOrEqual(2);
  expect([phone.isTraced, full.isTraced]).toEqual([true, true]);
  expect(meanDifference(phone.moving, full.moving)).toBeLessThan(2);
});
