// Each neuron of the first layer as a picture of its weights.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Panel, Widget } from "../state/widget";
import { captioned, picture } from "../parts/picture";

export function weightPictures(widget: Widget): TemplateResult | typeof nothing {
  const { say, digits } = widget.words;
  const weights = widget.ask.firstLayer(widget.outline.picked);
  if (!widget.result || weights.length === 0) return nothing;
  // All share one scale, so that a neuron which hardly matters looks pale. A few extreme weights are cut off.
  const sizes = weights.map(Math.abs).toSorted();
  const full = sizes[Math.floor(0.995 * sizes.length)] || 1;
  const hasClassNeurons = widget.result.hidden.length === 0 && widget.task === "classes";
  const neuron = (_: unknown, index: number) => {
    const own = weights.subarray(index * widget.outline.features, (index + 1) * widget.outline.features);
    const name = hasClassNeurons ? widget.names.classes[index]! : String(index + 1);
    const description = say("pictures.neuron", {
      name,
      low: digits(Math.min(...own), 2),
      high: digits(Math.max(...own), 2),
    });
    return captioned(picture(widget, own, { full, signed: true }), name, description);
  };
  const count = weights.length / widget.outline.features;
  return html`<div class="pictures weights ${count <= 10 ? "few" : ""}">
      ${Array.from({ length: count }, neuron)}
    </div>
    <p class="note">${say("pictures.about", { full: digits(full, 2) })}</p>`;
}

export const pictures: Panel = { group: "explore", show: weightPictures };
