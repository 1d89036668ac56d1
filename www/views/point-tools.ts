// The tools under the plot, and the picked point's own controls.
import { type TemplateResult, html, nothing } from "lit-html";
import { withPoint } from "../store/edits";
import type { Store } from "../store/store";
import { type ButtonOptions, button } from "./controls";
import { numberInput } from "./number-field";
import { axesOf, className, featureNames } from "./names";
import { PointEditor, type Tool } from "./point-editor";

export function pointTools(store: Store): TemplateResult {
  const { say } = store.words;
  const editor = store.local(PointEditor);
  const disabled = !store.allows("points");
  const tool = (own: Tool, icon: ButtonOptions["icon"]) => {
    const label = own === "move" ? say("tool.move") : say("tool.add", { name: className(store, own) });
    const choose = () => {
      editor.tool = own;
      store.update();
    };
    return button(label, choose, { icon, disabled, pressed: editor.tool === own });
  };
  return html`<div class="row tools">
    ${
      store.shows("points")
        ? html`<div class="segments" role="group" aria-label=${say("tool.all")}>
            ${tool("move", "move")}${tool(1, "addPositive")}${tool(-1, "addNegative")}
          </div>`
        : nothing
    }
    ${store.shows("points") ? pickedPoint(store, editor, disabled) : nothing}
    <div class="row end quiet">
      ${button(say("undo"), () => store.undo(), { icon: "undo", disabled: !store.history.canUndo })}
      ${store.history.canRedo ? button(say("redo"), () => store.redo(), { icon: "redo" }) : nothing}
      <span class=${store.changed ? "changed" : ""}
        >${button(say("reset"), () => store.reset(), { icon: "reset", disabled: store.doc === store.original })}</span
      >
    </div>
  </div>`;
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
    ${[...new Set(axesOf(store))].map(coordinate)}
    ${button(say("point.recolour"), () => editor.recolour(), { icon: "recolour", disabled })}
    ${button(say("point.remove"), () => editor.remove(), { icon: "remove", disabled })}
    ${disabled ? nothing : html`<span class="note touch-only">${say("point.holdHint")}</span>`}
  </div>`;
}
