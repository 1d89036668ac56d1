// A network's weights by name: on a diagram where each can be read and typed, or chosen from lists.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Weight } from "../bindings";
import { withModel, withView } from "../store/edits";
import type { Store } from "../store/store";
import { swatch } from "../views/classes";
import { selectField } from "../views/controls";
import { classNames, inputNames } from "../views/names";
import {
  type Place,
  columnSizes,
  layerSizes,
  neuronNumber,
  ofOutput,
  sourceName,
  weightName,
} from "../views/notation";
import { numberField, numberInput } from "../views/number-field";

/** The diagram has a row for each weight of its largest layer. */
const MOST_ROWS = 16;
const ROW_HEIGHT = 50;
/** From the middle of a row to the middle of its field, which stands under the name. */
const FIELD_OFFSET = 7;
const DECIMALS = 4;

/** The weight that the arithmetic is about. */
export class ChosenWeight {
  private wanted: Place = { layer: 0, neuron: 0, input: 1 };

  constructor(private readonly store: Store) {}

  /** The chosen place, or the nearest one if the network has shrunk since. */
  get place(): Place {
    const sizes = columnSizes(this.store);
    const layer = Math.min(this.wanted.layer, sizes.length - 2);
    return {
      layer,
      neuron: Math.min(this.wanted.neuron, sizes[layer + 1]! - 1),
      input: Math.min(this.wanted.input, sizes[layer]!),
    };
  }

  /** Undefined until the network has been trained with its present layers. */
  get weight(): Weight | undefined {
    const { layer, neuron, input } = this.place;
    return weightsOf(this.store, Uint32Array.of(layer, neuron, input))[0];
  }

  choose(changes: Partial<Place>): void {
    this.wanted = { ...this.place, ...changes };
    this.store.update();
  }
}

function isUpToDate(store: Store): boolean {
  const { result, spec } = store;
  return (
    result !== undefined &&
    String(result.hidden) === String(spec?.network?.hidden) &&
    result.inputs === inputNames(store).length
  );
}

function weightsOf(store: Store, only?: Uint32Array): Weight[] {
  return isUpToDate(store) ? (store.core.lab.weights(store.picked, only) ?? []) : [];
}

function rowsOfDiagram(store: Store): number {
  const sizes = columnSizes(store);
  return Math.max(...sizes.slice(1).map((size, layer) => size * (sizes[layer]! + 1)));
}

export function fitsOnDiagram(store: Store): boolean {
  return rowsOfDiagram(store) <= MOST_ROWS;
}

/** A typed weight is where training starts, so the slider goes to the start. The other start weights stay. */
function fieldArguments(store: Store, weight: Weight): Parameters<typeof numberInput> {
  const set = (value?: number) => {
    const given = store.model?.startWeights;
    const start = Array.isArray(given) ? given : store.core.lab.startWeights(store.picked)!;
    const changed = withModel(store.doc, store.picked, { startWeights: start.with(weight.position, value!) });
    store.edit(withView(changed, { iteration: 0, round: undefined }));
  };
  const { scaled } = weight;
  const shown =
    Math.abs(scaled) >= 1
      ? Number(scaled.toPrecision(DECIMALS + 1))
      : Number(scaled.toFixed(DECIMALS)) || Number(scaled.toPrecision(1));
  return [
    store,
    weightName(store, weight),
    shown,
    set,
    { disabled: !store.allows("settings"), setsWhenEqual: shown !== weight.start },
  ];
}

