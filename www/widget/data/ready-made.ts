// Choosing a pattern or a known data set, changing its recipe, and starting again without points.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Data, Recipe, View } from "../../bindings";
import { button, groupedSelect } from "../../controls/controls";
import { withoutTables } from "../../engine/core";
import { withDigits } from "../../engine/digits";
import { classShape } from "../parts/classes";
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

export function recipeField(widget: Widget, recipe: Recipe, key: "size" | "noise" | "seed"): unknown {
  const { say, exact } = widget.words;
  const set = (value?: number) => widget.edit({ recipe: { ...recipe, [key]: value } });
  const label = say(key === "seed" ? "setting.seed" : `data.${key}`);
  return numberField(widget, label, recipe[key], set, { whole: key !== "noise", usual: exact(recipe[key]!) });
}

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

/** The one way to choose data: a few sets as pictures, the user's own, and a list of them all. */
export function dataChoice(widget: Widget<"apply">): TemplateResult {
  const { words, rules } = widget;
  const shown = widget.ask.startShown();
  // A start can bring models of its own, which would get round a lock.
  const starts = widget.allows("settings") && widget.allows("models") ? rules.starts(words) : [];
  const leadsToOwn = widget.view.panel !== "data" && widget.outline.panels.includes("data");
  const tile = ([start, name]: [string, string]) => {
    const begin = () =>
      start === "empty" ? widget.setView({ panel: "data" }) : start === shown || widget.edit({ start });
    return html`<button type="button" aria-pressed=${start === shown} @click=${begin}>
      ${guard([start], () => thumbnail(widget, start))}${name}
    </button>`;
  };
  const choose = (name: string) =>
    name &&
    widget.attempt(async () =>
      replaceData(widget, (await withDigits(rules.readyMadeData(name, words))).data),
    );
  const listed = (!shown && widget.outline.recipe?.pattern) || "";
  return html`<fieldset
    class="starts"
    aria-label=${words.say("start.all")}
    ?disabled=${!widget.allows("points")}
  >
    ${starts.filter(([start]) => start !== "empty" || leadsToOwn).map(tile)}
    ${groupedSelect(words.say("data.ready"), listed, `${words.say("data.choose")}…`, rules.dataOnOffer(words), choose)}
  </fieldset>`;
}

export function dataChanges(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const { classes, most, recipe } = widget.outline;
  const editor = widget.local(PointEditor);
  const addClass = () => {
    widget.edit("addClass");
    editor.tool = classes.length;
    widget.reveal();
  };
  const keys = ["size", "noise", "seed"] as const;
  return html`<fieldset ?disabled=${!widget.allows("points")}>
    ${recipe ? html`<div class="tiles">${keys.map((key) => recipeField(widget, recipe, key))}</div>` : nothing}
    <div class="row">
      ${button(say("data.clear"), () => widget.edit({ clear: { layout: editor.layout } }))}
      ${widget.task === "classes" ? button(say("data.addClass"), addClass, { disabled: classes.length >= most.classes }) : nothing}
    </div>
  </fieldset>`;
}
