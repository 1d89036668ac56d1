// What is drawn on the data plot, and how much of the plane it shows.
import { html } from "lit-html";
import type { Panel } from "../state/widget";
import { button, checklist, note } from "../../controls/controls";

export const layers: Panel = {
  show(widget) {
    const { say } = widget.words;
    const { overlays, overlaysOnOffer } = widget.outline;
    const others = overlays.filter((layer) => !overlaysOnOffer.includes(layer));
    const { bounds, zoom } = widget.view;
    return html`${checklist(
        overlays,
        overlaysOnOffer.map((layer) => [layer, say(`layer.${layer}`)]),
        (ticked) => widget.setView({ layers: [...ticked, ...others] }),
      )}
      ${note(say("layer.about", { count: widget.rules.mostCaptions() }))}
      <div class="row">
        ${button(say("zoom.fit"), () => widget.setView({ bounds: undefined, zoom: undefined }), { disabled: !bounds && !zoom })}
      </div>`;
  },
};
