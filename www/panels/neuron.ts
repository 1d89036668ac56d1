// One neuron, with a slider on each weight, and the picked point's numbers on their way through it.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Flow } from "../bindings";
import { withModel, withView } from "../store/edits";
import type { Store } from "../store/store";
import { namedSwatch } from "../views/classes";
import { inputNames } from "../views/names";
import { inputSymbol, outputWeightNames } from "../views/notation";
import { numberInput } from "../views/number-field";
import { slider } from "../views/slider";
import { pointPicker } from "./point-picker";
import { keptChoices } from "./tuning";

const NOTCHES = 100;
const DIGITS = 4;

/** Each slider runs from −limit to limit. The limit is a round number, and only grows when the weight passes it. */
class Limits {
  private limits: number[] = [];
  private subject: unknown[] = [];

  constructor(private readonly store: Store) {}

  of(index: number, weight: number): number {
    const subject = [this.store.work!.identity, this.store.picked];
    if (subject.some((part, i) => part !== this.subject[i])) this.limits = [];
    this.subject = subject;
    if (Math.abs(weight) <= (this.limits[index] ?? -1)) return this.limits[index]!;
    const wanted = Math.max(1.2 * Math.abs(weight), 5);
    const power = 10 ** Math.floor(Math.log10(wanted));
    return (this.limits[index] = power * [1, 2.5, 5, 10].find((factor) => factor * power >= wanted)!);
  }
}

/** The weights that are shown become the start, so the line moves from where it is seen. */
function setWeight(store: Store, flow: Flow, index: number, weight: number, gesture?: string): void {
  const given = store.model!.startWeights;
  const isAtStart = store.spec!.handPlaced || store.view.iteration === 0;
  const weights = isAtStart && Array.isArray(given) ? given : flow.weights;
  const changed = withModel(store.doc, store.picked, {
    startWeights: weights.with(index, weight),
    ...keptChoices(store),
  });
  store.edit(store.spec!.handPlaced ? changed : withView(changed, { iteration: 0 }), gesture);
}

function signOf(value: number): string {
  return value < 0 ? "negative" : "positive";
}

function node(name: unknown, value: unknown, look = ""): TemplateResult {
  return html`<span class="cell ${look}"><i>${name}</i><b>${value}</b></span>`;
}

function inputRow(store: Store, flow: Flow, index: number): TemplateResult {
  const { say, digits } = store.words;
  const name = outputWeightNames(store)[index]!;
  const weight = flow.weights[index]!;
  const limit = store.local(Limits).of(index, weight);
  const disabled = !store.allows("settings");
  const slide = (position: number) =>
    setWeight(store, flow, index, Number(((2 * position - 1) * limit).toFixed(6)), `weight ${index}`);
  const position = (weight / limit + 1) / 2;
  const type = (typed?: number) => setWeight(store, flow, index, typed!);
  return html`<div class="synapse">
    <span title=${inputNames(store)[index - 1] ?? say("export.bias")}
      >${node(inputSymbol(store, index), digits(flow.inputs[index]!, 3))}</span
    >
    <div class="weight ${signOf(weight)}">
      <div>
        <i aria-hidden="true">×&nbsp;${name}</i
        >${numberInput(store, name, Number(weight.toPrecision(DIGITS)), type, { disabled })}
      </div>
      ${slider({ label: say("neuron.slide", { name }), text: digits(weight), notches: NOTCHES, position, slide, disabled })}
    </div>
    <span class="product ${signOf(flow.products[index]!)}">${digits(flow.products[index]!, DIGITS)}</span>
  </div>`;
}

/** The larger a product is, the thicker its line to the sum. */
function fan({ products }: Flow): TemplateResult {
  const largest = Math.max(...products.map(Math.abs)) || 1;
  const middle = products.length / 2;
  const wire = (product: number, index: number) =>
    svg`<path class=${signOf(product)} stroke-width=${(1 + (5 * Math.abs(product)) / largest).toFixed(1)} d="M0 ${index + 0.5}C.6 ${index + 0.5} .4 ${middle} 1 ${middle}"/>`;
  return html`<svg
    class="fan"
    viewBox="0 0 1 ${products.length}"
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    ${products.map(wire)}
  </svg>`;
}

/** The graph of the function from z to the output. */
function activation(store: Store): TemplateResult {
  const graphs: Record<string, string> = { threshold: "M3 15h9V5h9", sigmoid: "M3 15c11 0 7-10 18-10" };
  return html`<svg class="activation" viewBox="0 0 24 20" aria-hidden="true">
    <path d=${graphs[store.spec!.head.name] ?? "M5 16 19 4"} />
  </svg>`;
}

function neuronDiagram(store: Store): TemplateResult | typeof nothing {
  const { say, digits } = store.words;
  const row = store.pickedPoint ?? 0;
  const flow = store.result && store.core.lab.flow(store.picked, row);
  if (!flow || flow.inputs.length !== inputNames(store).length + 1) return nothing;
  const { z, output, target } = flow.term;
  const isRight = flow.answer === store.points[row]?.at(-1);
  const verdict = () =>
    html`${namedSwatch(store, flow.answer)}<span
        class=${isRight ? "passed" : "failed"}
        role="img"
        aria-label=${say(isRight ? "neuron.right" : "table.wrong")}
      ></span>`;
  return html`${pointPicker(store)}
    <div class="flow" role="group" aria-label=${say("panel.neuron")}>
      <div class="synapses">${flow.inputs.map((_, index) => inputRow(store, flow, index))}</div>
      ${fan(flow)}
      <div class="soma">
        ${node("z", digits(z, DIGITS), `sum ${signOf(z)}`)}
        <div class="axon">${activation(store)} ${node("o", digits(output, DIGITS))}</div>
      </div>
    </div>
    <p class="row verdict">
      <span class="note">${say("table.target")} <i>t</i> = ${digits(target, 7)}</span>
      ${store.task === "two" ? html`<span class="row end">${say("neuron.answers")} ${verdict()}</span>` : nothing}
    </p>`;
}

export function neuron(store: Store): unknown {
  const { say } = store.words;
  const restarts = !store.spec!.handPlaced && store.allows("settings");
  return html`${neuronDiagram(store)}
    <p class="note">
      ${say("neuron.about")} ${restarts ? say("neuron.restarts") : nothing}
      ${store.result?.scaling ? say("scaledWeights") : nothing}
    </p>`;
}
