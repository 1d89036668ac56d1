// Which rows are used: cells that cannot be read, and filters.
import { type TemplateResult, html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ColumnSummary, Filter, Mend, Preview, Relation } from "../../bindings";
import type { Widget } from "../state/widget";
import { actionSelect, button, checkbox, select, textField } from "../../controls/controls";
import { numberInput } from "../parts/number-field";
import { numbersIn } from "./cells";
import { Importer } from "./importer";

const RELATIONS: Record<Relation, string> = { is: "=", isNot: "≠", atLeast: "≥", atMost: "≤" };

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
    const mend = (typed: string) =>
      importer.choose({
        mended: [
          ...mended.filter((other) => !like(cells)(other)),
          ...(typed ? [{ column, text, with: typed }] : []),
        ],
      });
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
  const names = columns.map(({ name, reading }): [string, string] => [name, reading.name ?? name]);
  const named = (name: string) => columns.find((column) => column.name === name) ?? columns[0]!;
  const line = (filter: Filter, index: number) => {
    const column = named(filter.column);
    const set = (next: Filter) => importer.choose({ filters: all.with(index, next) });
    const relations = Object.entries(RELATIONS).slice(0, column.kind === "number" ? 4 : 2) as [
      Relation,
      string,
    ][];
    const labels = [...new Set([...column.labels, filter.value])].map((label): [string, string] => [
      label,
      label,
    ]);
    return html`<div class="row filter">
      ${select(say("filter.column"), filter.column, names, (name) => set(firstFilter(widget, named(name))))}
      ${select(say("filter.relation"), filter.relation, relations, (relation) => set({ ...filter, relation }))}
      ${
        column.kind === "number"
          ? numberInput(widget, say("filter.value"), Number(filter.value), (value) =>
              set({ ...filter, value: String(value) }),
            )
          : select(say("filter.value"), filter.value, labels, (value) => set({ ...filter, value }))
      }
      ${button(say("filter.remove"), () => importer.choose({ filters: all.toSpliced(index, 1) }), { icon: "remove" })}
    </div>`;
  };
  const add = (name: string) => importer.choose({ filters: [...all, firstFilter(widget, named(name))] });
  return html`${all.map(line)}
    <div class="row">${actionSelect(say("filter.add"), names, add)}</div>`;
}

function firstFilter(widget: Widget, { name, kind, labels }: ColumnSummary): Filter {
  if (kind !== "number") return { column: name, relation: "is", value: labels[0] ?? "" };
  return { column: name, relation: "atLeast", value: String(numbersIn(widget, labels)[0] ?? 0) };
}
