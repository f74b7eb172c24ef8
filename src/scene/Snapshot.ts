/** NaN equals itself. Quicker than `Object.is`. */
const differ = (a: unknown, b: unknown) => a !== b && (a === a || b === b);

/** Notices change by value. Each round, note the same things in the same order, then ask `changed`. */
export class Snapshot {
  // Apart, so that the numbers stay unboxed.
  private readonly numbers: number[] = [];
  private readonly others: unknown[] = [];
  private numberCount = 0;
  private otherCount = 0;
  private differs = true;

  number(value: number): this {
    const { numbers } = this;
    const at = this.numberCount++;
    if (at < numbers.length && numbers[at] === value) return this;
    this.differs ||= at === numbers.length || differ(numbers[at], value);
    numbers[at] = value;
    return this;
  }

  array(values: ArrayLike<number>, count = values.length): this {
    const { numbers, numberCount: at } = this;
    let same = 0;
    if (at + count <= numbers.length) while (same < count && numbers[at + same] === values[same]) same++;
    this.numberCount += same;
    for (let i = same; i < count; i++) this.number(values[i]);
    return this;
  }

  /** Compared by identity. */
  value(value: unknown): this {
    const { others } = this;
    const at = this.otherCount++;
    if (at < others.length && others[at] === value) return this;
    this.differs ||= at === others.length || differ(others[at], value);
    others[at] = value;
    return this;
  }

  values(values: unknown[]): this {
    const { others, otherCount: at } = this;
    let same = 0;
    if (at + values.length <= others.length) while (same < values.length && others[at + same] === values[same]) same++;
    this.otherCount += same;
    for (let i = same; i < values.length; i++) this.value(values[i]);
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
