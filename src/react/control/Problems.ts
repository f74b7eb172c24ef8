interface Problem {
  error: Error;
  halts: boolean;
}

export const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** The errors that stand right now. Each lasts until its cause is put right. */
export class Problems {
  private readonly standing = new Set<Problem>();
  private told = new Set<string>();

  /** `halts` is for an error that leaves nothing to draw. Returns the function that withdraws it. */
  add(error: Error, halts: boolean): () => void {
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

  /** The errors not yet told. They are matched by message: a re-render makes a new Error for the same fault. */
  takeNew(): Error[] {
    const now = new Map([...this.standing].map(({ error }) => [error.message, error]));
    const fresh = [...now.values()].filter(({ message }) => !this.told.has(message));
    this.told = new Set(now.keys());
    return fresh;
  }
}
