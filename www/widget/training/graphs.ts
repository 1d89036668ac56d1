// The panels that graph a model's own functions: its loss, and its activation.
import { type TemplateResult, html, nothing } from "lit-html";
import { button } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { formulaFields } from "../parts/formula-field";
import { Settings } from "../parts/settings";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";

/** A weight's slider reaches so far to each side, or to the next multiple that holds the weight. */
const REACH = 5;
const NOTCHES_PER_UNIT = 20;

const pointLoss = (widget: Widget): unknown => figure(widget, { kind: "pointloss" });

export const loss: Panel = {
  group: "explore",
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
  const reach = REACH * Math.max(1, Math.ceil(Math.abs(weight) / REACH));
  const notches = 2 * reach * NOTCHES_PER_UNIT;
  const slide = (share: number) => {
    const value = Math.round((share - 0.5) * notches) / NOTCHES_PER_UNIT;
    widget.edit({ startWeight: { position, value } }, { gesture: `weight ${position}` });
  };
  const text = widget.words.digits(weight, 3);
  const disabled = !widget.allows("settings");
  return html`<div class="tuner">
    <span aria-hidden="true">${label} = ${text}</span>
    ${slider({ label, text, notches, position: 0.5 + weight / (2 * reach), slide, disabled })}
  </div>`;
}

function activationPicture(widget: Widget): unknown {
  return figure(widget, { kind: widget.ask.weightsToSlide().length > 0 ? "pieces" : "activation" });
}

export const activation: Panel = {
  group: "explore",
  picture: activationPicture,
  show(widget) {
    const weights = widget.ask.weightsToSlide();
    const pieces = () =>
      html`${figure(widget, { kind: "pieces" })}
        <div class="weight-sliders">${weights.map((weight) => weightSlider(widget, weight))}</div>`;
    return html`${weights.length > 0 ? pieces() : nothing} ${figure(widget, { kind: "activation" })}
      ${formulaFields(widget, "activation")}
      <fieldset ?disabled=${!widget.allows("settings")}>
        ${new Settings(widget).controls("activation")}
      </fieldset>`;
  },
};
