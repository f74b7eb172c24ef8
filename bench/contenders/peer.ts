import { WebGLPathTracer } from 'three-gpu-pathtracer';
import { BOUNCES } from '../scenes.js';
import type { Start } from './contender';

/** The peer has no public seed. Its strata and blue noise come from Math.random, and the rest from this count of samples. */
interface Internals {
  _pathTracer: { material: { seed: number } };
}

/** More than any run's samples, so that two runs never share a count. */
const SEED_SPACING = 2 ** 20;

export const start: Start = async ({ renderer, scene, camera }, seed) => {
  const tracer = new WebGLPathTracer(renderer);
  Object.assign(tracer, { bounces: BOUNCES, renderDelay: 0, dynamicLowRes: false, rasterizeScene: false, renderToCanvas: false });
  tracer.tiles.set(1, 1);
  (tracer as unknown as Internals)._pathTracer.material.seed = seed * SEED_SPACING;
  tracer.setScene(scene, camera);

  function read(width: number, height: number) {
    const data = new Float32Array(width * height * 4);
    renderer.readRenderTargetPixels(tracer.target, 0, 0, width, height, data);
    return { width, height, data };
  }

  // It draws nothing until its compile is done, which it learns of on a timer.
  for (tracer.renderSample(); tracer.samples < 1; tracer.renderSample()) await new Promise((resolve) => setTimeout(resolve));
  read(1, 1);

  return {
    get samples() {
      return tracer.samples;
    },
    async traceFor(seconds) {
      const end = performance.now() + seconds * 1000;
      while (performance.now() < end) {
        tracer.renderSample();
        // Waits for the sample, so that queued work is not counted as done.
        read(1, 1);
      }
    },
    read: async () => read(tracer.target.width, tracer.target.height),
  };
};
