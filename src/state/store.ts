/** An immutable record that can be replaced and watched. `get` and `subscribe` fit `useSyncExternalStore`. */
export class Store<T extends object> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(private value: T) {}

  readonly get = (): T => this.value;

  readonly subscribe = (listener: (value: T) => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Tells the listeners only if a field really changed. */
  update(changes: Partial<T>): void {
    if (Object.entries(changes).every(([name, value]) => Object.is(this.value[name as keyof T], value))) return;
    this.value = { ...this.value, ...changes };
    for (const listener of [...this.listeners]) listener(this.value);
  }
}
