// The network diagram, where layers and neurons are added and removed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Activation, Extra, Model, Part } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checklist, selectField } from "../views/controls";
import { DiagramPointer } from "../views/diagram-pointer";
import { EXTRAS, inputNames } from "../views/names";
import { columnSizes, weightName } from "../views/notation";
import { numberInput } from "../views/number-field";
import { type Plot, figure } from "../views/plot";
import { schoolbookChoice } from "./schoolbook";
import { weightPictures } from "./weight-pictures";
import { ChosenWeight, fitsOnDiagram, weightDiagram, weightPicker } from "./weights";

const ACTIVATIONS: Activation[] = ["tanh", "sigmoid", "relu", "softsign", "identity"];
const MOST_LISTED = 400;

/** Whether the diagram shows weights by name, or maps. By default, a network set up as in schoolbooks has names. */
class Look {
  named?: boolean;
}

function showsNames(store: Store): boolean {
  return store.local(Look).named ?? store.spec?.schoolbook ?? false;
}

/** Each neuron as a small map. With `showsChoice`, the chosen weight's edge is picked out. */
export function maps(store: Store, showsChoice: boolean): unknown {
  if (store.outline.image) return weightPictures(store);
  const { say, digits } = store.words;
  const inputs = inputNames(store);
  const sizes = columnSizes(store);
  const tallest = Math.max(...sizes);
  const pointer = store.local(DiagramPointer);
  const [layer, neuron, input] = store.highlight?.edge ?? [];
  const lit = input === undefined ? undefined : { layer: layer!, neuron: neuron!, input: input + 1 };
  const chosen = lit ?? (showsChoice ? store.local(ChosenWeight).place : undefined);
  const part: Part | undefined = pointer.part ?? (chosen && { is: "weight", ...chosen });
  const weights = () => (store.core.lab.weights(store.picked) ?? []).slice(0, MOST_LISTED);
  const plot: Plot = {
    subject: { kind: "network", part, caption: pointer.caption },
    handling: { keys: say("network.keys"), listeners: pointer.listeners },
    labels: inputs,
    title: say("panel.network"),
    summary: sizes.join(" → "),
    numbers: () => [
      [say("export.name"), "w"],
      ...weights().map((weight) => [weightName(store, weight), digits(weight.own)]),
    ],
    numbersNote: store.result?.scaling && say("ownWeights"),
    height: Math.max(150, Math.min(tallest * 56, 330), tallest * (tallest > 32 ? 16 : 24)),
  };
  return html`${figure(store, plot)}<span class="unseen" role="status">${pointer.caption}</span>`;
}

/** The diagram that goes with the arithmetic, and the way to choose a weight in it. */
export function diagramWithChoice(store: Store): TemplateResult {
  const named = showsNames(store) && fitsOnDiagram(store);
  return html`${named ? weightDiagram(store, true) : maps(store, true)} ${weightPicker(store, false)}
  ${named && store.allows("settings") ? html`<p class="note">${store.words.say("network.typing")}</p>` : nothing}`;
}

function diagram(store: Store): unknown {
  if (store.outline.image) return weightPictures(store);
  const { say } = store.words;
  const named = showsNames(store);
  const look = (label: string, own: boolean) => {
    const choose = () => {
      store.local(Look).named = own;
      store.update();
    };
    return button(label, choose, { pressed: named === own });
  };
  const byName = () =>
    fitsOnDiagram(store) ? weightDiagram(store, false) : [maps(store, true), weightPicker(store, true)];
  return html`<div class="row">
      <div class="segments">${look(say("network.maps"), false)}${look(say("plot.weights"), true)}</div>
    </div>
    ${named ? byName() : maps(store, false)}
    <p class="note">
      ${named ? say("network.notation") : say("network.about")}
      ${named && store.allows("settings") ? say("network.typing") : nothing}
      ${store.result?.scaling ? say("scaledWeights") : nothing}
    </p>`;
}

function reshape(store: Store, changes: Partial<Model>): void {
  store.edit(withModel(store.doc, store.picked, changes));
}

export function activationChoice(store: Store): TemplateResult {
  const { say } = store.words;
  const options = ACTIVATIONS.map((name): [Activation, string] => [name, say(`activation.${name}`)]);
  return selectField(say("setting.activation"), store.spec!.network!.activation, options, (activation) =>
    reshape(store, { activation }),
  );
}

/** How many layers there are, and how many neurons each has. */
export function layerEditor(store: Store): TemplateResult {
  const { say } = store.words;
  const { hidden } = store.spec!.network!;
  const { most } = store.outline;
  const stepper = (size: number, layer: number) => {
    const resize = (neurons = 0) =>
      reshape(store, { hidden: neurons > 0 ? hidden.with(layer, neurons) : hidden.toSpliced(layer, 1) });
    const number = layer + 1;
    return html`<div class="stepper">
      ${button(say(size > 1 ? "network.fewer" : "network.removeLayer", { number }), () => resize(size - 1), { icon: size > 1 ? "minus" : "remove" })}
      ${numberInput(store, say("network.neurons", { number }), size, resize, { whole: true })}
      ${button(say("network.more", { number }), () => resize(size + 1), { icon: "plus", disabled: size >= most.neurons })}
    </div>`;
  };
  return html`<div class="layers-editor">${hidden.map(stepper)}</div>
    <div class="row">
      ${button(say("network.addLayer"), () => reshape(store, { hidden: [...hidden, hidden.at(-1) ?? 2] }), { disabled: hidden.length >= most.layers })}
      ${button(say("network.dropLayer"), () => reshape(store, { hidden: hidden.slice(0, -1) }), { disabled: hidden.length === 0 })}
    </div>`;
}

export function network(store: Store): unknown {
  const { say } = store.words;
  const extras = (Object.entries(EXTRAS) as [Extra, string][]).filter(
    ([extra]) => store.features > 1 || !extra.includes("x2"),
  );
  const editor = html`<fieldset ?disabled=${!store.allows("settings")}>
    <legend>${say("network.layers")}</legend>
    ${layerEditor(store)}
    <details>
      <summary>${say("network.inputs")}</summary>
      <div class="fields">${activationChoice(store)}</div>
      ${checklist(store.spec!.network!.extras, extras, (extraInputs) => reshape(store, { extraInputs }))}
      ${schoolbookChoice(store)}
    </details>
  </fieldset>`;
  return html`${store.shows("settings") ? editor : nothing} ${diagram(store)}`;
}
