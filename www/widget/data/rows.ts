// Which rows are used: cells that cannot be read, and filters.
import { type TemplateResult, html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Filter, Mend, Preview, Relation } from "../../bindings";
import type { Widget } from "../state/widget";
import { actionSelect, button, checkbox, optionsOf, select, textField } from "../../controls/controls";
import { numberInput } from "../parts/number-field";
import { Importer } from "./importer";
import { columnNames } from "./target";

const RELATIONS = optionsOf<Relation>(["is", "isNot", "atLeast", "atMost"], (_, index) => "=≠≥≤"[index]!);

export function oddCells(widget: Widget, { odd, oddRows }: Preview): TemplateResult | typeof nothing {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  const { mended = [], leaveOutOdd = false } = importer.bench!.chosen;
  if (odd.length + mended.length === 0) return nothing;
  type Cells = Omit<Mend, "with">;
  const like = (cells: Cells) => (other: Cells) => other.column === cells.column && other.text === cells.text;
  const entry = (cells: Cells) => {
    const { column, text } = cells;
    const still = odd.find(like(cells));
    const rows = still && [...still.rows.map(String), ...(still.count > still.rows.length ? ["…"] : [])];
    const mend = (typed: string) => importer.decide({ mend: { column, text, with: typed } });
    const label = still
      ? say("odd.cells", { count: still.count, rows, column, text })
      : say("odd.mended", { column, text });
    return textField(label, mended.find(like(cells))?.with ?? "", mend, say("odd.instead"));
  };
  const unmended = odd.filter((cells) => !mended.some(like(cells)));
  return html`<div class="odd stacked ${oddRows > 0 && !leaveOutOdd ? "blocking" : ""}">
    <strong>${say(oddRows > 0 ? "odd.title" : "odd.allMended")}</strong>
    ${oddRows > 0 ? checkbox(say("odd.leaveOut", { count: oddRows }), leaveOutOdd, (on) => importer.choose({ leaveOutOdd: on })) : nothing}
    <div class="fields roomy">
      ${repeat([...mended, ...unmended], ({ column, text }) => JSON.stringify([column, text]), entry)}
    </div>
  </div>`;
}

export function filters(widget: Widget, { columns }: Preview): TemplateResult {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  const { filters: all = [] } = importer.bench!.chosen;
  const names = columnNames(columns);
  const line = (filter: Filter, index: number) => {
    const { kind, labels } = columns.find(({ name }) => name === filter.column) ?? columns[0]!;
    const set = (changes: Partial<Filter>) =>
      importer.choose({ filters: all.with(index, { ...filter, ...changes }) });
    const relations = RELATIONS.slice(0, kind === "number" ? 4 : 2);
    const values = optionsOf([...new Set([...labels, filter.value])], String);
    const setValue = (value: unknown) => set({ value: String(value) });
    return html`<div class="row filter">
      ${select(say("filter.column"), filter.column, names, (column) => importer.decide({ filter: { column, index } }))}
      ${select(say("filter.relation"), filter.relation, relations, (relation) => set({ relation }))}
      ${kind === "number" ? numberInput(widget, say("filter.value"), Number(filter.value), setValue) : select(say("filter.value"), filter.value, values, setValue)}
      ${button(say("filter.remove"), () => importer.choose({ filters: all.toSpliced(index, 1) }), { icon: "remove" })}
    </div>`;
  };
  const add = (column: string) => importer.decide({ filter: { column } });
  return html`${all.map(line)}
    <div class="row">${actionSelect(say("filter.add"), names, add)}</div>`;
}
