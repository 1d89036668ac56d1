// The free lab's first panel: data, model, network and loss together, under a choice of simple starts.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { readyMade } from "../data/ready-made";
import { layerEditor, maps } from "../network/network";
import { classShape } from "../parts/classes";
import { Settings } from "../parts/settings";
import { figure } from "../plot/plot";
import { PointEditor } from "../stage/point-editor";
import type { Panel, Widget } from "../state/widget";
import { landscapeFigure } from "../training/landscape";

function thumbnail(widget: Widget, start: string): TemplateResult {
  const points = widget.rules.thumbnail(start);
  const place = (share: number) => Math.round(40 + 320 * share) / 10;
  const dots = points.map(([{ x, y }, own]) =>
    classShape(widget, own, place(x), 40 - place(y), points.length > 30 ? 1.5 : 2.25),
  );
  return html`<svg viewBox="0 0 40 40" aria-hidden="true">
    ${dots.length > 0 ? dots : svg`<path d="M20 12v16M12 20h16"/>`}
  </svg>`;
}

function startChoice(widget: Widget): TemplateResult {
  const shown = widget.ask.startShown();
  const choice = ([start, name]: [string, string]) => {
    const begin = () => {
      widget.edit({ start });
      widget.local(PointEditor).tool = widget.points.length === 0 ? 0 : "move";
      widget.reveal();
    };
    return html`<button
      type="button"
      aria-pressed=${start === shown}
      @click=${() => start === shown || begin()}
    >
      ${guard([start], () => thumbnail(widget, start))}${name}
    </button>`;
  };
  return html`<div class="starts" role="group" aria-label=${widget.words.say("start.all")}>
    ${widget.rules.starts(widget.words).map(choice)}
  </div>`;
}

function modelControls(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const settings = new Settings(widget);
  return html`<fieldset ?disabled=${!widget.allows("settings")}>
    <legend>${say("panel.settings")}</legend>
    <div class="pair">${settings.controls("kind", "activation")}</div>
    ${widget.outline.isFunction ? nothing : settings.rateSlider()} ${settings.slider("degree")}
    ${widget.spec!.network ? [html`<span class="note">${say("network.layers")}</span>`, layerEditor(widget)] : nothing}
  </fieldset>`;
}

export const overview: Panel<"apply"> = {
  show(widget) {
    const { spec } = widget;
    const isFree = widget.allows("points") && widget.allows("settings") && widget.allows("models");
    return html`${isFree ? startChoice(widget) : nothing}
      <div class="overview">
        <div class="controls">
          ${widget.shows("points") ? readyMade(widget, widget.words.say("panel.data")) : nothing}
          ${spec && widget.shows("settings") ? modelControls(widget) : nothing}
        </div>
        <div class="results">
          ${spec?.network ? maps(widget, false) : spec && !widget.outline.isFunction ? landscapeFigure(widget) : nothing}
          ${widget.result ? figure(widget, { kind: "loss" }) : nothing}
        </div>
      </div>`;
  },
};
