// Each neuron of the first layer as a picture of its weights.
import { type TemplateResult, html, nothing } from "lit-html";
import { note } from "../../controls/controls";
import type { Panel, Widget } from "../state/widget";
import { captioned, picture } from "../parts/picture";

export function weightPictures(widget: Widget): TemplateResult | typeof nothing {
  const { neurons, full = 1 } = widget.ask.weightPictures() ?? {};
  if (!neurons) return nothing;
  return html`<div class="pictures weights ${neurons.length <= 10 ? "few" : ""}">
      ${neurons.map(([name, about, weights]) => captioned(picture(widget, weights, { full, signed: true }), name, about))}
    </div>
    ${note(widget.words.say("pictures.about", { full: widget.words.digits(full, 2) }))}`;
}

export const pictures: Panel = { show: weightPictures };
