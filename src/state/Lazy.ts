/** Code that is downloaded when first wanted. A failed download is tried again by the next `load`. */
export class Lazy<T> {
  value?: T;

  constructor(private readonly download: () => Promise<T>) {}

  async load(): Promise<T> {
    return (this.value ??= await this.download());
  }
}
