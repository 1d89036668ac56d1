// Buttons that pick the point which a panel's numbers are about.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { pickPoint } from "../views/picture";

/** Previous and next. Until a point is picked, the panels show the first. */
export function pointPicker(store: Store): TemplateResult {
  const { say } = store.words;
  const row = store.pickedPoint ?? 0;
  const count = store.points.length;
  const step = (by: number) => () => count > 0 && pickPoint(store, (row + by + count) % count, false);
  return html`<div class="row quiet">
    ${button(say("point.previous"), step(-1), { icon: "back" })}
    <strong>${say("point.number", { number: row + 1 })}</strong>
    ${button(say("point.next"), step(1), { icon: "forward" })}
    ${store.outline.image ? nothing : html`<span class="note">${say("point.pickHint")}</span>`}
  </div>`;
}

/** The point's number, at the start of its row in a table. */
export function pointButton(store: Store, row: number): TemplateResult {
  return html`<button
    type="button"
    aria-label=${store.words.say("point.number", { number: row + 1 })}
    @click=${() => pickPoint(store, row, false)}
  >
    ${row + 1}
  </button>`;
}
