import { type Steps, WAITING } from './steps';

/** Costs are counted in items put into a tree. By count and not by the clock, so that a small scene is ready at once on any machine. */
const MOST_AT_ONCE = 16_384;
/** What any chore costs, however small. */
const OVERHEAD = 8;
const SLICE_MILLISECONDS = 12;

export interface Plan {
  cost: number;
  /** Work that is not `inBackground` must never wait. */
  steps(inBackground: boolean): Steps;
}

/** Keeps one thing up to date. Work that has begun is finished before more is planned, so steady change cannot pile it up. */
export class Chore {
  private planned: Plan | null = null;
  private begun: Steps | null = null;

  /** `plan` returns null if nothing has changed since it was last asked. */
  constructor(private readonly plan: () => Plan | null) {}

  get cost(): number {
    return this.begun ? Infinity : OVERHEAD + (this.planned?.cost ?? 0);
  }

  isDue(): boolean {
    return this.begun !== null || (this.planned ??= this.plan()) !== null;
  }

  /** Works on a chore that is due. Returns whether it was finished. */
  advance(deadline: number): boolean {
    while (deadline === Infinity || performance.now() < deadline) {
      // Put back only after a good step, so that work which threw is tried again from its start.
      const steps = this.begun ?? this.planned!.steps(deadline !== Infinity);
      this.begun = null;
      const { done, value } = steps.next();
      if (done) {
        this.planned = null;
        return true;
      }
      this.begun = steps;
      if (value === WAITING) break;
    }
    return false;
  }
}

/** One frame's share of the main thread. */
export class Slice {
  private deadline: number | undefined;

  /** Does light work whole, and heavy work until the slice is used up. Returns whether all is up to date. */
  run(owners: Iterable<{ chore: Chore }>): boolean {
    let due: Chore[] = [];
    for (const { chore } of owners) if (chore.isDue()) due.push(chore);
    while (due.length > 0) {
      const isLight = due.reduce((sum, { cost }) => sum + cost, 0) <= MOST_AT_ONCE;
      const deadline = isLight ? Infinity : (this.deadline ??= performance.now() + SLICE_MILLISECONDS);
      if (due.map((chore) => chore.advance(deadline)).includes(false)) return false;
      // What was begun in an earlier frame may be out of date already.
      due = due.filter((chore) => chore.isDue());
    }
    return true;
  }
}
