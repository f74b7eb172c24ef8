/** Any picture, one of the scene with its loads done, or a finished one. */
export type Need = 'picture' | 'scene' | 'completion';

interface Waiter {
  ticket: number;
  needs: Need;
  resolve(): void;
  reject(error: Error): void;
}

/**
 * Promises that wait on the picture. Each takes a ticket, which travels through React behind the updates already queued.
 * Until it arrives, a finished picture may still be that of the scene before.
 */
export class Waiters {
  issued = 0;
  arrived = 0;
  private readonly waiting = new Set<Waiter>();

  get any(): boolean {
    return this.waiting.size > 0;
  }

  add(needs: Need): Promise<void> {
    return new Promise((resolve, reject) => this.waiting.add({ ticket: ++this.issued, needs, resolve, reject }));
  }

  /** Resolves those whose ticket has arrived, or rejects them if given an error. */
  settle(needs: Need, error?: Error): void {
    for (const waiter of this.waiting) {
      if (waiter.needs !== needs || waiter.ticket > this.arrived) continue;
      this.waiting.delete(waiter);
      if (error) waiter.reject(error);
      else waiter.resolve();
    }
  }

  rejectAll(error: Error): void {
    for (const waiter of this.waiting) waiter.reject(error);
    this.waiting.clear();
  }
}
