// Each neuron of the first layer as a picture of its weights.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { classNames } from "../views/names";
import { captioned, picture } from "../views/picture";

export function weightPictures(store: Store): TemplateResult | typeof nothing {
  const { say, digits } = store.words;
  const weights = store.core.lab.firstLayer(store.picked);
  if (!store.result || weights.length === 0) return nothing;
  // All share one scale, so that a neuron which hardly matters looks pale. A few extreme weights are cut off.
  const sizes = weights.map(Math.abs).toSorted();
  const full = sizes[Math.floor(0.995 * sizes.length)] || 1;
  const hasClassNeurons = store.result.hidden.length === 0 && store.task === "classes";
  const neuron = (_: unknown, index: number) => {
    const own = weights.subarray(index * store.features, (index + 1) * store.features);
    const name = hasClassNeurons ? classNames(store)[index]! : String(index + 1);
    const description = say("pictures.neuron", {
      name,
      low: digits(Math.min(...own), 2),
      high: digits(Math.max(...own), 2),
    });
    return captioned(picture(store, own, { full, signed: true }), name, description);
  };
  const count = weights.length / store.features;
  return html`<div class="pictures weights ${count <= 10 ? "few" : ""}">
      ${Array.from({ length: count }, neuron)}
    </div>
    <p class="note">${say("pictures.about", { full: digits(full, 2) })}</p>`;
}
