// Work that is awaited, and not driven by a frame loop.

import type { Accumulation } from './Accumulation';

/** Milliseconds of GPU work at a time. */
const SLICE = 50;

/** What these loops need of a tracer. */
export interface Driven {
  /** Asked each time, since a restored context has a new one. */
  accumulation(): Accumulation;
  /** The share of a full slice that the GPU may be given. */
  pace(): number;
  attempt(work: () => void): void;
  /** Looks at the scene again. */
  follow(): void;
  /** Updates the status, and throws if the tracer cannot go on. */
  check(): void;
}

/** Waits for the GPU, or lets the page breathe and then prepares more of the scene. */
async function nextTurn(tracer: Driven): Promise<void> {
  await tracer.accumulation().next();
  if (tracer.accumulation().isPreparingScene) tracer.follow();
}

/** Keeps the GPU busy until the samples are all taken, or for `seconds` and at least one sample. Then waits until it is idle. */
export async function takeSamples(tracer: Driven, seconds: number): Promise<void> {
  let deadline = Infinity;
  for (;;) {
    tracer.check();
    const accumulation = tracer.accumulation();
    const { hasEnoughSamples, needsMeasuring, film, pacer, pixels } = accumulation;
    const isOver = film.samples > 0 && performance.now() >= deadline;
    const working = pixels > 0 && (!hasEnoughSamples || needsMeasuring) && !isOver;
    if (!working && pacer.isIdle) return;
    // The clock starts after the first slice, since some drivers only compile then.
    if (deadline === Infinity && pacer.rate > 0) deadline = performance.now() + seconds * 1000;
    // Twice, so that a second slice waits behind the first.
    for (let i = 0; i < 2 && working; i++) tracer.attempt(() => accumulation.submit(SLICE * tracer.pace(), { samples: true, guides: false }, deadline));
    await nextTurn(tracer);
  }
}

/** Makes the picture fit to be read. With `awaitsSample`, that includes giving it a first sample. */
export async function finishPicture(tracer: Driven, awaitsSample: boolean): Promise<void> {
  // A frame loop may keep the GPU busy for ever, so this does not wait for it to be idle.
  for (;;) {
    const accumulation = tracer.accumulation();
    const samples = awaitsSample && accumulation.film.samples === 0;
    if (!samples && !accumulation.needsGuides) return;
    tracer.attempt(() => accumulation.submit(SLICE * tracer.pace(), { samples, guides: true }));
    await nextTurn(tracer);
    tracer.check();
  }
}
