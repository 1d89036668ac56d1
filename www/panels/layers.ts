// What is drawn on the data plot, and how much of the plane it shows.
import { html } from "lit-html";
import type { Store } from "../store/store";
import { button, checklist } from "../views/controls";

export function layers(store: Store): unknown {
  const { say } = store.words;
  const { overlays, overlaysOnOffer } = store.outline;
  const others = overlays.filter((layer) => !overlaysOnOffer.includes(layer));
  const { bounds, zoom } = store.view;
  return html`${checklist(
      overlays,
      overlaysOnOffer.map((layer) => [layer, say(`layer.${layer}`)]),
      (ticked) => store.setView({ layers: [...ticked, ...others] }),
    )}
    <p class="note">${say("layer.about", { count: store.core.mostCaptions() })}</p>
    <div class="row">
      ${button(say("zoom.fit"), () => store.setView({ bounds: undefined, zoom: undefined }), { disabled: !bounds && !zoom })}
    </div>`;
}
