// What is to be predicted, and how its classes are made.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ColumnSummary, Preview, Split, TaskChoice } from "../../bindings";
import type { Widget } from "../state/widget";
import { checklist, optionsOf, selectField } from "../../controls/controls";
import { numberField } from "../parts/number-field";
import { Importer } from "./importer";

const TASKS: TaskChoice[] = ["two", "classes", "number"];

export function columnNames(columns: ColumnSummary[]): [string, string][] {
  return columns.map(({ name, reading }) => [name, reading.name ?? name]);
}

export function targetChoices(widget: Widget, { columns, choices }: Preview): TemplateResult {
  const { say } = widget.words;
  const { bench, decide } = widget.local(Importer);
  const target = columns.find(({ role }) => role === "target")!;
  const task = choices.task!;
  const isTaskGuessed = bench!.chosen.task === undefined && bench!.chosen.positive === undefined;
  return html`<div class="fields">
      ${selectField(say("import.target"), target.name, columnNames(columns), (name) => decide({ target: name }))}
      ${selectField(say("import.task"), task, widget.words.options("task", TASKS), (own) => decide({ task: own }))}
    </div>
    <p class="note">
      ${target.reason.code === "chosen" ? nothing : say(`reason.${target.reason.code}`)}
      ${isTaskGuessed ? say(task === "number" ? "reason.number" : "reason.labels", { count: target.distinct }) : nothing}
    </p>
    ${task === "two" ? twoClasses(widget, target, choices.positive) : nothing}`;
}

function twoClasses(widget: Widget, target: ColumnSummary, positive = ""): TemplateResult {
  const { say } = widget.words;
  const { decide } = widget.local(Importer);
  const { anyOf, atLeast } = target.reading;
  const labels = optionsOf(target.labels, String);
  const split: Split = atLeast === undefined ? (anyOf ? "anyOf" : "label") : "atLeast";
  const splits: Split[] = target.kind === "number" ? ["label", "anyOf", "atLeast"] : ["label", "anyOf"];
  return html`<div class="fields">
      ${target.distinct > 2 ? selectField(say("import.split"), split, widget.words.options("split", splits), (own) => decide({ split: own })) : nothing}
      ${split === "label" ? selectField(say("import.positive"), positive, labels, (label) => decide({ positive: label })) : nothing}
      ${split === "atLeast" ? numberField(widget, say("import.bound"), atLeast, (bound) => decide({ atLeast: bound! })) : nothing}
    </div>
    ${anyOf ? checklist(anyOf, labels, (ticked) => decide({ anyOf: ticked })) : nothing}`;
}
