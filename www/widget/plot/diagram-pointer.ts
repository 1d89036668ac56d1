// Pointing at a neuron or a weight in the network's diagram, by mouse, finger or keyboard.
import type { Panel, Part } from "../../bindings";
import { ARROWS, hasModifier } from "../../controls/arrows";
import { isEqual } from "../state/compare";
import type { Widget } from "../state/widget";
import { type PlotCanvas, requestFor } from "./painting";
import { pixelOf } from "./pixels";
import type { Listeners } from "./plot";

export class DiagramPointer {
  private hovered?: Part;
  /** A click keeps a part in view, for as long as its panel is open. */
  private kept?: { part: Part; panel?: Panel };

  constructor(private readonly widget: Widget) {}

  get part(): Part | undefined {
    const part = this.hovered ?? (this.kept?.panel === this.widget.view.panel ? this.kept?.part : undefined);
    return part && this.widget.ask.partName(part) ? part : undefined;
  }

  readonly listeners: Listeners = {
    pointermove: (event) => event.pointerType === "mouse" && this.hover(this.partAt(event)),
    pointerleave: () => this.hover(undefined),
    click: (event) => {
      const part = this.partAt(event);
      this.keep(isEqual(part, this.kept?.part) ? undefined : part);
    },
    // The arrows go from neuron to neuron. N and P go through a neuron's weights.
    keydown: (event) => {
      const [right = 0, up = 0] = ARROWS[event.key] ?? [];
      const along = { KeyN: 1, KeyP: -1 }[event.code] ?? 0;
      const moves = (right || up || along) && !hasModifier(event);
      const next = moves ? this.widget.ask.partAfter(this.part, right, up, along) : undefined;
      if (!next && event.key !== "Escape") return;
      event.preventDefault();
      this.keep(next);
    },
  };

  keep(part: Part | undefined): void {
    this.hovered = undefined;
    this.kept = part && { part, panel: this.widget.view.panel };
    this.widget.update();
  }

  private hover(part: Part | undefined): void {
    if (isEqual(part, this.hovered)) return;
    this.hovered = part;
    this.widget.update();
  }

  private partAt(event: MouseEvent): Part | undefined {
    const canvas = (event.currentTarget as Element).querySelector<PlotCanvas>("canvas")!;
    const { x, y } = pixelOf(event);
    return this.widget.ask.partAt(
      requestFor(this.widget, canvas.plot, canvas.clientWidth, canvas.clientHeight),
      x,
      y,
    );
  }
}
