import type { Camera, Scene, WebGLRenderer } from 'three';
import { afterAll, expect, onTestFinished } from 'vitest';
import { PathTracer, type PathTracerOptions, type Settings } from '../../src/core';
import { DEFAULT_SETTINGS } from '../../src/state/settings';
import { createRenderer, destroyRenderer, KEEP_BAD_SAMPLES, type Rewrite } from './renderers';
import { expectFinite } from './statistics';

/** The unbiased estimate. */
export const RAW = { denoise: false, noiseTarget: 0 };

/** A renderer that lasts for one test. */
export function ownRenderer(...args: Parameters<typeof createRenderer>): WebGLRenderer {
  const renderer = createRenderer(...args);
  onTestFinished(() => destroyRenderer(renderer));
  return renderer;
}

/** A tracer that lasts for one test. It compiles nothing if another on its renderer holds the same shader. */
export function ownTracer(renderer: WebGLRenderer, options: PathTracerOptions = {}): PathTracer {
  const tracer = new PathTracer(renderer, { ...RAW, samples: 4, ...options });
  onTestFinished(() => tracer.dispose());
  return tracer;
}

export async function finish(tracer: PathTracer, scene: Scene, camera: Camera): Promise<Float32Array> {
  await tracer.render(scene, camera);
  const { data } = await tracer.readPixels();
  expectFinite(data);
  return data;
}

/** One tracer for a whole file or suite, so that its shader is compiled only when a scene needs more. */
export function sharedTracer(size: number, rewrites: Rewrite[] = []) {
  const renderer = createRenderer(size, size, [KEEP_BAD_SAMPLES, ...rewrites]);
  const tracer = new PathTracer(renderer);
  afterAll(() => {
    tracer.dispose();
    destroyRenderer(renderer);
  });

  /** The raw pixels. Fails if any sample was not finite. */
  async function trace(scene: Scene, camera: Camera, settings: Partial<Settings> = {}): Promise<Float32Array> {
    tracer.set({ ...DEFAULT_SETTINGS, ...RAW, samples: 64, ...settings });
    const pixels = await finish(tracer, scene, camera);
    // WebGL drops a draw whose textures do not suit it, and says so only here.
    expect(renderer.getContext().getError(), 'WebGL error').toBe(0);
    return pixels;
  }
  return { renderer, tracer, trace };
}

export const nextFrame = () => new Promise(requestAnimationFrame);

/** Runs a frame loop, as an app would, until `isDone`. */
export async function drawUntil(tracer: PathTracer, scene: Scene, camera: Camera, isDone = () => tracer.status.phase === 'complete'): Promise<void> {
  for (tracer.draw(scene, camera); !isDone(); tracer.draw(scene, camera)) {
    if (tracer.error) throw tracer.error;
    await nextFrame();
  }
}
