/** In pixel samples: little enough for the slowest device on the heaviest scene. */
const FIRST_SLICE = 4096;
const MOST_GROWTH = 4;
/** One being drawn and one waiting keep the GPU busy. */
const MOST_IN_FLIGHT = 2;
/** Every timing includes waiting that was not ours, so the best of the last few is the truest. */
const TIMINGS_KEPT = 4;

/** Sizes slices of GPU work by how long earlier ones took. Phones have no GPU timer, so it goes by fences. */
export class Pacer {
  private readonly inFlight: { work: number; start: number; done: Promise<void> }[] = [];
  private timings: { work: number; rate: number }[] = [];
  /** Those from before only part of the picture was worked on. */
  private wholeTimings: Pacer['timings'] | null = null;
  private quickest = Infinity;

  get isIdle(): boolean {
    return this.inFlight.length === 0;
  }

  get hasRoom(): boolean {
    return this.inFlight.length < MOST_IN_FLIGHT;
  }

  /** Pixel samples a millisecond, or 0 before the first slice is done. */
  get rate(): number {
    return Math.max(0, ...this.timings.map(({ rate }) => rate));
  }

  /** Whether slices have had time to grow, so that a low `rate` is the device's own. */
  get isSure(): boolean {
    return this.timings.length === TIMINGS_KEPT;
  }

  /** How much work takes about this long. Where even the least slice is slow to return, slices grow to be worth the wait. */
  workFor(milliseconds: number): number {
    const duration = Math.min(Math.max(milliseconds, 2 * this.quickest), 4 * milliseconds);
    const proven = Math.max(0, ...this.timings.map(({ work }) => work));
    return Math.max(Math.min(this.rate * duration, proven * MOST_GROWTH), this.rate > 0 ? FIRST_SLICE / 4 : FIRST_SLICE);
  }

  /** Records a slice that began at `start`, and is finished when `fence` resolves. */
  add(work: number, start: number, fence: Promise<void>): void {
    const { timings } = this;
    // Counted from the start of all that is still in flight, the rate can only be too low.
    const since = this.inFlight[0]?.start ?? start;
    const total = this.inFlight.reduce((sum, slice) => sum + slice.work, work);
    const done = fence.then(() => {
      this.inFlight.splice(this.inFlight.indexOf(slice), 1);
      const elapsed = Math.max(performance.now() - since, 1);
      this.quickest = Math.min(this.quickest, elapsed);
      if (timings.push({ work, rate: total / elapsed }) > TIMINGS_KEPT) timings.shift();
    });
    const slice = { work, start, done };
    this.inFlight.push(slice);
  }

  /** Resolves when the oldest slice is finished. */
  async next(): Promise<void> {
    await this.inFlight[0]?.done;
  }

  /** For work on only part of the picture. Expects the rate to fall to this share, until timings say otherwise. */
  narrow(share: number): void {
    this.wholeTimings ??= this.timings;
    this.timings = this.timings.map(({ work, rate }) => ({ work, rate: rate * share }));
  }

  /** Goes back to the rate of the whole picture. */
  widen(): void {
    this.timings = this.wholeTimings ?? this.timings;
    this.wholeTimings = null;
  }

  /** Starts small again, for a scene whose cost is unknown. */
  forget(): void {
    this.timings = [];
    this.wholeTimings = null;
  }
}
