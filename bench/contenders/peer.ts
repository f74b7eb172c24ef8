import { WebGLPathTracer } from 'three-gpu-pathtracer';
import { BOUNCES } from '../scenes.js';
import type { Start } from './contender';

// It takes no seed: each new tracer draws its strata and its blue noise from Math.random.
export const start: Start = async ({ renderer, scene, camera }) => {
  const tracer = new WebGLPathTracer(renderer);
  Object.assign(tracer, { bounces: BOUNCES, renderDelay: 0, dynamicLowRes: false, rasterizeScene: false, renderToCanvas: false });
  tracer.tiles.set(1, 1);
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
