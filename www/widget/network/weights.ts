// A network's weights by name: on a diagram where each can be read and typed, or chosen from lists.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { NamedWeight, WeightPlace } from "../../bindings";
import { field, selectField } from "../../controls/controls";
import { swatch } from "../parts/classes";
import { numberInput } from "../parts/number-field";
import { isEqual } from "../state/compare";
import type { Widget } from "../state/widget";

const ROW_HEIGHT = 50;
/** From the middle of a row to the middle of its field, which stands under the name. */
const FIELD_OFFSET = 7;

/** The weight that the arithmetic is about. */
export class Chosen implements WeightPlace {
  layer = 0;
  neuron = 0;
  input = 1;
}

function weightInput(widget: Widget, { name, value, position, isStart }: NamedWeight): unknown {
  const set = (typed?: number) => widget.edit({ startWeight: { position, value: typed! } });
  return numberInput(widget, name, value, set, {
    disabled: !widget.allows("settings"),
    setsWhenEqual: !isStart,
  });
}

/** Three lists that choose any weight, and with `typed` a field for it. */
export function weightPicker(widget: Widget, typed: boolean): TemplateResult | typeof nothing {
  const { say } = widget.words;
  const [wanted, choose] = widget.kept(Chosen);
  const choice = widget.ask.weightChoice(wanted);
  if (!choice) return nothing;
  const { weight, layers, neurons, inputs } = choice;
  const list = (key: keyof WeightPlace, label: string, names: string[]) =>
    selectField(label, weight.place[key], [...names.entries()], (index) =>
      choose({ ...weight.place, [key]: index }),
    );
  return html`<div class="tiles">
    ${list("layer", say("chain.layer"), layers)} ${list("neuron", say("neuron"), neurons)}
    ${list("input", say("chain.input"), inputs)}
    ${typed ? field(weight.name, weightInput(widget, weight)) : nothing}
  </div>`;
}

/** Each neuron stands beside a stack of its own weights, and each edge ends at its weight. Undefined for many. */
export function weightDiagram(widget: Widget, showsChoice: boolean): TemplateResult | undefined {
  const wiring = widget.ask.wiring();
  if (!wiring) return undefined;
  const {
    nodes: [sources = [], ...layers],
    inputs,
    rows,
    weights,
  } = wiring;
  const [wanted, choose] = widget.kept(Chosen);
  const sizes = wiring.nodes.map((column) => column.length);
  const height = rows * ROW_HEIGHT + 8 * Math.max(...sizes.slice(1));
  const middleOf = (column: number, neuron: number) =>
    (height * (neuron + 0.5)) / sizes[column]! + FIELD_OFFSET;
  const lit = showsChoice && (widget.highlight?.weight ?? widget.ask.weightChoice(wanted)?.weight.place);

  const wire = ({ place, value }: NamedWeight) => {
    const from = middleOf(place.layer, place.input - 1);
    const to = middleOf(place.layer + 1, place.neuron) + (place.input - sizes[place.layer]! / 2) * ROW_HEIGHT;
    const look = isEqual(place, lit) ? "lit" : value < 0 ? "negative" : "positive";
    return svg`<path class=${look} d="M0 ${from}C5 ${from} 5 ${to} 10 ${to}"/>`;
  };
  const entry = (weight: NamedWeight) =>
    html`<label class=${isEqual(weight.place, lit) ? "lit" : ""} @focusin=${() => choose(weight.place)}>
      <span>${weight.name}</span>${weightInput(widget, weight)}
    </label>`;
  const column = (symbols: string[], layer: number) => {
    const own = weights.filter(({ place }) => place.layer === layer);
    const isOfClasses = layer === layers.length - 1 && widget.task === "classes";
    const neuronWithWeights = (symbol: string, neuron: number) =>
      html`<div class="neuron">
        <div class="stack">${own.filter(({ place }) => place.neuron === neuron).map(entry)}</div>
        <span class="node">${isOfClasses ? swatch(widget, neuron) : nothing}${symbol}</span>
      </div>`;
    return html`<svg viewBox="0 0 10 ${height}" preserveAspectRatio="none" aria-hidden="true">
        ${own.filter(({ place }) => place.input > 0).map(wire)}
      </svg>
      <div class="column">${symbols.map(neuronWithWeights)}</div>`;
  };
  const source = (symbol: string, i: number) => html`<span class="node" title=${inputs[i]!}>${symbol}</span>`;
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${widget.words.say("plot.weights")}>
    <div class="wiring" .style=${`height:${height}px;--row:${ROW_HEIGHT}px;--offset:${FIELD_OFFSET}px`}>
      <div class="column">${sources.map(source)}</div>
      ${layers.map(column)}
    </div>
  </div>`;
}
