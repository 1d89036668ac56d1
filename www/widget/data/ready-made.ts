// Choosing a pattern or a known data set, changing its recipe, and starting again without points.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Recipe, View } from "../../bindings";
import { button, groupedSelect } from "../../controls/controls";
import { withoutTables } from "../../engine/core";
import { withDigits } from "../../engine/digits";
import { numberField } from "../parts/number-field";
import { PointEditor } from "../stage/point-editor";
import type { Widget } from "../state/widget";

/** A revision is another reading of the same table. Throws if the data is refused. */
export function replaceData(
  widget: Widget<"apply">,
  data: Data,
  isRevision = false,
  axes?: View["axes"],
): void {
  const tables = { points: data.points, test: data.test };
  widget.apply({ data: { data: withoutTables(data), isRevision, axes } }, { tables });
}

function recipeFields(widget: Widget, recipe: Recipe): TemplateResult {
  const { say, exact } = widget.words;
  const number = (key: "size" | "noise" | "seed", label: string) =>
    numberField(widget, label, recipe[key], (value) => widget.edit({ recipe: { ...recipe, [key]: value } }), {
      whole: key !== "noise",
      usual: exact(recipe[key]!),
    });
  return html`<div class="tiles">
    ${number("size", say("data.size"))} ${number("noise", say("data.noise"))}
    ${number("seed", say("setting.seed"))}
  </div>`;
}

export function readyMade(widget: Widget<"apply">, legend: string): TemplateResult {
  const { words, rules } = widget;
  const { say } = words;
  const { classes, most, recipe } = widget.outline;
  const editor = widget.local(PointEditor);
  const choose = (name: string) =>
    name &&
    widget.attempt(async () =>
      replaceData(widget, (await withDigits(rules.readyMadeData(name, words))).data),
    );
  const addClass = () => {
    widget.edit("addClass");
    editor.tool = classes.length;
    widget.reveal();
  };
  return html`<fieldset ?disabled=${!widget.allows("points")}>
    <legend>${legend}</legend>
    <div class="row">
      ${groupedSelect(say("data.ready"), recipe?.pattern ?? "", `${say("data.choose")}…`, rules.dataOnOffer(words), choose)}
      ${button(say("data.clear"), () => widget.edit({ clear: { layout: editor.layout } }))}
      ${widget.task === "classes" ? button(say("data.addClass"), addClass, { disabled: classes.length >= most.classes }) : nothing}
    </div>
    ${recipe ? recipeFields(widget, recipe) : nothing}
  </fieldset>`;
}
