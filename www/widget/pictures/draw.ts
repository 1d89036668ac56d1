// A drawing, the picture that it becomes, and what the model makes of that.
import { html, nothing } from "lit-html";
import { button } from "../../controls/controls";
import { probabilityBars } from "../parts/classes";
import { captioned, picture } from "../parts/picture";
import type { Panel } from "../state/widget";
import { Pad } from "./pad";

export const draw: Panel = {
  show(widget) {
    const { say } = widget.words;
    const pad = widget.local(Pad);
    const { probe = [] } = widget.view;
    const { answer } = widget.ask.answered(probe, 0);
    return html`<div class="drawing">
        ${pad.render()}
        <div>
          ${captioned(picture(widget, probe), say("draw.seen"), say("draw.seen"))}
          <p class="verdict" role="status">
            ${answer ? html`<span class="note">${say("draw.answer")}</span> <strong>${answer}</strong>` : nothing}
          </p>
          ${button(say("draw.clear"), () => pad.clear(), { disabled: !widget.view.probe })}
        </div>
      </div>
      <p id="pad-keys" class="note" ?hidden=${!pad.cursor}>${say("draw.keys")}</p>
      ${probabilityBars(widget, probe)}`;
  },
};
