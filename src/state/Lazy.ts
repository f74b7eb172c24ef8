/** Code that is downloaded when first wanted. A failed download is tried again by the next `load`. */
export class Lazy<T> {
  value?: T;

  constructor(private readonly download: () => Promise<T>) {}

  async load(): Promise<T> {
    return (this.value ??= await this.download());
  }
}

/** One try at some lazy code, for work that asks again in each frame and cannot await. */
export class Download<T> {
  /** Resolves when it has ended, well or not. Undefined until it has begun. */
  ended?: Promise<void>;
  private failure?: Error;

  /** `purpose` names the code in an error. */
  constructor(private readonly lazy: Lazy<T>, private readonly purpose: string) {}

  begin(): Promise<void> {
    return (this.ended ??= this.lazy.load().then(() => {}, (cause) => void (this.failure = new Error(`The code for ${this.purpose} could not be downloaded.`, { cause }))));
  }

  /** Undefined while it is on its way. Throws if it failed. */
  poll(): T | undefined {
    void this.begin();
    if (this.failure) throw this.failure;
    return this.lazy.value;
  }
}
