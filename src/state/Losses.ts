/** After this many in a run, tracing stops. Chromium bars a whole site from WebGL if it keeps resetting the GPU. */
export const MOST_LOSSES = 3;
/** Losses further apart than this have nothing to do with each other: a phone takes the context of any tab that is put away. */
const RUN_MS = 120_000;

/** Counts a run of lost contexts. */
export class Losses {
  count = 0;
  private lastAt = 0;

  /** The share of its usual work that the GPU is given at once, since a watchdog may have been the cause. */
  get pace(): number {
    return 0.5 ** this.count;
  }

  readonly note = (): void => {
    const now = performance.now();
    this.count = now - this.lastAt < RUN_MS ? this.count + 1 : 1;
    this.lastAt = now;
  };
}
