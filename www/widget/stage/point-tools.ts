// The tools under the plot, and the picked point's own controls.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Widget } from "../state/widget";
import type { Store } from "../state/store";
import { classShape, probabilityBars } from "../parts/classes";
import { button, note, optionsOf, select } from "../../controls/controls";
import { fullScreenButton } from "./full-screen-button";
import { numberInput } from "../parts/number-field";
import { PointEditor } from "./point-editor";

/** With more classes than this, one button adds whichever is chosen from a list. */
const MOST_BUTTONS = 4;
/** Only the likeliest classes get a bar under the plot. The Predict panel shows them all. */
const MOST_BARS = 5;

function toolbar(widget: Widget, editor: PointEditor, disabled: boolean): TemplateResult {
  const { say } = widget.words;
  const names = widget.names.classes;
  const adding = (index: number) => {
    const icon = svg`${classShape(widget, index, 8, 11.5, 5)}<path d="M16 2v5m-2.5-2.5h5"/>`;
    const label = widget.task === "number" ? say("tool.addAny") : say("tool.add", { name: names[index] });
    return button(label, () => (editor.tool = index), { icon, disabled, pressed: editor.tool === index });
  };
  const chosen = editor.tool === "move" ? 0 : editor.tool;
  const hasButtons = names.length > 0 && names.length <= MOST_BUTTONS;
  return html`<div class="segments" role="group" aria-label=${say("tool.all")}>
    ${button(say("tool.move"), () => (editor.tool = "move"), { icon: "move", disabled, pressed: editor.tool === "move" })}
    ${hasButtons ? names.map((_, index) => adding(index)) : adding(chosen)}
    ${names.length > MOST_BUTTONS && !disabled ? select(say("tool.class"), chosen, [...names.entries()], (index) => (editor.tool = index)) : nothing}
  </div>`;
}

export function pointTools(widget: Store): TemplateResult {
  const { say } = widget.words;
  const editor = widget.local(PointEditor);
  const disabled = !widget.allows("points");
  // A small figure may have another picture in place of the data plot.
  const hasPlot = widget.offers("plot") || !widget.outline.pictures.includes(widget.panel!);
  const edits = widget.shows("points") && widget.offers("points");
  const hasTools = widget.offers("tools");
  const { pickedPoint: own } = widget.outline;
  const picked = own && (own.test ? widget.doc.data.test! : widget.points)[own.row]!.slice(0, -1);
  // These panels have bars of their own.
  const hasBars = picked && widget.task === "classes" && !["draw", "fool"].includes(widget.view.panel ?? "");
  return html`<div class="row tools">
      ${hasPlot && edits && widget.outline.showsFeatures ? toolbar(widget, editor, disabled) : nothing}
      ${edits ? pickedPoint(widget, editor, disabled) : nothing}
      <div class="row end quiet">
        ${fullScreenButton(widget)}
        ${!hasPlot || !hasTools || widget.outline.image || widget.outline.isFunction ? nothing : editor.zooming.zoomButtons()}
        ${hasTools || widget.history.canUndo ? button(say("undo"), () => widget.undo(), { icon: "undo", disabled: !widget.history.canUndo }) : nothing}
        ${widget.history.canRedo ? button(say("redo"), () => widget.redo(), { icon: "redo" }) : nothing}
        <span class=${widget.changed ? "changed" : ""} ?hidden=${!hasTools}
          >${button(say("reset"), () => widget.reset(), { icon: "reset", disabled: widget.doc === widget.original })}</span
        >
      </div>
    </div>
    ${note(hasBars && widget.outline.image && say("gallery.bars"))}
    ${hasBars ? probabilityBars(widget, picked, MOST_BARS) : nothing}`;
}

/** A button for two classes, a list for many, and a field for a number. */
export function targetControl(widget: Widget, row: number, label: string, disabled: boolean): unknown {
  const point = widget.points[row]!;
  const set = (value?: number) => widget.edit({ setCell: { row, column: point.length - 1, value: value! } });
  if (widget.task === "number") return numberInput(widget, label, point.at(-1), set, { disabled });
  if (widget.task === "two" || disabled) {
    const recolour = () => widget.edit({ recolour: { row, layout: widget.local(PointEditor).layout } });
    return button(widget.words.say("point.recolour"), recolour, { icon: "recolour", disabled });
  }
  const classes = optionsOf(widget.outline.classes, (_, index) => widget.names.classes[index]!);
  return select(label, point.at(-1)!, classes, set);
}

function pickedPoint(
  widget: Widget,
  editor: PointEditor,
  disabled: boolean,
): TemplateResult | typeof nothing {
  const { say } = widget.words;
  const row = widget.pickedPoint;
  if (row === undefined) return nothing;
  const point = widget.points[row]!;
  const coordinate = (feature: number) => {
    const move = (value?: number) => widget.edit({ setCell: { row, column: feature, value: value! } });
    return numberInput(widget, widget.names.features[feature]!, point[feature], move, { disabled });
  };
  return html`<div
    class="row picked quiet"
    role="group"
    aria-label=${say("point.number", { number: row + 1 })}
  >
    <span class="note">${say("point.number", { number: row + 1 })}</span>
    ${widget.outline.showsFeatures ? [...new Set(widget.outline.axes)].map(coordinate) : nothing}
    ${targetControl(widget, row, widget.names.target, disabled)}
    ${button(say("point.remove"), () => widget.edit({ removePoint: { row, layout: editor.layout } }), { icon: "remove", disabled })}
    ${disabled || !widget.outline.showsFeatures ? nothing : html`<span class="note touch-only">${say("point.holdHint")}</span>`}
  </div>`;
}
