// Picking the point that a panel's numbers are about.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Picked, View } from "../../bindings";
import { button } from "../../controls/controls";
import { isEqual } from "../state/compare";
import type { Widget } from "../state/widget";

/** Changes made by hand belong to the picture that they were made on. */
export function picking({ row, test }: Picked): View {
  return { point: test ? undefined : row, testPoint: test ? row : undefined, retouched: undefined };
}

export function pickPoint(widget: Widget, row: number, test = false): void {
  if (!isEqual(widget.outline.pickedPoint, { row, test })) widget.setView(picking({ row, test }));
}

/** Previous and next. Until a point is picked, the panels show the first. */
export function pointPicker(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const row = widget.pickedPoint ?? 0;
  const count = widget.points.length;
  const step = (by: number) => () => count > 0 && pickPoint(widget, (row + by + count) % count);
  return html`<div class="row quiet">
    ${button(say("point.previous"), step(-1), { icon: "back" })}
    <strong>${say("point.number", { number: row + 1 })}</strong>
    ${button(say("point.next"), step(1), { icon: "forward" })}
    ${widget.outline.image ? nothing : html`<span class="note">${say("point.pickHint")}</span>`}
  </div>`;
}

/** The point's number, at the start of its row in a table. */
export function pointButton(widget: Widget, row: number): TemplateResult {
  const label = widget.words.say("point.number", { number: row + 1 });
  return html`<button type="button" aria-label=${label} @click=${() => pickPoint(widget, row)}>
    ${row + 1}
  </button>`;
}
