// The loss landscape, on which the start is dragged, the rate is slid, and the loss is read off.
import { type TemplateResult, html, nothing } from "lit-html";
import { button, note } from "../../controls/controls";
import { axisFields } from "../parts/feature-fields";
import { Settings } from "../parts/settings";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";
import { Explorer } from "./landscape-explorer";

/** Which weights the landscape is over, and what becomes of the others. */
export function landscapeAxes(widget: Widget, about: string): TemplateResult {
  const notes = widget.ask.landscapeNotes();
  const choose = (axes: [number, number]) => widget.setView({ landscape: axes, landscapeZoom: undefined });
  return html`${note(about, notes.note)}
    <details>
      <summary>${widget.words.say("landscape.axes")}</summary>
      <div class="fields">${axisFields(widget, notes.weights, widget.spec!.landscape, choose)}</div>
    </details>`;
}

export function landscapeFigure(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const explorer = widget.local(Explorer);
  const { zooming, listeners, mark } = explorer;
  const reading = widget.offers("tools") ? explorer.reading : mark;
  const moves = widget.allows("settings");
  const plot = figure(
    widget,
    { kind: "landscape", reading },
    html`<span class="row end">${zooming.zoomButtons()}</span>`,
    {
      keys: `${say("landscape.keys")} ${widget.offers("tools") ? say("zoom.keys") : ""}`,
      listeners,
      buttons: () => zooming.panButtons(),
      corner: zooming.fitButton(),
      onLayout: (layout) => (explorer.layout = layout),
    },
  );
  if (!widget.offers("tools")) return plot;
  const text = reading
    ? widget.ask.lossReading(reading.x, reading.y)
    : widget.outline.isFunction
      ? moves && say("landscape.hintFunction")
      : say(moves ? "landscape.hint" : "landscape.hintLocked");
  return html`${plot}
    <div class="row reading">
      <span class="note" role="status">${text || nothing}</span>
      ${mark && moves ? button(say("landscape.startHere"), () => explorer.startAt(mark)) : nothing}
    </div>`;
}

export function rateOnLandscape(widget: Widget): unknown {
  return new Settings(widget).rateSlider(widget.local(Explorer).heldStill);
}

export const landscape: Panel = {
  picture: landscapeFigure,
  show(widget) {
    const { say } = widget.words;
    const disabled = widget.names.models.length >= widget.outline.most.models;
    const compares = widget.allows("models") && widget.allows("settings") && !widget.spec!.handPlaced;
    return html`${landscapeFigure(widget)} ${rateOnLandscape(widget)}
    ${compares ? html`<div class="row">${button(say("model.pin"), () => widget.edit("pin"), { disabled })}</div>` : nothing}
    ${landscapeAxes(widget, say("landscape.about"))}`;
  },
};
