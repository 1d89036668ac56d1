// The panels that graph a model's own functions: its loss, and its activation.
import { type TemplateResult, html, nothing } from "lit-html";
import { button } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { tuned } from "../parts/dial";
import { formulaFields } from "../parts/formula-field";
import { Settings } from "../parts/settings";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";

const pointLoss = (widget: Widget): unknown => figure(widget, { kind: "pointloss" });

export const loss: Panel = {
  picture: pointLoss,
  show(widget) {
    const fields = formulaFields(widget, "loss");
    const own = () => new Settings(widget).set("kind", "custom");
    const offers = fields.length === 0 && widget.allows("settings");
    return html`${pointLoss(widget)} ${fields}
    ${offers ? html`<div class="row">${button(widget.words.say("formula.typeOwn"), own)}</div>` : nothing}`;
  },
};

function weightSlider(widget: Widget, [position, label, weight]: [number, string, number]): TemplateResult {
  const set = (value: number) =>
    widget.edit({ startWeight: { position, value } }, { gesture: `weight ${position}` });
  const track = tuned(widget, [label, label], (around) => widget.rules.weightDial(weight, around), set)!;
  return html`<div class="tuner">
    <span aria-hidden="true">${label} = ${track.text}</span>${slider(track)}
  </div>`;
}

export function weightSliders(widget: Widget): TemplateResult {
  return html`<div class="weight-sliders">
    ${widget.ask.weightsToSlide().map((own) => weightSlider(widget, own))}
  </div>`;
}

function activationPicture(widget: Widget): unknown {
  return figure(widget, { kind: widget.ask.weightsToSlide().length > 0 ? "pieces" : "activation" });
}

export const activation: Panel = {
  picture: activationPicture,
  show(widget) {
    const hasPieces = widget.ask.weightsToSlide().length > 0;
    return html`${hasPieces ? [figure(widget, { kind: "pieces" }), weightSliders(widget)] : nothing}
      ${figure(widget, { kind: "activation" })} ${formulaFields(widget, "activation")}
      <fieldset ?disabled=${!widget.allows("settings")}>
        ${new Settings(widget).controls("activation")}
      </fieldset>
      ${widget.outline.panels.includes("sigmoid") ? figure(widget, { kind: "sigmoid" }) : nothing}`;
  },
};
