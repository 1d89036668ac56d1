// Lets training finish between the moves of a drag. Otherwise slow training would never show a result.
import type { Store } from "../store/store";

export class Pacer {
  private waits = false;

  constructor(private readonly store: Store) {}

  /** `apply` should use the latest place, since the calls that come meanwhile are dropped. */
  async whenFree(apply: () => void): Promise<void> {
    const { store } = this;
    if (store.runner.busy) store.update();
    if (this.waits) return;
    this.waits = true;
    if (store.runner.busy) await store.runner.settled();
    this.waits = false;
    if (store.ready) apply();
  }
}
