// The network diagram, where layers and neurons are added and removed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Part } from "../../bindings";
import { button, checklist, note, segments } from "../../controls/controls";
import { numberInput } from "../parts/number-field";
import { Settings } from "../parts/settings";
import { weightPictures } from "../pictures/weight-pictures";
import { DiagramPointer } from "../plot/diagram-pointer";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";
import { Chosen, weightDiagram, weightPicker } from "./weights";

/** Whether the diagram shows weights by name, or maps. By default, a network set up as in schoolbooks has names. */
class Look {
  named?: boolean;
}

function showsNames(widget: Widget): boolean {
  return widget.local(Look).named ?? widget.spec!.schoolbook;
}

/** Each neuron as a small map. With `showsChoice`, the chosen weight's edge is picked out. */
function maps(widget: Widget, showsChoice: boolean): unknown {
  if (widget.outline.image) return weightPictures(widget);
  const { part: pointed, listeners } = widget.local(DiagramPointer);
  const chosen =
    widget.highlight?.weight ?? (showsChoice && widget.ask.weightChoice(widget.local(Chosen))?.weight.place);
  const part: Part | undefined = pointed ?? (chosen ? { is: "weight", ...chosen } : undefined);
  const handling = { keys: widget.words.say("network.keys"), listeners: [listeners] };
  return html`${figure(widget, { kind: "network", part }, nothing, handling)}<span
      class="unseen"
      role="status"
      >${pointed && widget.ask.partName(pointed)}</span
    >`;
}

/** The diagram that goes with the arithmetic, and the way to choose a weight in it. */
export function diagramWithChoice(widget: Widget): TemplateResult {
  const named = showsNames(widget) && weightDiagram(widget, true);
  return html`${named || maps(widget, true)} ${weightPicker(widget, false)}
  ${note(named && widget.allows("settings") && widget.words.say("network.typing"))}`;
}

/** The maps, with each hidden layer's buttons under its column. */
export function editableMaps(widget: Widget): unknown {
  const isEditable = widget.shows("settings") && (widget.controls?.includes("hidden") ?? true);
  const { margins } = widget.ask.caption({ kind: "network" });
  return [
    maps(widget, false),
    isEditable ? layerEditor(widget, widget.outline.image ? undefined : margins) : nothing,
  ];
}

function diagram(widget: Widget): unknown {
  if (widget.outline.image) return editableMaps(widget);
  const { say } = widget.words;
  const named = showsNames(widget);
  const [, change] = widget.kept(Look);
  const looks = segments([say("network.maps"), say("plot.weights")], named, (own) => change({ named: own }));
  const byName = () => [
    weightDiagram(widget, false) ?? [maps(widget, true), weightPicker(widget, true)],
    widget.shows("settings") ? layerEditor(widget) : nothing,
  ];
  return html`<div class="row">${looks}</div>
    ${named ? byName() : editableMaps(widget)}
    ${note(say(named ? "network.notation" : "network.about"), named && widget.allows("settings") && say("network.typing"), widget.spec!.scale && say("scaledWeights"))}`;
}

/** How many layers there are, and how many neurons each has. `margins` are those of a diagram above it. */
export function layerEditor(widget: Widget, margins?: [number, number]): TemplateResult {
  const { say } = widget.words;
  const { hidden } = widget.spec!.network!;
  const { most } = widget.outline;
  const hasTools = widget.offers("tools");
  const reshape = (value: number[]) => widget.edit({ set: { key: "hidden", value } });
  const stepper = (size: number, layer: number) => {
    const resize = (neurons = 0) =>
      reshape(neurons > 0 ? hidden.with(layer, neurons) : hidden.toSpliced(layer, 1));
    const number = layer + 1;
    return html`<div class="stepper">
      ${button(say(size > 1 ? "network.fewer" : "network.removeLayer", { number }), () => resize(size - 1), { icon: size > 1 ? "minus" : "remove" })}
      ${hasTools ? numberInput(widget, say("network.neurons", { number }), size, resize, { whole: true }) : html`<b>${size}</b>`}
      ${button(say("network.more", { number }), () => resize(size + 1), { icon: "plus", disabled: size >= most.neurons })}
    </div>`;
  };
  const place = margins && `--left:${margins[0]}px;--right:${margins[1]}px;--layers:${hidden.length}`;
  return html`<fieldset
    class="layers ${place ? "aligned" : ""}"
    aria-label=${say("network.layers")}
    ?disabled=${!widget.allows("settings")}
  >
    <div class="layers-editor" .style=${place ?? ""}>
      ${hidden.map((size, layer) => html`<div>${stepper(size, layer)}</div>`)}
    </div>
    <div class="row">
      ${button(say("network.addLayer"), () => reshape([...hidden, hidden.at(-1) ?? 2]), { disabled: hidden.length >= most.layers })}
      ${hasTools ? button(say("network.dropLayer"), () => reshape(hidden.slice(0, -1)), { disabled: hidden.length === 0 }) : nothing}
    </div>
  </fieldset>`;
}

export function extraInputs(widget: Widget): TemplateResult {
  const set = (value: string[]) => widget.edit({ set: { key: "extraInputs", value } });
  const list = checklist(widget.spec!.network!.extras, widget.names.extras, set);
  return html`<fieldset class="extras">
    <legend class="note">${widget.words.say("setting.extraInputs")}</legend>
    ${list}
  </fieldset>`;
}

export const network: Panel = {
  picture: editableMaps,
  show(widget) {
    const { say } = widget.words;
    const settings = new Settings(widget);
    const editor = html`<fieldset ?disabled=${!widget.allows("settings")}>
      <details>
        <summary>${say("network.inputs")}</summary>
        <div class="fields">${settings.controls("activation")}</div>
        ${extraInputs(widget)} ${settings.schoolbook()}
      </details>
    </fieldset>`;
    return html`${diagram(widget)} ${widget.shows("settings") ? editor : nothing}`;
  },
};
