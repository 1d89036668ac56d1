// The network diagram, where layers and neurons are added and removed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Activation, Extra, Model, Weight } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checklist, selectField } from "../views/controls";
import { EXTRAS, inputNames } from "../views/names";
import { layerSizes, weightName } from "../views/notation";
import { numberInput } from "../views/number-field";
import { type Plot, figure } from "../views/plot";
import { schoolbookChoice } from "./schoolbook";
import { weightPictures } from "./weight-pictures";
import { ChosenWeight, fitsOnDiagram, weightDiagram, weightPicker } from "./weights";

const ACTIVATIONS: Activation[] = ["tanh", "sigmoid", "relu", "softsign", "identity"];
const MOST_LISTED = 400;

/** Whether the weights are shown by name, once the user has said so. A worksheet's are by default. */
class Look {
  named?: boolean;
}

function showsNames(store: Store): boolean {
  return store.local(Look).named ?? store.spec?.schoolbook ?? false;
}

/** Each neuron as a small map. With `showsChoice`, the chosen weight's edge is picked out. */
function maps(store: Store, showsChoice: boolean): unknown {
  if (store.outline.image) return weightPictures(store);
  const { say, digits } = store.words;
  const inputs = inputNames(store);
  const sizes = [inputs.length, ...layerSizes(store)];
  const tallest = Math.max(...sizes);
  const { layer, neuron, input } = store.local(ChosenWeight).place;
  const chosen: [number, number, number] | undefined =
    showsChoice && input > 0 ? [layer, neuron, input - 1] : undefined;
  const weights = () => ((store.core.lab.weights(store.picked) ?? []) as Weight[]).slice(0, MOST_LISTED);
  const plot: Plot = {
    subject: { kind: "network", edge: store.highlight?.edge ?? chosen },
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
  return figure(store, plot);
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

export function network(store: Store): unknown {
  const { say } = store.words;
  const { hidden, activation, extras: chosenExtras } = store.spec!.network!;
  const { most } = store.outline;
  const reshape = (changes: Partial<Model>) => store.edit(withModel(store.doc, store.picked, changes));
  const stepper = (size: number, layer: number) => {
    const resize = (neurons = 0) =>
      reshape({ hidden: neurons > 0 ? hidden.with(layer, neurons) : hidden.toSpliced(layer, 1) });
    const number = layer + 1;
    return html`<div class="stepper">
      ${button(say(size > 1 ? "network.fewer" : "network.removeLayer", { number }), () => resize(size - 1), { icon: size > 1 ? "minus" : "remove" })}
      ${numberInput(store, say("network.neurons", { number }), size, resize, { whole: true })}
      ${button(say("network.more", { number }), () => resize(size + 1), { icon: "plus", disabled: size >= most.neurons })}
    </div>`;
  };
  const extras = (Object.entries(EXTRAS) as [Extra, string][]).filter(
    ([extra]) => store.features > 1 || !extra.includes("x2"),
  );
  const editor = html`<fieldset ?disabled=${!store.allows("settings")}>
    <legend>${say("network.layers")}</legend>
    <div class="layers-editor">${hidden.map(stepper)}</div>
    <div class="row">
      ${button(say("network.addLayer"), () => reshape({ hidden: [...hidden, hidden.at(-1) ?? 2] }), { disabled: hidden.length >= most.layers })}
      ${button(say("network.dropLayer"), () => reshape({ hidden: hidden.slice(0, -1) }), { disabled: hidden.length === 0 })}
    </div>
    <details>
      <summary>${say("network.inputs")}</summary>
      <div class="fields">
        ${selectField(
          say("setting.activation"),
          activation,
          ACTIVATIONS.map((name) => [name, say(`activation.${name}`)]),
          (name) => reshape({ activation: name }),
        )}
      </div>
      ${checklist(chosenExtras, extras, (extraInputs) => reshape({ extraInputs }))} ${schoolbookChoice(store)}
    </details>
  </fieldset>`;
  return html`${store.shows("settings") ? editor : nothing} ${diagram(store)}`;
}
