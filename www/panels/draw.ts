// A drawing, the picture that it becomes, and what the model makes of that.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { predictionFor, probabilityBars } from "../views/classes";
import { button } from "../views/controls";
import { targetText } from "../views/names";
import { Pad } from "../views/pad";
import { captioned, picture } from "../views/picture";

export function draw(store: Store): TemplateResult {
  const { say } = store.words;
  const pad = store.local(Pad);
  const { probe } = store.view;
  const found = probe && predictionFor(store, probe);
  const seen = captioned(picture(store, probe ?? []), say("draw.seen"), say("draw.seen"));
  return html`<div class="drawing">
      ${pad.render()}
      <div>
        ${seen}
        <p class="verdict" role="status">
          ${found ? html`<span class="note">${say("draw.answer")}</span> <strong>${targetText(store, found.answer)}</strong>` : nothing}
        </p>
        ${button(say("draw.clear"), () => pad.clear(), { disabled: !probe })}
      </div>
    </div>
    <p id="pad-keys" class="note" ?hidden=${!pad.cursor}>${say("draw.keys")}</p>
    ${store.spec?.givesProbability ? probabilityBars(store, found ?? "blank") : nothing}`;
}
