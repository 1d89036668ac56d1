// What went wrong with the last thing that the user tried, and how to try it again.
import { type Cause, causeOf, isPassing } from "../../i18n/failure";

export class Trouble {
  cause?: Cause;
  /** Set where trying again may help. */
  retry?: () => unknown;

  show(thrown: unknown, retry?: () => unknown): void {
    this.cause = causeOf(thrown);
    this.retry = isPassing(this.cause) || this.cause.code === "crash" ? retry : undefined;
  }

  clear(): void {
    this.cause = this.retry = undefined;
  }

  /** Does `work`, and hands its trouble to the caller, who has a better place to show it. */
  divert(work: () => void): Cause | undefined {
    this.clear();
    try {
      work();
    } catch (thrown) {
      this.show(thrown);
    }
    const { cause } = this;
    if (cause?.code === "crash") return undefined;
    this.clear();
    return cause;
  }
}
