// The network diagram, where layers and neurons are added and removed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Activation, Extra, Model } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checklist, selectField } from "../views/controls";
import { numberInput } from "../views/number-field";
import { featureNames } from "../views/names";
import { type Plot, figure } from "../views/plot";

const EXTRAS: Record<Extra, string> = {
  "x1^2": "x₁²",
  "x2^2": "x₂²",
  "x1*x2": "x₁·x₂",
  "sin x1": "sin x₁",
  "sin x2": "sin x₂",
};
const ACTIVATIONS: Activation[] = ["tanh", "sigmoid", "relu", "softsign", "identity"];
const MOST_LAYERS = 6;
const MOST_NEURONS = 64;

export function inputNames(store: Store): string[] {
  return [...featureNames(store), ...(store.model?.extraInputs ?? []).map((extra) => EXTRAS[extra])];
}

export function hiddenSizes(store: Store): number[] {
  return store.model?.hidden ?? store.result?.hidden ?? [];
}

export function diagram(store: Store, edge?: [number, number, number]): TemplateResult {
  const { say, digits } = store.words;
  const inputs = inputNames(store);
  const hidden = store.result?.hidden ?? [];
  const tallest = Math.max(inputs.length, ...hidden);
  const plot: Plot = {
    request: { plot: "network", labels: inputs, edge },
    title: say("panel.network"),
    summary: [inputs.length, ...hidden, 1].join(" → "),
    numbers: () => [
      ["#", "w"],
      ...(store.result?.weights ?? []).slice(0, 400).map((weight, i) => [String(i + 1), digits(weight)]),
    ],
    numbersNote: store.result?.scaling && say("ownWeights"),
    height: Math.max(150, Math.min(tallest * 56, 330), tallest * (tallest > 32 ? 16 : 24)),
  };
  return figure(store, plot);
}

export function network(store: Store): unknown {
  const { say } = store.words;
  const hidden = hiddenSizes(store);
  const reshape = (changes: Partial<Model>) => store.edit(withModel(store.doc, store.picked, changes));
  const stepper = (size: number, layer: number) => {
    const resize = (neurons = 0) =>
      reshape({ hidden: neurons > 0 ? hidden.with(layer, neurons) : hidden.toSpliced(layer, 1) });
    const number = layer + 1;
    return html`<div class="stepper">
      ${button(say(size > 1 ? "network.fewer" : "network.removeLayer", { number }), () => resize(size - 1), { icon: size > 1 ? "minus" : "remove" })}
      ${numberInput(store, say("network.neurons", { number }), size, resize, { whole: true })}
      ${button(say("network.more", { number }), () => resize(size + 1), { icon: "plus", disabled: size >= MOST_NEURONS })}
    </div>`;
  };
  const extras = (Object.entries(EXTRAS) as [Extra, string][]).filter(
    ([extra]) => store.features > 1 || !extra.includes("x2"),
  );
  const editor = html`<fieldset ?disabled=${!store.allows("settings")}>
    <legend>${say("network.layers")}</legend>
    <div class="layers-editor">${hidden.map(stepper)}</div>
    <div class="row">
      ${button(say("network.addLayer"), () => reshape({ hidden: [...hidden, hidden.at(-1) ?? 2] }), { disabled: hidden.length >= MOST_LAYERS })}
      ${button(say("network.dropLayer"), () => reshape({ hidden: hidden.slice(0, -1) }), { disabled: hidden.length === 0 })}
    </div>
    <details>
      <summary>${say("network.inputs")}</summary>
      <div class="fields">
        ${selectField(
          say("setting.activation"),
          store.model?.activation ?? "tanh",
          ACTIVATIONS.map((name) => [name, say(`activation.${name}`)]),
          (activation) => reshape({ activation }),
        )}
      </div>
      ${checklist(store.model?.extraInputs ?? [], extras, (extraInputs) => reshape({ extraInputs }))}
    </details>
  </fieldset>`;
  return html`${store.shows("settings") ? editor : nothing} ${diagram(store)}
    <p class="note">${say("network.about")} ${store.result?.scaling ? say("scaledWeights") : nothing}</p>`;
}
