// One neuron, with a slider on each weight, and the picked point's numbers on their way through it.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Flow, Synapses } from "../../bindings";
import { note, sign } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { namedSwatch } from "../parts/classes";
import { tuned } from "../parts/dial";
import { numberInput } from "../parts/number-field";
import { pointPicker } from "../parts/point-picker";
import type { Panel, Widget } from "../state/widget";

const DIGITS = 4;

function signOf(value: number): string {
  return value < 0 ? "negative" : "positive";
}

function node(name: unknown, value: unknown, look = ""): TemplateResult {
  return html`<span class="cell ${look}"><i>${name}</i><b>${value}</b></span>`;
}

function inputRow(widget: Widget, { flow, names }: Synapses, index: number): TemplateResult {
  const { say, digits } = widget.words;
  const [symbol, input, name] = names[index]!;
  const weight = flow.weights[index]!;
  const disabled = !widget.allows("settings");
  const set = (value?: number, gesture?: string) =>
    widget.edit({ shownWeight: { position: index, value: value! } }, { gesture });
  const dial = (around?: number) => widget.rules.weightDial(weight, around);
  const track = tuned(widget, [name, say("neuron.slide", { name })], dial, (to) =>
    set(to, `weight ${index}`),
  );
  return html`<div class="synapse">
    <span title=${input}>${node(symbol, digits(flow.inputs[index]!, 3))}</span>
    <div class="weight ${signOf(weight)}">
      <div>
        <i aria-hidden="true">×&nbsp;${name}</i
        >${numberInput(widget, name, Number(weight.toPrecision(DIGITS)), set, { disabled })}
      </div>
      ${slider(track!)}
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
function activation(widget: Widget): TemplateResult {
  const graphs: Record<string, string> = { threshold: "M3 15h9V5h9", sigmoid: "M3 15c11 0 7-10 18-10" };
  return html`<svg class="activation" viewBox="0 0 24 20" aria-hidden="true">
    <path d=${graphs[widget.spec!.head.name] ?? "M5 16 19 4"} />
  </svg>`;
}

function neuronDiagram(widget: Widget): TemplateResult | typeof nothing {
  const { say, digits } = widget.words;
  const synapses = widget.ask.synapses();
  if (!synapses) return nothing;
  const { flow, isRight } = synapses;
  const { z, output, target } = flow.term;
  const verdict = () => [
    namedSwatch(widget, widget.outline.classes.indexOf(flow.answer)),
    sign(isRight, say(isRight ? "neuron.right" : "table.wrong")),
  ];
  return html`${pointPicker(widget)}
    <div class="flow" role="group" aria-label=${say("panel.neuron")}>
      <div class="synapses">${flow.inputs.map((_, index) => inputRow(widget, synapses, index))}</div>
      ${fan(flow)}
      <div class="soma">
        ${node("z", digits(z, DIGITS), `sum ${signOf(z)}`)}
        <div class="axon">${activation(widget)} ${node("o", digits(output, DIGITS))}</div>
      </div>
    </div>
    <p class="row verdict">
      <span class="note">${say("table.target")} <i>t</i> = ${digits(target, 7)}</span>
      ${widget.task === "two" ? html`<span class="row end">${say("neuron.answers")} ${verdict()}</span>` : nothing}
    </p>`;
}

export const neuron: Panel = {
  picture: neuronDiagram,
  show(widget) {
    const { say } = widget.words;
    const { handPlaced, scale } = widget.spec!;
    const restarts = !handPlaced && widget.allows("settings");
    return [
      neuronDiagram(widget),
      note(say("neuron.about"), restarts && say("neuron.restarts"), scale && say("scaledWeights")),
    ];
  },
};
