// The points as an editable table, with what the picked model makes of each.
import { html, nothing } from "lit-html";
import { type Columns, columnsOf } from "../engine/core";
import { withPoint, withoutPoint } from "../store/edits";
import type { Store } from "../store/store";
import { button, cells, table } from "../views/controls";
import { numberInput } from "../views/number-field";
import { lossText } from "../views/models";
import { namedSwatch, swatch } from "../views/classes";
import { featureNames, targetName } from "../views/names";
import { ofOutput } from "../views/notation";
import { picture } from "../views/picture";
import { targetControl } from "../views/point-tools";
import { PointEditor } from "../views/point-editor";
import { pointButton } from "./point-picker";

const PAGE = 12;

class Pager {
  page = 0;
  editing = false;
}

function resultHeads(store: Store): string[] {
  const { say } = store.words;
  const contribution = say("table.contribution");
  if (store.task === "classes") {
    const outputs = store.outline.classes.map((_, index) => ofOutput(store, "o", index));
    return [targetName(store), ...outputs, contribution];
  }
  const head = store.spec?.head.name;
  const output = store.spec?.network && head !== "sigmoid" ? "y" : "o";
  return [
    `${say("table.target")} t`,
    `${say("table.output")} ${output}`,
    ...(store.task === "number" ? [`t − ${output}`] : []),
    contribution,
  ];
}

function resultCells(store: Store, { outputsOf, contributions, answers }: Columns, row: number): unknown[] {
  const { say, fixed, digits } = store.words;
  const target = store.points[row]!.at(-1)!;
  const answer = answers[row] ?? NaN;
  const contribution = contributions[row] ?? NaN;
  if (store.task === "number")
    return [digits(target, 7), ...[answer, target - answer, contribution].map((value) => digits(value, 5))];

  const loss = store.result?.loss ?? 0;
  const share = fixed(contribution, loss > 0 && loss < 0.1 ? 4 : 2);
  const cross =
    !Number.isNaN(answer) && answer !== target
      ? html`<span class="failed" role="img" aria-label=${say("table.wrong")}></span> `
      : nothing;
  const { classes } = store.outline;
  const outputs = outputsOf(row);
  if (store.task === "two") {
    const wanted = store.spec?.wanted[classes.indexOf(target)] ?? target;
    return [
      html`${swatch(store, target)}${digits(wanted)}`,
      html`${cross}${fixed(outputs[0] ?? NaN)}`,
      share,
    ];
  }
  const probability = (written: number, index: number) =>
    written === answer
      ? html`${cross}<strong>${fixed(outputs[index]!)}</strong>`
      : fixed(outputs[index] ?? NaN);
  return [namedSwatch(store, target), ...classes.map(probability), share];
}

/** What a point contributes, and how E is made of that. */
function totalText(store: Store): string {
  const { say } = store.words;
  const { head, neuron, network } = store.spec!;
  const loss = lossText(store, store.result!);
  if (neuron) return say(`total.${neuron.rule === "linear" ? "adaline" : neuron.rule}`, { loss });
  const isSquared = head.name === "value" || ("loss" in head && head.loss === "squared");
  const summed = network!.reduction === "sum";
  if (network!.neighbourhood)
    return `${say(store.result!.technique === "intervals" ? "total.intervals" : "total.neighbourhoods")} ${say(summed ? "total.sum" : "total.mean", { loss })}`;
  if (isSquared)
    return say(summed ? "total.halfSum" : "total.halfMean", {
      loss,
      square: head.name === "sigmoid" ? "(t − o)²" : "(t − y)²",
    });
  return `${say("total.logLoss")} ${say(summed ? "total.sum" : "total.mean", { loss })}`;
}

export function pointTable(store: Store): unknown {
  const { say, digits } = store.words;
  const pager = store.local(Pager);
  const names = featureNames(store);
  const { image } = store.outline;
  const { points, result } = store;
  const pages = Math.max(1, Math.ceil(points.length / PAGE));
  const page = Math.min(pager.page, pages - 1);
  const editing = pager.editing && store.allows("points");
  const show = (changes: Partial<Pager>) => (Object.assign(pager, changes), store.update());
  const columns = columnsOf(store.core.lab, store.picked);

  const line = (point: number[], i: number) => {
    const row = page * PAGE + i;
    const number = row + 1;
    const replace = (changed: number[]) => store.edit(withPoint(store.doc, row, changed));
    const content = editing
      ? [
          ...names.map((name, f) =>
            numberInput(store, `${say("point.number", { number })}, ${name}`, point[f], (value) =>
              replace(point.with(f, value!)),
            ),
          ),
          html`${store.task === "number" ? nothing : swatch(store, point.at(-1)!)}${targetControl(store, row, `${say("point.number", { number })}, ${targetName(store)}`, false)}`,
          button(say("point.remove"), () => store.edit(withoutPoint(store.doc, row)), { icon: "remove" }),
        ]
      : [
          ...(image ? [picture(store, point)] : names.map((_, f) => digits(point[f]!, 6))),
          ...resultCells(store, columns, row),
        ];
    return html`<tr class=${row === store.pickedPoint ? "lit" : ""}>
      ${cells([pointButton(store, row), ...content])}
    </tr>`;
  };
  const head = [
    "#",
    ...(image && !editing ? [""] : names),
    ...(editing ? [targetName(store), ""] : resultHeads(store)),
  ];
  const add = () => (store.local(PointEditor).addAtCentre(), show({ page: pages }));
  return html`${table(say("panel.table"), head, points.slice(page * PAGE, (page + 1) * PAGE).map(line))}
    <div class="row">
      ${store.allows("points") ? button(say("table.edit"), () => show({ editing: !editing }), { pressed: editing }) : nothing}
      ${editing && !image ? button(say("table.add"), add) : nothing}
      ${
        pages > 1
          ? html`<div class="row end quiet">
              ${button(say("table.previous"), () => show({ page: page - 1 }), { icon: "back", disabled: page === 0 })}
              <span class="note">${say("table.page", { page: page + 1, pages })}</span>
              ${button(say("table.next"), () => show({ page: page + 1 }), { icon: "forward", disabled: page === pages - 1 })}
            </div>`
          : nothing
      }
    </div>
    ${result ? html`<p class="note">${totalText(store)} ${store.spec?.classWeights ? say("total.weighted") : nothing} ${result.copies ? say("rare.copies", { count: result.copies }) : nothing}</p>` : nothing}`;
}
