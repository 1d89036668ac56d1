// Trains experiments out of sight, one at a time, and gives up on any that takes too long.
import type { Experiment } from "../bindings";
import { copyOf } from "../engine/core";
import { Failure } from "../engine/failure";
import type { Words } from "../i18n/words";
import { withView } from "../store/edits";
import type { Store } from "../store/store";
import { unseenStore } from "../store/unseen";

export class Bench {
  private store?: Store;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly words: Words) {}

  /** `use` gets a store that shows the trained experiment. Rejects with `tooSlow` after so many seconds. */
  run<Result>(
    experiment: Experiment,
    seconds: number,
    use: (store: Store) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.withCore((store) => this.within(seconds, this.train(store, experiment, use)));
  }

  withCore<Result>(use: (store: Store) => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      const store = (this.store ??= unseenStore(this.words));
      await store.start();
      return use(store);
    });
    this.queue = result.catch((thrown: unknown) => thrown instanceof Error && this.discard());
    return result;
  }

  /** Frees the core, and with it whatever it was working on. */
  discard(): void {
    this.store?.release();
    this.store = undefined;
  }

  private async train<Result>(
    store: Store,
    experiment: Experiment,
    use: (store: Store) => Result | Promise<Result>,
  ): Promise<Result> {
    // An open panel would start a study of its own.
    store.begin(copyOf(withView(experiment, { panel: undefined })), true);
    await store.runner.settled();
    if (!store.ready) throw new Failure(store.trouble.cause ?? { code: "tooSlow" });
    return use(store);
  }

  private async within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const limit = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Failure({ code: "tooSlow" })), 1000 * seconds);
    });
    try {
      return await Promise.race([work, limit]);
    } finally {
      clearTimeout(timer);
    }
  }
}
