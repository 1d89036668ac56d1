// Keeps the element's calls in the order they were made, however long each one's downloads take.

export interface Turn {
  /** Aborted once a later call has replaced the experiment. */
  signal: AbortSignal;
  /** Settles when every earlier call has finished or been overtaken. */
  earlier: Promise<unknown>;
  /** Tells the earlier calls that their results are no longer wanted. */
  overtake(): void;
}

export class Calls {
  private readonly pending = new Map<AbortController, Promise<unknown>>();

  run(work: (turn: Turn) => Promise<void>): Promise<void> {
    const before = new Map(this.pending);
    const own = new AbortController();
    const done = work({
      signal: own.signal,
      earlier: Promise.allSettled(before.values()),
      overtake: () => before.forEach((_, call) => call.abort()),
    });
    const overtaken = new Promise((resolve) => own.signal.addEventListener("abort", resolve));
    const over = Promise.race([done.catch(() => {}), overtaken]).then(() => this.pending.delete(own));
    this.pending.set(own, over);
    return done;
  }
}
