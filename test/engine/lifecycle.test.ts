import { Mesh, PointLight, Scene, WebGLRenderTarget } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { exactSphere } from '../../src/core';
import { GlLog } from '../support/glLog';
import { byteTexture, peakedEnvironment, physical, placed, stillLife, surrounded } from '../support/props';
import { readCanvas } from '../support/renderers';
import { largestDifference } from '../support/statistics';
import { drawUntil, finish, nextFrame, ownRenderer, ownTracer } from '../support/tracing';

/** Uses every kind of texture that the tracer keeps. */
function richScene() {
  const { scene, camera } = stillLife();
  const [map, environment] = [byteTexture(4, (x, y) => [60 * x, 60 * y, 200]), peakedEnvironment()];
  const ball = placed(new Mesh(exactSphere(0.3), physical({ roughness: 0.4, map })), [0.6, -0.4, 0.3]);
  return { scene: surrounded(scene.add(ball), environment), camera, textures: [map, environment] };
}

/** Lit by what raster can show with no tables. */
function rasterScene(renderer: Parameters<typeof readCanvas>[0]) {
  const { scene, camera, light } = stillLife();
  scene.remove(light).add(placed(new PointLight(0xffffff, 20), [1, 0, 3]));
  renderer.render(scene, camera);
  const raster = readCanvas(renderer);
  renderer.clear();
  return { scene, camera, raster };
}

it('shows the raster picture until there is a sample, and its own after something draws over it', async () => {
  const renderer = ownRenderer(32);
  const { scene, camera, raster } = rasterScene(renderer);
  const tracer = ownTracer(renderer);
  tracer.draw(scene, camera);
  expect(tracer.status).toMatchObject({ phase: 'preparing', samples: 0 });
  expect(largestDifference(readCanvas(renderer), raster)).toBe(0);
  expect((await tracer.readPixels()).data).toEqual(new Float32Array(32 * 32 * 4));

  await drawUntil(tracer, scene, camera);
  const traced = readCanvas(renderer);
  expect(largestDifference(traced, raster)).toBeGreaterThan(20);
  renderer.render(scene, camera);
  tracer.draw(scene, camera);
  expect(largestDifference(readCanvas(renderer), traced)).toBe(0);
});

it('spreads a large picture over frames, and stops giving work to a GPU that is behind', async () => {
  const renderer = ownRenderer(1500);
  const log = new GlLog(renderer);
  const { scene, camera } = stillLife();
  const tracer = ownTracer(renderer, { samples: Infinity });
  await drawUntil(tracer, scene, camera, () => tracer.status.phase === 'rendering');
  // Fences cannot signal within one task, so to the tracer the GPU has finished none of this.
  const { draws } = await log.during(() => {
    for (let frame = 0; frame < 50; frame++) tracer.draw(scene, camera);
  });
  expect(draws).toBeLessThanOrEqual(2);
  expect(tracer.status.samples).toBe(0);
});

it("leaves the renderer's target and flags as it found them", async () => {
  const renderer = ownRenderer(8);
  const { scene, camera } = stillLife();
  const target = new WebGLRenderTarget(8, 8);
  renderer.setRenderTarget(target);
  await finish(ownTracer(renderer), scene, camera);
  expect([renderer.getRenderTarget(), renderer.autoClear]).toEqual([target, true]);
});

it('frees all that it made on the GPU, and does nothing afterwards', async () => {
  const renderer = ownRenderer(16);
  const { scene, camera, textures } = richScene();
  for (const texture of textures) renderer.initTexture(texture);
  const log = new GlLog(renderer);
  const tracer = ownTracer(renderer, { samples: 16, denoise: true });
  await finish(tracer, scene, camera);
  renderer.setSize(20, 20);
  scene.environment = null;
  await finish(tracer, scene, camera);
  expect(log.alive.size).toBeGreaterThan(10);
  tracer.dispose();
  expect([...log.alive.values()]).toEqual([]);
  expect(await log.during(() => tracer.draw(scene, camera))).toMatchObject({ draws: 0 });
  await expect(tracer.readPixels()).rejects.toThrow(/disposed/);
});

it('can be disposed of, or given a new kind of scene, while it compiles', async () => {
  const renderer = ownRenderer(8);
  const { scene, camera } = rasterScene(renderer);
  const onError = vi.fn();
  window.addEventListener('error', onError);
  const tracer = ownTracer(renderer);
  tracer.draw(new Scene(), camera);
  tracer.draw(scene, camera);
  tracer.dispose();
  for (let frame = 0; frame < 10; frame++) await nextFrame();
  window.removeEventListener('error', onError);
  expect(onError).not.toHaveBeenCalled();
});

it('waits through a lost context, and ends on the same picture', async () => {
  const renderer = ownRenderer(16);
  const { scene, camera } = richScene();
  const tracer = ownTracer(renderer, { samples: 16, denoise: true });
  const before = await finish(tracer, scene, camera);
  tracer.restart();
  tracer.draw(scene, camera);

  const event = (name: string) => new Promise((resolve) => renderer.domElement.addEventListener(name, resolve));
  renderer.forceContextLoss();
  await event('webglcontextlost');
  await nextFrame();
  tracer.draw(scene, camera);
  expect(tracer.status.phase).not.toBe('fallback');
  await expect(tracer.readPixels()).rejects.toThrow(/lost/);
  renderer.forceContextRestore();
  await event('webglcontextrestored');
  await drawUntil(tracer, scene, camera);
  expect(largestDifference((await tracer.readPixels()).data, before)).toBe(0);
});

describe('falls back to raster, and says why,', () => {
  it('where its shader does not link', async () => {
    const renderer = ownRenderer(16, 16, [[/void main/, 'broken $&']]);
    renderer.debug.onShaderError = () => {};
    const { scene, camera, raster } = rasterScene(renderer);
    const tracer = ownTracer(renderer);
    await drawUntil(tracer, scene, camera, () => tracer.status.phase === 'fallback');
    tracer.draw(scene, camera);
    expect(largestDifference(readCanvas(renderer), raster)).toBe(0);
    await expect(tracer.render(scene, camera)).rejects.toThrow(/could not compile/);
  });

  it('where the picture is too large, until it is restarted at a size that fits', async () => {
    const renderer = ownRenderer(128, 4);
    renderer.capabilities.maxTextureSize = 64;
    const { scene, camera } = stillLife();
    const tracer = ownTracer(renderer);
    await expect(tracer.render(scene, camera)).rejects.toThrow(/128 by 4/);
    expect(tracer.status.phase).toBe('fallback');
    renderer.setSize(8, 8);
    tracer.restart();
    await tracer.render(scene, camera);
    expect(tracer.status.phase).toBe('complete');
  });
});
