// What is drawn on the data plot, and how much of the plane it shows.
import { html } from "lit-html";
import type { Store } from "../store/store";
import { button, checklist } from "../views/controls";
import { boundsOf } from "../views/plot-geometry";
import { PointEditor } from "../views/point-editor";

export function layers(store: Store): unknown {
  const { say } = store.words;
  const { overlays, overlaysOnOffer, showsFeatures } = store.outline;
  const others = overlays.filter((layer) => !overlaysOnOffer.includes(layer));
  const zoomOut = () => {
    const { layout } = store.local(PointEditor);
    if (!layout) return;
    const [left, right, bottom, top] = boundsOf(layout);
    const dx = (right - left) / 2;
    const dy = (top - bottom) / 2;
    store.setView({ bounds: [left - dx, right + dx, bottom - dy, top + dy] });
  };
  return html`${checklist(
      overlays,
      overlaysOnOffer.map((layer) => [layer, say(`layer.${layer}`)]),
      (ticked) => store.setView({ layers: [...ticked, ...others] }),
    )}
    <p class="note">${say("layer.about", { count: store.core.mostCaptions() })}</p>
    <div class="row">
      ${button(say("zoom.out"), zoomOut, { disabled: !showsFeatures })}
      ${button(say("zoom.fit"), () => store.setView({ bounds: undefined }), { disabled: !store.view.bounds })}
    </div>`;
}
