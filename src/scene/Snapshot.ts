/** Notices change by value. Each round, note the same things in the same order, then ask `changed`. */
export class Snapshot {
  // Apart, so that the numbers stay unboxed.
  private readonly numbers: number[] = [];
  private readonly others: unknown[] = [];
  private numberCount = 0;
  private otherCount = 0;
  private differs = true;

  number(value: number): this {
    if (!Object.is(this.numbers[this.numberCount], value)) {
      this.numbers[this.numberCount] = value;
      this.differs = true;
    }
    this.numberCount++;
    return this;
  }

  array(values: ArrayLike<number>, count = values.length): this {
    for (let i = 0; i < count; i++) this.number(values[i]);
    return this;
  }

  /** Compared by identity. */
  value(value: unknown): this {
    if (this.otherCount === this.others.length || !Object.is(this.others[this.otherCount], value)) {
      this.others[this.otherCount] = value;
      this.differs = true;
    }
    this.otherCount++;
    return this;
  }

  /** Ends the round. The first one always counts as a change. */
  changed(): boolean {
    const changed = this.differs || this.numberCount !== this.numbers.length || this.otherCount !== this.others.length;
    if (changed) {
      this.numbers.length = this.numberCount;
      this.others.length = this.otherCount;
    }
    this.numberCount = this.otherCount = 0;
    this.differs = false;
    return changed;
  }
}
