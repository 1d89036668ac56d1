// The tools under the plot, and the picked point's own controls.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import { withPoint, withTarget } from "../store/edits";
import { pickedPicture } from "../store/pictures";
import type { Store } from "../store/store";
import { classShape, predictionFor, probabilityBars } from "./classes";
import { button, select } from "./controls";
import { fullScreenButton } from "./full-screen-button";
import { className, classNames, featureNames, targetName } from "./names";
import { numberInput } from "./number-field";
import { PointEditor } from "./point-editor";

/** With more classes than this, one button adds whichever is chosen from a list. */
const MOST_BUTTONS = 4;
/** Only the likeliest classes get a bar under the plot. The Predict panel shows them all. */
const MOST_BARS = 5;

function toolbar(store: Store, editor: PointEditor, disabled: boolean): TemplateResult {
  const { say } = store.words;
  const names = classNames(store);
  const adding = (index: number) => {
    const icon = svg`${classShape(store, index, 8, 11.5, 5)}<path d="M16 2v5m-2.5-2.5h5"/>`;
    const label = store.task === "number" ? say("tool.addAny") : say("tool.add", { name: names[index] });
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

export function pointTools(store: Store): TemplateResult {
  const { say } = store.words;
  const editor = store.local(PointEditor);
  const disabled = !store.allows("points");
  const picked = store.outline.image
    ? pickedPicture(store.doc)?.pixels
    : store.points[store.pickedPoint ?? -1]?.slice(0, -1);
  // These panels have bars of their own.
  const hasBars = picked && store.task === "classes" && !["draw", "fool"].includes(store.view.panel ?? "");
  return html`<div class="row tools">
      ${store.shows("points") && store.outline.showsFeatures ? toolbar(store, editor, disabled) : nothing}
      ${store.shows("points") ? pickedPoint(store, editor, disabled) : nothing}
      <div class="row end quiet">
        ${fullScreenButton(store)} ${store.outline.image ? nothing : editor.zooming.zoomButtons()}
        ${button(say("undo"), () => store.undo(), { icon: "undo", disabled: !store.history.canUndo })}
        ${store.history.canRedo ? button(say("redo"), () => store.redo(), { icon: "redo" }) : nothing}
        <span class=${store.changed ? "changed" : ""}
          >${button(say("reset"), () => store.reset(), { icon: "reset", disabled: store.doc === store.original })}</span
        >
      </div>
    </div>
    ${hasBars && store.outline.image ? html`<p class="note">${say("gallery.bars")}</p>` : nothing}
    ${hasBars ? probabilityBars(store, predictionFor(store, picked), MOST_BARS) : nothing}`;
}

/** A button for two classes, a list for many, and a field for a number. */
export function targetControl(store: Store, row: number, label: string, disabled: boolean): unknown {
  const point = store.points[row]!;
  const set = (target?: number) => store.edit(withPoint(store.doc, row, withTarget(point, target!)));
  if (store.task === "number") return numberInput(store, label, point.at(-1), set, { disabled });
  if (store.task === "two" || disabled) {
    const recolour = () => store.local(PointEditor).recolour(row);
    return button(store.words.say("point.recolour"), recolour, { icon: "recolour", disabled });
  }
  const classes = store.outline.classes.map((written): [number, string] => [
    written,
    className(store, written),
  ]);
  return select(label, point.at(-1)!, classes, set);
}

function pickedPoint(store: Store, editor: PointEditor, disabled: boolean): TemplateResult | typeof nothing {
  const { say } = store.words;
  const row = store.pickedPoint;
  if (row === undefined) return nothing;
  const point = store.points[row]!;
  const names = featureNames(store);
  const coordinate = (feature: number) => {
    const move = (value?: number) => store.edit(withPoint(store.doc, row, point.with(feature, value!)));
    return numberInput(store, names[feature]!, point[feature], move, { disabled });
  };
  return html`<div
    class="row picked quiet"
    role="group"
    aria-label=${say("point.number", { number: row + 1 })}
  >
    <span class="note">${say("point.number", { number: row + 1 })}</span>
    ${store.outline.showsFeatures ? [...new Set(store.outline.axes)].map(coordinate) : nothing}
    ${targetControl(store, row, targetName(store), disabled)}
    ${button(say("point.remove"), () => editor.remove(), { icon: "remove", disabled })}
    ${disabled || !store.outline.showsFeatures ? nothing : html`<span class="note touch-only">${say("point.holdHint")}</span>`}
  </div>`;
}
