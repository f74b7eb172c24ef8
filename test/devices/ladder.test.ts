import { Mesh, PointLight, type WebGLRenderer } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { exactSphere, type PathTracer } from '../../src/core';
import { Pacer } from '../../src/tracer/Pacer';
import { GlLog } from '../support/glLog';
import { physical, placed, stillLife } from '../support/props';
import { readCanvas, type Rewrite } from '../support/renderers';
import { largestDifference } from '../support/statistics';
import { drawUntil, finish, nextFrame, ownRenderer, ownTracer } from '../support/tracing';
import { hideExtensions, patchGl } from './phone';

const GL = WebGL2RenderingContext;

function stage() {
  const { scene, camera, light } = stillLife();
  return { scene: scene.remove(light).add(placed(new PointLight(0xffffff, 20), [1, 0, 3])), camera };
}

const { scene, camera } = stage();

async function expectRaster(renderer: WebGLRenderer, tracer: PathTracer, message: string): Promise<void> {
  await drawUntil(tracer, scene, camera, () => tracer.status.phase === 'fallback' || tracer.status.phase === 'complete');
  expect(tracer.error?.message).toContain(message);
  tracer.draw(scene, camera);
  const shown = readCanvas(renderer);
  renderer.render(scene, camera);
  expect(largestDifference(shown, readCanvas(renderer))).toBe(0);
}

describe('a known pixel keeps the raster picture on a device', () => {
  const floatsAs = (format: number) => patchGl('texImage2D', (gl, real, ...args) => (args[2] === GL.RGBA32F ? gl.texImage2D(...(args.with(2, format) as Parameters<typeof gl.texImage2D>)) : real()));
  it.each<[string, () => unknown, Rewrite[]?]>([
    ['whose shader links, and draws black', () => {}, [[/void main\(\) ?\{/, '$& mean = vec4(0.0); return;']]],
    ['that unpacks the bytes of a node wrongly', () => {}, [[/vec4 unpackBytes\(uint bytes\) \{/, '$& bytes >>= 8;']]],
    ['that misses every triangle', () => {}, [[/inside \? clamp/, 'false ? clamp']]],
    ['with no float targets', () => hideExtensions(['EXT_color_buffer_float'])],
    ['whose float targets are half floats', () => floatsAs(GL.RGBA16F)],
    ['with no memory for the film', () => patchGl('texImage2D', (_, real, ...args) => args[2] === GL.RGBA32F || real())],
  ])('%s', async (_, sabotage, rewrites) => {
    sabotage();
    const renderer = ownRenderer(8, 8, rewrites);
    await expectRaster(renderer, ownTracer(renderer), 'known pixel');
    await expect(ownTracer(renderer, { samples: 1 }).render(scene, camera)).rejects.toThrow('known pixel');
  });
});

it('each lost context halves the work of a slice, and the third ends tracing until a restart', async () => {
  const renderer = ownRenderer(8);
  const tracer = ownTracer(renderer);
  const asked = vi.spyOn(Pacer.prototype, 'workFor');
  onTestFinished(() => asked.mockRestore());
  const event = (name: string) => new Promise((resolve) => renderer.domElement.addEventListener(name, resolve));
  const slices: number[] = [];
  for (let i = 0; i < 3; i++) {
    asked.mockClear();
    await drawUntil(tracer, scene, camera, () => asked.mock.calls.length > 0);
    slices.push(asked.mock.calls[0][0]);
    renderer.forceContextLoss();
    await event('webglcontextlost').then(nextFrame);
    renderer.forceContextRestore();
    await event('webglcontextrestored');
  }
  expect(slices).toEqual([16, 8, 4]);
  await expectRaster(renderer, tracer, 'lost 3 times');
  tracer.restart();
  await finish(tracer, scene, camera);
  expect(tracer.status.phase).toBe('complete');
});

it('frees the target that three makes to rasterise glass', () => {
  const renderer = ownRenderer(8);
  const log = new GlLog(renderer);
  const tracer = ownTracer(renderer);
  const renderbuffers = () => [...log.alive.values()].filter((kind) => kind === 'Renderbuffer').length;
  tracer.draw(stage().scene.add(new Mesh(exactSphere(0.3), physical({ transmission: 1 }))), camera);
  expect(renderbuffers()).toBeGreaterThan(0);
  tracer.dispose();
  expect(renderbuffers()).toBe(0);
});
