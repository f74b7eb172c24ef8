import { PathTracer } from 'react-path-traced/core';
import { Denoiser } from '../../src/gpu/Denoiser';
import { Sampler } from '../../src/tracer/Sampler';
import { errorsOf } from '../converge/errors';
import { stageOf } from '../converge/scenes';
import { type Picture, toPngUrl } from '../picture';
import { loadReference, referenceUrl } from '../references';
import { BOUNCES } from '../scenes.js';
import { deviceName } from '../stage';
import { stopwatch } from './stopwatch';

/** Seconds on the runner's clock. */
declare const readClock: () => Promise<number>;

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = await readClock();
  await work();
  return (await readClock()) - start;
}

/** A tracer that has compiled all that will be timed. */
async function warmTracer(name: string, size: number) {
  const { renderer, scene, camera } = await stageOf(name, size);
  const tracer = new PathTracer(renderer, { bounces: BOUNCES, samples: 16, noiseTarget: 0, seed: 9 });
  const render = () => tracer.render(scene, camera);
  await render();
  await tracer.readPixels();
  return { tracer, renderer, render, draw: () => tracer.draw(scene, camera), device: deviceName(renderer) };
}

/**
 * The error and the time of the raw and the denoised picture at each of `counts`.
 * The truth is Cycles' picture or, given `truthSamples`, two of our own, whose noise cancels.
 */
export async function sweep(name: string, size: number, counts: number[], truthSamples?: number) {
  const { tracer, render, device } = await warmTracer(name, size);
  const truths: Picture[] = [];
  for (const seed of [2, 3]) {
    tracer.set({ seed, denoise: false, samples: truthSamples });
    truths.push(truthSamples ? await render().then(() => tracer.readPixels()) : await loadReference(referenceUrl(name)!));
  }

  const read = async (seconds: number) => {
    const picture = await tracer.readPixels();
    return { seconds, error: errorsOf(picture, truths[0], truths[1]).whole, png: toPngUrl(picture) };
  };
  const steps = [];
  let [tracing, guiding] = [0, 0];
  for (const samples of counts) {
    tracer.set({ seed: 1, samples, denoise: false });
    tracing += await secondsOf(render);
    const raw = await read(tracing);
    // Every run of the denoiser so far is charged to it, as a viewer would have paid for them.
    tracer.set({ denoise: true });
    guiding += await secondsOf(() => tracer.readPixels());
    steps.push({ samples, raw, denoised: await read(tracing + guiding) });
  }
  tracer.dispose();
  return { device, steps };
}

/** The seconds that a frame loop takes to finish a picture at the default settings, and those of them that go to the guides and the filter. */
export async function converge(name: string, size: number) {
  const { tracer, draw, renderer } = await warmTracer(name, size);
  tracer.set({ samples: undefined, noiseTarget: undefined });
  async function finish(): Promise<void> {
    tracer.restart();
    for (draw(); tracer.status.phase !== 'complete'; draw()) {
      if (tracer.error) throw tracer.error;
      await new Promise(requestAnimationFrame);
    }
    await tracer.readPixels();
  }

  // Software renderers compile again for each new kind of texture, such as that of resting tiles.
  await finish();
  const [guides, filter] = [stopwatch(renderer, Sampler.prototype, 'drawGuides'), stopwatch(renderer, Denoiser.prototype, 'run')];
  const start = performance.now();
  await finish();
  const whole = (performance.now() - start) / 1000;
  tracer.dispose();
  return { whole, guides: guides.seconds, filter: filter.seconds };
}
