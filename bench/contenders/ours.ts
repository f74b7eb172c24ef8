import { PathTracer } from 'react-path-traced/core';
import type { Picture } from '../picture';
import { BOUNCES } from '../scenes.js';
import type { Stage } from '../stage';
import type { Start } from './contender';

const UNBIASED = { bounces: BOUNCES, denoise: false, noiseTarget: 0 };

export const start: Start = async ({ renderer, scene, camera }, seed) => {
  const tracer = new PathTracer(renderer, { ...UNBIASED, seed, samples: 1 });
  await tracer.render(scene, camera);
  await tracer.readPixels();
  return {
    get samples() {
      return tracer.status.samples;
    },
    async traceFor(seconds) {
      tracer.set({ samples: Infinity });
      await tracer.render(scene, camera, { seconds });
    },
    read: () => tracer.readPixels(),
  };
};

/** The raw picture at a fixed number of samples. */
export async function converge({ renderer, scene, camera }: Stage, samples: number): Promise<Picture> {
  const tracer = new PathTracer(renderer, { ...UNBIASED, samples });
  try {
    await tracer.render(scene, camera);
    return await tracer.readPixels();
  } finally {
    tracer.dispose();
  }
}
