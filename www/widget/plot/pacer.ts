// Lets the first runs end between the moves of a drag. Otherwise slow training would never show a result.
import type { Widget } from "../state/widget";

export class Pacer {
  private waits = false;

  constructor(private readonly widget: Widget<"runner">) {}

  /** `apply` should use the latest place, since the calls that come meanwhile are dropped. */
  async whenFree(apply: () => void): Promise<void> {
    const { widget } = this;
    if (widget.busy) widget.update();
    if (this.waits) return;
    this.waits = true;
    if (widget.busy) await widget.runner.caughtUp();
    this.waits = false;
    if (widget.ready) apply();
  }
}
