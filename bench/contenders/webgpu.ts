import { WebGPUPathTracer } from 'three-gpu-pathtracer/webgpu';
import { type Texture, Vector2, WebGPURenderer } from 'three/webgpu';
import { BOUNCES } from '../scenes.js';
import type { Start } from './contender';

/** It has no public way to seed it, to wait for the GPU or to read its picture. */
interface Backend {
  device: GPUDevice;
  copyTextureToBuffer(texture: Texture, x: number, y: number, width: number, height: number, face: number): Promise<Float32Array>;
}
interface GPUDevice {
  queue: { onSubmittedWorkDone(): Promise<void> };
  adapterInfo: { vendor: string; architecture: string };
}

/** Further apart than any run has samples. */
const SEED_STEP = 2 ** 20;
/** Enough that waiting is a small share of the time. */
const CALLS_PER_WAIT = 4;

// The peer's second tracer, with its own defaults for clamping and for blurring glossy paths, which lower its noise.
export const start: Start = async ({ renderer: sized, scene, camera }, seed) => {
  const { x: width, y: height } = sized.getSize(new Vector2());
  const renderer = await new WebGPURenderer({ powerPreference: 'high-performance' }).init();
  const backend = renderer.backend as unknown as Backend;
  if (!backend.device) throw new Error('This browser has no WebGPU.');
  renderer.setSize(width, height);
  const tracer = new WebGPUPathTracer(renderer);
  Object.assign(tracer, { maxBounces: BOUNCES, renderDelay: 0, dynamicLowRes: false, renderToCanvas: false, stableNoise: false, minSamples: 0 });
  (tracer as unknown as { _pathTracer: { seed: number } })._pathTracer.seed = seed * SEED_STEP;
  tracer.setScene(scene, camera);

  let samples = 0;
  do tracer.renderSample();
  while ((samples = (await tracer.getSampleCountsAsync()).avg) < 1);

  return {
    device: `WebGPU on ${backend.device.adapterInfo.vendor} ${backend.device.adapterInfo.architecture}`,
    get samples() {
      return samples;
    },
    async traceFor(seconds) {
      const end = performance.now() + seconds * 1000;
      let earlier = Promise.resolve();
      while (performance.now() < end) {
        for (let i = 0; i < CALLS_PER_WAIT; i++) tracer.renderSample();
        await earlier;
        earlier = backend.device.queue.onSubmittedWorkDone();
      }
      samples = (await tracer.getSampleCountsAsync()).avg;
    },
    async read() {
      const topFirst = await backend.copyTextureToBuffer(tracer.target!, 0, 0, width, height, 0);
      const row = 4 * width;
      return { width, height, data: topFirst.map((_, i) => topFirst[(height - 1 - Math.floor(i / row)) * row + (i % row)]) };
    },
  };
};
