// The main plot, and what goes with it when the data has more than two features.
import { type TemplateResult, html, nothing } from "lit-html";
import { button, note } from "../../controls/controls";
import { legendKey, namedSwatch } from "../parts/classes";
import { axisFields, featureFields } from "../parts/feature-fields";
import { DiagramPointer } from "../plot/diagram-pointer";
import { figure, menuButton, plotOf, surface, underPlot } from "../plot/plot";
import type { Widget } from "../state/widget";
import { PointEditor } from "./point-editor";

function keysText(widget: Widget): string {
  const { say } = widget.words;
  const edits = widget.allows("points") && widget.outline.showsFeatures;
  const own = edits
    ? say(widget.task === "number" ? "plot.keysNumber" : "plot.keys")
    : say("plot.keysLocked");
  const ring = edits && widget.view.mark && say("plot.keysMark");
  return [own, ring, widget.offers("tools") && say("zoom.keys")].filter(Boolean).join(" ");
}

/** `overlay` lies on top of it. */
export function dataPlot(widget: Widget, overlay: unknown): TemplateResult {
  const editor = widget.local(PointEditor);
  const pointer = widget.local(DiagramPointer);
  const { part } = pointer;
  const neuron: [number, number] | undefined = part?.is === "neuron" ? [part.column, part.row] : undefined;
  const leaveNeuron = button(widget.words.say("network.wholeModel"), () => pointer.keep(undefined), {
    icon: "close",
  });
  const plot = plotOf(
    widget,
    { kind: "data", drag: editor.dragged, neuron },
    {
      keys: keysText(widget),
      listeners: editor.listeners,
      buttons: () => editor.zooming.panButtons(),
      corner: [editor.zooming.fitButton(), neuron ? leaveNeuron : nothing],
      onLayout(layout) {
        const heldBefore = String(editor.layout?.plane?.held);
        editor.layout = layout;
        if (widget.outline.features > 2 && String(layout.plane?.held) !== heldBefore) widget.update();
      },
    },
  );
  return html`<div class="stage" ?inert=${widget.concealed}>
      ${surface(widget, plot)} ${overlay} ${menuButton(widget, plot)}
    </div>
    ${underPlot(widget, plot)}`;
}

export function classLegend(widget: Widget<"doc">): TemplateResult | typeof nothing {
  const { names } = widget.doc.data;
  const { image, classes } = widget.outline;
  if (image || (names?.positive === undefined && widget.task !== "classes")) return nothing;
  const keys = classes.map((_, index) => (widget.controls ? namedSwatch : legendKey)(widget, index));
  return html`<p class="row note legend">${names?.target ? `${names.target}:` : nothing}${keys}</p>`;
}

/** Class names, credit, and for many features the choice of axes. */
export function aboutData(widget: Widget<"doc">): unknown {
  const { credit } = widget.doc.data;
  const { image, features, showsFeatures } = widget.outline;
  if (image) return note(credit);
  return html`${classLegend(widget)}
  ${note(widget.task === "number" && features === 2 && widget.words.say("plot.heat", { name: widget.names.target }))}
  ${features > 2 && showsFeatures ? manyFeatures(widget) : nothing} ${note(credit)}`;
}

function manyFeatures(widget: Widget): TemplateResult {
  const { summary, fields, point } = widget.ask.slice(widget.local(PointEditor).layout?.plane?.held ?? []);
  const setAxes = (axes: [number, number]) =>
    widget.setView({ axes, bounds: undefined, zoom: undefined, mark: undefined });
  // The slice goes through a picked or predicted point, so those give way.
  const setSlice = (slice?: number[]) => widget.setView({ slice, point: undefined, probe: undefined });
  return html`<div class="fields">
      ${axisFields(widget, widget.names.features, widget.outline.axes, setAxes)}
    </div>
    <details class="slice">
      <summary class="note">${summary}</summary>
      <div class="fields">${featureFields(widget, fields, point, setSlice)}</div>
      ${widget.view.slice ? html`<div class="row">${button(widget.words.say("axes.middle"), () => setSlice(undefined))}</div>` : nothing}
    </details>`;
}

/** With more than two features the plot is only a slice, and this shows the whole model's verdicts. */
export function scoreStrip(widget: Widget): TemplateResult | typeof nothing {
  if (widget.outline.features <= 2 || widget.outline.image || !widget.result) return nothing;
  return figure(widget, { kind: widget.task === "number" ? "residuals" : "strip" });
}
