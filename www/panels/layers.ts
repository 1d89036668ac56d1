// What is drawn on the data plot, and how much of the plane it shows.
import { html } from "lit-html";
import type { Layer } from "../bindings";
import type { Store } from "../store/store";
import { button, checklist } from "../views/controls";
import { boundsOf } from "../views/plot-geometry";
import { PointEditor } from "../views/point-editor";

const LAYERS: Layer[] = ["targets", "contributions", "outputs", "distances", "probability", "neighbourhoods"];
const USUAL: Layer[] = ["probability", "neighbourhoods"];

export function layers(store: Store): unknown {
  const { say } = store.words;
  const zoomOut = () => {
    const { layout } = store.local(PointEditor);
    if (!layout) return;
    const [left, right, bottom, top] = boundsOf(layout);
    const dx = (right - left) / 2;
    const dy = (top - bottom) / 2;
    store.setView({ bounds: [left - dx, right + dx, bottom - dy, top + dy] });
  };
  return html`${checklist(
      store.view.layers ?? USUAL,
      LAYERS.map((layer) => [layer, say(`layer.${layer}`)]),
      (ticked) => store.setView({ layers: ticked }),
    )}
    <p class="note">${say("layer.about")}</p>
    <div class="row">
      ${button(say("zoom.out"), zoomOut)}
      ${button(say("zoom.fit"), () => store.setView({ bounds: undefined }), { disabled: !store.view.bounds })}
    </div>`;
}
