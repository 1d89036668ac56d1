// The free lab's first panel: the choice of data, the network as it is built, and its loss.
import { html, nothing } from "lit-html";
import { dataChoice } from "../data/ready-made";
import { editableMaps } from "../network/network";
import { Settings } from "../parts/settings";
import { figure } from "../plot/plot";
import type { Panel } from "../state/widget";
import { landscapeFigure } from "../training/landscape";

export const overview: Panel<"apply"> = {
  show(widget) {
    const { spec, outline } = widget;
    const settings = new Settings(widget);
    const controls = html`<fieldset ?disabled=${!widget.allows("settings")}>
      ${settings.controls("kind", "activation")}
      ${outline.isFunction ? nothing : settings.slider("learningRate")} ${settings.slider("degree")}
    </fieldset>`;
    return html`${widget.shows("points") ? dataChoice(widget) : nothing}
      <div class="centrepiece">
        ${spec?.network ? editableMaps(widget) : spec && !outline.isFunction ? landscapeFigure(widget) : nothing}
      </div>
      <div class="overview">
        ${spec && widget.shows("settings") ? controls : nothing}
        ${widget.result ? figure(widget, { kind: "loss" }) : nothing}
      </div>`;
  },
};
