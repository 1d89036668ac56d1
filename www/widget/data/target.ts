// What is to be predicted, and how its classes are made.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ColumnReading, ColumnSummary, Preview, TaskChoice } from "../../bindings";
import type { Widget } from "../state/widget";
import { checklist, selectField } from "../../controls/controls";
import { numberField } from "../parts/number-field";
import { numbersIn } from "./cells";
import { Importer } from "./importer";

const TASKS: TaskChoice[] = ["two", "classes", "number"];
/** Clears the rules that make two classes out of a column's many values. */
const UNSPLIT: Partial<ColumnReading> = { anyOf: undefined, atLeast: undefined };

type Split = "label" | "anyOf" | "atLeast";

function middleOf(widget: Widget, { labels }: ColumnSummary): number {
  const numbers = numbersIn(widget, labels);
  return numbers[Math.floor(numbers.length / 2)] ?? 0;
}

export function targetChoices(widget: Widget, { columns, choices }: Preview): TemplateResult {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  const { chosen } = importer.bench!;
  const target = columns.find(({ role }) => role === "target")!;
  const task = choices.task!;
  const names = columns.map(({ name, reading }): [string, string] => [name, reading.name ?? name]);
  const chooseTarget = (name: string) =>
    importer.chooseReading(target.name, UNSPLIT, {
      target: name,
      task: undefined,
      positive: undefined,
      features: chosen.features?.filter((feature) => feature !== name),
    });
  // The target is named too, or another column might suit the new task better.
  const chooseTask = (name: TaskChoice) =>
    importer.chooseReading(
      target.name,
      task === "number" && name === "two" ? { atLeast: middleOf(widget, target) } : UNSPLIT,
      { target: target.name, task: name, positive: undefined },
    );
  const isTaskGuessed = chosen.task === undefined && chosen.positive === undefined;
  return html`<div class="fields">
      ${selectField(say("import.target"), target.name, names, chooseTarget)}
      ${selectField(
        say("import.task"),
        task,
        TASKS.map((name) => [name, say(`task.${name}`)]),
        chooseTask,
      )}
    </div>
    <p class="note">
      ${target.reason.code === "chosen" ? nothing : say(`reason.${target.reason.code}`)}
      ${isTaskGuessed ? say(task === "number" ? "reason.number" : "reason.labels", { count: target.distinct }) : nothing}
    </p>
    ${task === "two" ? twoClasses(widget, target, choices.positive) : nothing}`;
}

function twoClasses(widget: Widget, target: ColumnSummary, positive: string | undefined): TemplateResult {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  const { anyOf, atLeast } = target.reading;
  const labels = target.labels.map((label): [string, string] => [label, label]);
  const set = (changes: Partial<ColumnReading>) =>
    importer.chooseReading(target.name, { ...UNSPLIT, ...changes }, { target: target.name, task: "two" });
  const split: Split = atLeast === undefined ? (anyOf ? "anyOf" : "label") : "atLeast";
  const splits: Split[] = target.kind === "number" ? ["label", "anyOf", "atLeast"] : ["label", "anyOf"];
  const starts = {
    label: {},
    anyOf: { anyOf: positive ? [positive] : [] },
    atLeast: { atLeast: middleOf(widget, target) },
  };
  const fields = {
    label: () =>
      selectField(say("import.positive"), positive ?? "", labels, (label) =>
        importer.choose({ target: target.name, positive: label }),
      ),
    anyOf: () => nothing,
    atLeast: () => numberField(widget, say("import.bound"), atLeast, (bound) => set({ atLeast: bound })),
  };
  return html`<div class="fields">
      ${
        target.distinct > 2
          ? selectField(
              say("import.split"),
              split,
              splits.map((name) => [name, say(`split.${name}`)]),
              (name) => set(starts[name]),
            )
          : nothing
      }
      ${fields[split]()}
    </div>
    ${anyOf ? checklist(anyOf, labels, (ticked) => set({ anyOf: ticked })) : nothing}`;
}
