// The names of the rows at the place that is pointed at. They come from the file on the workbench, and never from
// the experiment, so they stay on this device.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Widget } from "../state/widget";
import { isInside } from "../plot/pixels";
import { PointEditor } from "../stage/point-editor";
import { Importer } from "./importer";

const MOST_NAMES = 12;
const GAP_PX = 18;
/** Nearer to the top than this, the tag hangs under its point. */
const HEADROOM_PX = 90;

export function nameTag(widget: Widget<"doc">): TemplateResult | typeof nothing {
  if (!widget.doc.data.sourceRows) return nothing;
  const importer = widget.local(Importer);
  void importer.recall();
  const { layout, pointed = widget.pickedPoint, dragged } = widget.local(PointEditor);
  if (!layout || pointed === undefined || dragged || !importer.hasRowNames) return nothing;
  const all = importer.pointNames();
  const names = (widget.ask.stackOf(layout, pointed) ?? []).flatMap((row) => all[row] || []);
  const centre = names.length > 0 && widget.ask.placeOf(layout, pointed);
  const at = centre && widget.ask.pixelOf(layout, centre.x, centre.y);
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
