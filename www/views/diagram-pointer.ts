// Pointing at a neuron or a weight in the network's diagram, by mouse, finger or keyboard.
import type { Panel, Part } from "../bindings";
import { isEqual } from "../store/compare";
import type { Store } from "../store/store";
import { ARROWS, hasModifier } from "./arrows";
import { clamp } from "./clamp";
import { inputNames } from "./names";
import { columnSizes, sourceName, sumName, weightName } from "./notation";
import { type PlotCanvas, requestFor } from "./painting";
import type { Handling } from "./plot";
import { pixelOf } from "./plot-geometry";

export class DiagramPointer {
  private hovered?: Part;
  /** A click keeps a part in view, for as long as its panel is open. */
  private kept?: { part: Part; panel?: Panel };

  constructor(private readonly store: Store) {}

  get part(): Part | undefined {
    const part = this.hovered ?? (this.kept?.panel === this.store.view.panel ? this.kept?.part : undefined);
    if (!part || !this.store.spec?.network) return undefined;
    const { column, row } = neuronOf(part);
    const fits =
      row < (this.sizes[column] ?? 0) && (part.is === "neuron" || part.input <= this.sizes[part.layer]!);
    return fits ? part : undefined;
  }

  /** The name of a neuron, or a weight with its value. */
  get caption(): string | undefined {
    const { part, store } = this;
    if (!part) return undefined;
    if (part.is === "neuron") {
      if (part.column === 0) return inputNames(store)[part.row];
      const isOutput = part.column === this.sizes.length - 1;
      return isOutput
        ? sumName(store, part.column - 1, part.row)
        : sourceName({ layer: part.column, input: part.row + 1 });
    }
    const only = Uint32Array.of(part.layer, part.neuron, part.input);
    const [weight] = store.core.lab.weights(store.picked, only) ?? [];
    const name = weightName(store, part) + (part.input === 0 ? ` (${store.words.say("export.bias")})` : "");
    return weight && `${name} = ${store.words.digits(weight.scaled)}`;
  }

  readonly listeners: Handling["listeners"] = {
    pointermove: (event) => event.pointerType === "mouse" && this.hover(this.partAt(event)),
    pointerleave: () => this.hover(undefined),
    click: (event) => {
      const part = this.partAt(event);
      this.keep(isEqual(part, this.kept?.part) ? undefined : part);
    },
    keydown: (event) => {
      const next = hasModifier(event) ? undefined : this.afterKey(event);
      if (!next && event.key !== "Escape") return;
      event.preventDefault();
      this.keep(next);
    },
  };

  keep(part: Part | undefined): void {
    this.hovered = undefined;
    this.kept = part && { part, panel: this.store.view.panel };
    this.store.update();
  }

  private get sizes(): number[] {
    return columnSizes(this.store);
  }

  private hover(part: Part | undefined): void {
    if (isEqual(part, this.hovered)) return;
    this.hovered = part;
    this.store.update();
  }

  private partAt(event: MouseEvent): Part | undefined {
    const { plot, clientWidth, clientHeight } = (event.currentTarget as Element).querySelector<PlotCanvas>(
      "canvas",
    )!;
    const { x, y } = pixelOf(event);
    return this.store.core.lab.partAt(requestFor(this.store, plot, clientWidth, clientHeight), x, y);
  }

  /** The arrows go from neuron to neuron. N and P go through a neuron's weights. */
  private afterKey({ key, code }: KeyboardEvent): Part | undefined {
    const { part, sizes } = this;
    const arrow = ARROWS[key];
    const turn = { KeyN: 1, KeyP: -1 }[code];
    if (!part) return arrow || turn ? { is: "neuron", column: 1, row: 0 } : undefined;
    const { column, row } = neuronOf(part);
    const within = (index: number, count: number) => clamp(index, 0, count - 1);
    if (arrow) {
      const next = within(column + arrow[0], sizes.length);
      return { is: "neuron", column: next, row: within(row - arrow[1], sizes[next]!) };
    }
    if (!turn || column === 0) return undefined;
    const count = sizes[column - 1]! + 1;
    const input = part.is === "weight" ? (part.input + turn + count) % count : 0;
    return { is: "weight", layer: column - 1, neuron: row, input };
  }
}

function neuronOf(part: Part): { column: number; row: number } {
  return part.is === "neuron" ? part : { column: part.layer + 1, row: part.neuron };
}
