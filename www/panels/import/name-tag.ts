// The names of the rows at the place that is pointed at. They come from the file on the workbench, and never from
// the experiment, so they stay on this device.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../../store/store";
import { isInside, toPixel } from "../../views/plot-geometry";
import { PointEditor } from "../../views/point-editor";
import { Importer } from "./importer";

const MOST_NAMES = 12;
const GAP_PX = 18;
/** Nearer to the top than this, the tag hangs under its point. */
const HEADROOM_PX = 90;

export function nameTag(store: Store): TemplateResult | typeof nothing {
  if (!store.doc.data.sourceRows) return nothing;
  const importer = store.local(Importer);
  void importer.recall();
  const { layout, pointed = store.pickedPoint, dragged } = store.local(PointEditor);
  if (!layout || pointed === undefined || dragged || !importer.hasRowNames) return nothing;
  const { lab } = store.core;
  const all = importer.pointNames();
  const names = Array.from(lab.stackOf(layout, pointed), (row) => all[row]).filter(Boolean);
  const at = names.length > 0 && toPixel(layout, lab.placeOf(layout, pointed)!);
  if (!at || !isInside(at, layout)) return nothing;
  const { min, max } = layout.frame.area;
  const isAbove = at.y > HEADROOM_PX;
  // The further right the point is, the more of the tag lies to its left, so that it stays inside the plot.
  const shift = `${(-100 * (at.x - min.x)) / (max.x - min.x)}% ${isAbove ? "-100%" : 0}`;
  const place = `left:${at.x}px;top:${at.y + (isAbove ? -GAP_PX : GAP_PX)}px;translate:${shift}`;
  const listed = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), "…"] : names;
  return html`<p class="name-tag" role="status" .style=${place}>
    ${listed.map((name, i) => html`<span>${name}${i < listed.length - 1 ? "," : ""}</span> `)}
  </p>`;
}