/** Three lists that choose any weight, and with `typed` a field for it. */
export function weightPicker(store: Store, typed: boolean): TemplateResult {
  const { say } = store.words;
  const chosen = store.local(ChosenWeight);
  const { place, weight } = chosen;
  const sizes = layerSizes(store);
  const list = (key: keyof Place, label: string, names: string[]) =>
    selectField(label, place[key], [...names.entries()], (index) => chosen.choose({ [key]: index }));
  const isOutput = place.layer === sizes.length - 1;
  const layers = sizes.map((_, layer) =>
    layer === sizes.length - 1 ? `${layer + 1}: ${say("table.output")}` : String(layer + 1),
  );
  const numbers = Array.from({ length: sizes[place.layer]! }, (_, neuron) =>
    String(neuronNumber(store, place.layer, neuron)),
  );
  const sources = Array.from({ length: sizes[place.layer - 1] ?? 0 }, (_, i) =>
    sourceName({ layer: place.layer, input: i + 1 }),
  );
  return html`<div class="tiles">
    ${list("layer", say("chain.layer"), layers)}
    ${list("neuron", say("neuron"), isOutput && store.task === "classes" ? classNames(store) : numbers)}
    ${list("input", say("chain.input"), [say("export.bias"), ...(place.layer === 0 ? inputNames(store) : sources)])}
    ${typed && weight ? numberField(...fieldArguments(store, weight)) : nothing}
  </div>`;
}

/** Each neuron stands beside a stack of its own weights, and each edge ends at its weight. */
export function weightDiagram(store: Store, showsChoice: boolean): TemplateResult {
  const chosen = store.local(ChosenWeight);
  const weights = weightsOf(store);
  const sizes = columnSizes(store);
  const height = rowsOfDiagram(store) * ROW_HEIGHT + 8 * Math.max(...sizes.slice(1));
  const middleOf = (column: number, neuron: number) => (height * (neuron + 0.5)) / sizes[column]!;
  const lit = store.highlight?.edge;
  const litPlace = lit ? { layer: lit[0], neuron: lit[1], input: lit[2] + 1 } : chosen.place;
  const isLit = (weight: Weight) => showsChoice && weightName(store, weight) === weightName(store, litPlace);
  const each = <Item>(count: number, item: (index: number) => Item) =>
    Array.from({ length: count }, (_, i) => item(i));

  const wire = (weight: Weight) => {
    const from = middleOf(weight.layer, weight.input - 1) + FIELD_OFFSET;
    const to =
      middleOf(weight.layer + 1, weight.neuron) +
      (weight.input - sizes[weight.layer]! / 2) * ROW_HEIGHT +
      FIELD_OFFSET;
    const look = isLit(weight) ? "lit" : weight.scaled < 0 ? "negative" : "positive";
    return svg`<path class=${look} d="M0 ${from}C5 ${from} 5 ${to} 10 ${to}"/>`;
  };
  const field = (weight: Weight) =>
    html`<label
      class=${isLit(weight) ? "lit" : ""}
      @focusin=${() => chosen.choose({ layer: weight.layer, neuron: weight.neuron, input: weight.input })}
    >
      <span>${weightName(store, weight)}</span>${numberInput(...fieldArguments(store, weight))}
    </label>`;
  const node = (layer: number, neuron: number) => {
    if (layer < sizes.length - 2) return sourceName({ layer: layer + 1, input: neuron + 1 });
    return store.task === "classes" ? html`${swatch(store, neuron)}${ofOutput(store, "o", neuron)}` : "o";
  };
  const column = (layer: number) => {
    const own = weights.filter((weight) => weight.layer === layer);
    const neuronWithWeights = (neuron: number) =>
      html`<div class="neuron">
        <div class="stack">${own.filter((weight) => weight.neuron === neuron).map(field)}</div>
        <span class="node">${node(layer, neuron)}</span>
      </div>`;
    return html`<svg viewBox="0 0 10 ${height}" preserveAspectRatio="none" aria-hidden="true">
        ${own.filter((weight) => weight.input > 0).map(wire)}
      </svg>
      <div class="column">${each(sizes[layer + 1]!, neuronWithWeights)}</div>`;
  };
  const input = (i: number) =>
    html`<span class="node" title=${inputNames(store)[i]!}>${sourceName({ layer: 0, input: i + 1 })}</span>`;
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${store.words.say("plot.weights")}>
    <div class="wiring" .style=${`height:${height}px;--row:${ROW_HEIGHT}px;--offset:${FIELD_OFFSET}px`}>
      <div class="column">${each(sizes[0]!, input)}</div>
      ${each(sizes.length - 1, column)}
    </div>
  </div>`;
}
