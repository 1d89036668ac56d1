// One point's neighbourhood on its way through the network.
import { html, nothing } from "lit-html";
import { fold, tableOf } from "../../controls/controls";
import { pointPicker } from "../parts/point-picker";
import { formula } from "../parts/worked";
import { figure } from "../plot/plot";
import type { Panel } from "../state/widget";

export const follow: Panel = {
  picture: (widget) => figure(widget, { kind: widget.ask.following()?.hasImage ? "image" : "intervals" }),
  show(widget) {
    const found = widget.ask.following();
    if (!found) return nothing;
    const title = widget.words.say("follow.neurons");
    return html`${pointPicker(widget)}
      <div class="figure" aria-busy=${found.isOutdated}>
        ${formula(found.line)} ${figure(widget, { kind: "intervals" })}
        ${found.hasImage ? figure(widget, { kind: "image" }) : nothing}
        ${fold(title, tableOf(title, found.neurons), found.neurons.rows.length <= 8)}
      </div>`;
  },
};
