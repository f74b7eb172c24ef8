/** Whether an error stops the drawing. With `'keeps picture'` it does, but what was last drawn still holds. */
export type Halts = boolean | 'keeps picture';

interface Problem {
  error: Error;
  halts: Halts;
}

export const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** The errors that stand right now. Each lasts until its cause is put right. */
export class Problems {
  private readonly standing = new Set<Problem>();
  private told = new Set<string>();

  /** Returns the function that withdraws it. */
  add(error: Error, halts: Halts): () => void {
    const problem = { error, halts };
    this.standing.add(problem);
    return () => void this.standing.delete(problem);
  }

  get first(): Error | undefined {
    return [...this.standing][0]?.error;
  }

  get halting(): Error | undefined {
    return [...this.standing].find(({ halts }) => halts)?.error;
  }

  get hidesPicture(): boolean {
    return [...this.standing].some(({ halts }) => halts === true);
  }

  /** The errors not yet told. They are matched by message: a re-render makes a new Error for the same fault. */
  takeNew(): Error[] {
    const now = new Map([...this.standing].map(({ error }) => [error.message, error]));
    const fresh = [...now.values()].filter(({ message }) => !this.told.has(message));
    this.told = new Set(now.keys());
    return fresh;
  }
}
