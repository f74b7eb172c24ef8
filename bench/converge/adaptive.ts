import { PathTracer } from 'react-path-traced/core';
import { bias, mean } from '../measures';
import { type Picture, toPngUrl } from '../picture';
import { type Errors, errorsOf, errorsOfPair } from './errors';
import { stageOf } from './scenes';

/** Seconds on the runner's clock. */
declare const readClock: () => Promise<number>;

interface Step {
  samples: number;
  seconds: number;
  noise: number;
  picture: Picture;
}

/** What even sampling needs to bring its error down to `error`, by interpolating in logarithms. */
function costOfError(ladder: (Step & Errors)[], kind: keyof Errors, error: number) {
  const reached = ladder.findIndex((step, i) => i > 0 && step[kind] <= error);
  // An error below the last step's is chance, since no pixel has more samples than that.
  if (reached < 0) return ladder.at(-1)!;
  const [low, high] = ladder.slice(reached - 1);
  const along = Math.log(error / low[kind]) / Math.log(high[kind] / low[kind]);
  const between = (name: 'samples' | 'seconds') => low[name] * (high[name] / low[name]) ** along;
  return { samples: between('samples'), seconds: between('seconds') };
}

/** Sets a finished adaptive picture against even sampling at each power of two. All are raw. */
export async function measure(name: string, { size, samples, noiseTarget }: { size: number; samples: number; noiseTarget?: number }) {
  const { renderer, scene, camera } = await stageOf(name, size);
  const tracer = new PathTracer(renderer, { denoise: false, samples: 96, noiseTarget: 1 });
  // Compiles all that is timed below.
  await tracer.render(scene, camera);
  const timeRender = async () => {
    const start = await readClock();
    await tracer.render(scene, camera);
    return (await readClock()) - start;
  };

  const ladders: Step[][] = [[], []];
  for (const [seed, steps] of ladders.entries()) {
    for (let count = 16, seconds = 0; count < 2 * samples; count *= 2) {
      tracer.set({ seed: seed + 1, noiseTarget: 0, samples: Math.min(count, samples) });
      seconds += await timeRender();
      steps.push({ ...tracer.status, seconds, picture: await tracer.readPixels() });
    }
  }
  const [first, second] = ladders;
  const ladder = first.map((step, i) => ({ ...step, seconds: mean([step.seconds, second[i].seconds]), ...errorsOfPair(step.picture, second[i].picture) }));

  tracer.set({ seed: 3, noiseTarget, samples });
  const progress: number[][] = [];
  const start = performance.now();
  tracer.subscribe((status) => progress.push([performance.now() - start, status.progress]));
  const seconds = await timeRender();
  const progressOff = Math.max(...progress.map(([time, share]) => Math.abs(share - time / progress.at(-1)![0])));
  const { noise, samples: most } = tracer.status;
  const picture = await tracer.readPixels();
  tracer.set({ view: 'samples' });
  const rates = await tracer.readPixels();
  tracer.dispose();

  const errors = errorsOf(picture, first.at(-1)!.picture, second.at(-1)!.picture);
  const meanSamples = most * mean([...rates.data.filter((_, i) => i % 4 === 0)]);
  const gains = (['worst', 'whole'] as const).map((kind) => {
    const even = costOfError(ladder, kind, errors[kind]);
    return { time: even.seconds / seconds, samples: even.samples / meanSamples };
  });
  return {
    seconds, meanSamples, gains, noise, progressOff,
    trueNoise: Math.sqrt(errors.worst),
    bias: bias(picture, first.at(-1)!.picture),
    evenNoiseRatios: ladder.map((step) => step.noise / Math.sqrt(step.worst)),
    pictures: { adaptive: toPngUrl(picture), rates: toPngUrl(rates) },
  };
}
