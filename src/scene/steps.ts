/** Yielded by work that cannot go on until something outside it has happened. */
export const WAITING = Symbol('waiting');

/** Work that may be put down at each `yield`, and taken up in a later frame. */
export type Steps<Result = void> = Generator<typeof WAITING | void, Result, void>;

/** A few milliseconds of the heaviest loop here. */
export const CHUNK = 4096;

/** Calls `work` on each run of a long loop. */
export function* inChunks(count: number, work: (from: number, to: number) => void, size = CHUNK): Steps {
  for (let from = 0; from < count; from += size) {
    work(from, Math.min(from + size, count));
    yield;
  }
}

/** For loops over objects, which cost far more than numbers. */
export const SMALL_CHUNK = 256;

export function eachInChunks<Item>(items: Item[], work: (item: Item, index: number) => void): Steps {
  return inChunks(items.length, (from, to) => {
    for (let i = from; i < to; i++) work(items[i], i);
  }, SMALL_CHUNK);
}

/** Does all of some work that never waits. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
