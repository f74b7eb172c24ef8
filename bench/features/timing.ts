import type { View } from './views';

/** By then every shader has compiled, that of light paths too. */
const WARM_SAMPLES = 4;
/** Of the measured time, before it, in which the pacer finds its rate. */
const RUN_UP = 1 / 3;

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From one rise of the count to another, at least `seconds` later, so that the size of a batch does not show. */
export async function millisecondsASample(view: View, seconds: number): Promise<number> {
  await view.finish(WARM_SAMPLES);
  const from = performance.now() + RUN_UP * seconds * 1000;
  let last = { time: 0, samples: WARM_SAMPLES };
  let first: typeof last | undefined;
  await view.run((samples) => {
    if (samples === last.samples) return false;
    last = { time: performance.now(), samples };
    if (last.time > from) first ??= last;
    return first !== undefined && last.time - first.time > seconds * 1000;
  });
  await view.tracer.readPixels();
  return (last.time - first!.time) / (last.samples - first!.samples);
}

/** Disposes of the view afterwards. */
export async function using<Result>(view: View, work: (view: View) => Promise<Result>): Promise<Result> {
  try {
    return await work(view);
  } finally {
    view.dispose();
  }
}
