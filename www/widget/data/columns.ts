// Each column with its role and the reason for it, and for one at a time its name, type and codes.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ColumnKind, ColumnReading, ColumnSummary, Preview } from "../../bindings";
import type { Widget } from "../state/widget";
import { button, checkbox, notice, selectField, textField } from "../../controls/controls";
import { Importer } from "./importer";

const KINDS: ColumnKind[] = ["number", "text", "ordered"];
const TIMES: Record<string, "column.times" | "column.minutes"> = {
  ":": "column.times",
  "min:s": "column.minutes",
};
/** A preview lists no more labels than this, so no more can be ordered. */
const MOST_ORDERED = 50;

/** With more columns than this, the ordinary features are only listed on request. */
const MOST_LISTED = 60;
/** So few are quickly ticked one by one. */
const FEW_COLUMNS = 4;

class Opened {
  column?: string;
  listsAll = false;
}

export function columnList(widget: Widget, { columns }: Preview): TemplateResult {
  const { say } = widget.words;
  const { decide } = widget.local(Importer);
  const [opened, open] = widget.kept(Opened);
  const line = (column: ColumnSummary) => {
    const name = column.reading.name ?? column.name;
    const isOpen = opened.column === column.name;
    const toggle = () => open({ column: isOpen ? undefined : column.name });
    const label = column.kind === "text" ? say("import.textColumn", { name, count: column.distinct }) : name;
    return html`<li>
      ${column.role === "target" ? html`<strong class="check">${name}</strong>` : checkbox(label, column.role === "feature", (on) => decide({ tick: { column: column.name, on } }))}
      ${button(say("column.change", { name }), toggle, { icon: "more", expanded: isOpen })}
      <p class="note">${description(widget, column)}</p>
      ${suspectedCode(widget, column)} ${isOpen ? editor(widget, column) : nothing}
    </li>`;
  };
  // A column that is unused or has gaps may need a second look, so it is always listed.
  const isListed = (column: ColumnSummary, index: number) =>
    opened.listsAll ||
    columns.length <= MOST_LISTED ||
    index < 3 ||
    column.role !== "feature" ||
    column.missing > 0;
  const listed = columns.filter(isListed);
  const tickAll = (on: boolean) =>
    button(say(on ? "import.tickAll" : "import.tickNone"), () => decide({ tickAll: on }));
  const listAll = () => open({ listsAll: true });
  return html`<fieldset>
    <legend class="note">${say("import.features")}</legend>
    ${columns.length > FEW_COLUMNS ? html`<div class="row">${[true, false].map(tickAll)}</div>` : nothing}
    <ul class="columns">
      ${listed.map(line)}
    </ul>
    ${listed.length < columns.length ? html`<div class="row">${button(say("import.allColumns", { count: columns.length }), listAll)}</div>` : nothing}
  </fieldset>`;
}

function description(
  { words: { say } }: Widget,
  { role, reason, kind, reading, missing }: ColumnSummary,
): string {
  const codes = reading.missing?.length ? ` ${say("column.codesUsed", { codes: reading.missing })}` : "";
  const gaps = missing > 0 ? say("column.gaps", { count: missing }) + codes : "";
  if (role === "target") return `${say("column.target")} ${gaps}`;
  if (reason.code !== "usable")
    return say(`reason.${reason.code}`, { count: "rows" in reason ? reason.rows : 0 });
  const unit = kind === "number" ? reading.unit : undefined;
  const type = unit ? say(TIMES[unit] ?? "column.unit", { unit }) : say(`column.${kind}`);
  return `${type} ${gaps}`;
}

function suspectedCode(
  widget: Widget,
  { name, role, reading, likelyMissingCode: code }: ColumnSummary,
): TemplateResult | typeof nothing {
  if (code === undefined || role === "unused") return nothing;
  const declare = () =>
    widget.local(Importer).chooseReading(name, { missing: [...(reading.missing ?? []), String(code)] });
  return html`<div class="row">
    ${button(widget.words.say("column.suspect", { code: String(code) }), declare)}
  </div>`;
}

function editor(
  widget: Widget,
  { name, kind, reading, distinct, hasKnownOrder }: ColumnSummary,
): TemplateResult {
  const { say } = widget.words;
  const set = (changes: Partial<ColumnReading>) => widget.local(Importer).chooseReading(name, changes);
  const setCodes = (text: string) =>
    set({
      missing: text
        .split(";")
        .map((code) => code.trim())
        .filter(Boolean),
    });
  const kinds = KINDS.filter((own) => own !== "ordered" || distinct <= MOST_ORDERED);
  return html`<div class="fields">
      ${textField(say("export.name"), reading.name ?? "", (text) => set({ name: text || undefined }), name)}
      ${selectField(say("column.kind"), kind, widget.words.options("columnKind", kinds), (own) => set({ kind: own, order: undefined }))}
      ${textField(say("column.codes"), reading.missing?.join("; ") ?? "", setCodes, say("column.codesExample"))}
      ${textField(say("column.blank"), reading.blank ?? "", (text) => set({ blank: text }), say("column.missing"))}
    </div>
    ${kind === "ordered" && !hasKnownOrder ? notice(say("column.unknownOrder")) : nothing}
    ${kind === "ordered" && reading.order ? orderEditor(widget, reading.order, (order) => set({ order })) : nothing}`;
}

/** Each answer's number is chosen from a list, and the others close ranks. */
function orderEditor(widget: Widget, order: string[], set: (order: string[]) => void): TemplateResult {
  const ranks = order.map((_, rank): [number, string] => [rank, String(rank + 1)]);
  const place = (label: string, rank: number) =>
    selectField(label, rank, ranks, (next) => set(order.toSpliced(rank, 1).toSpliced(next, 0, label)));
  return html`<p class="note">${widget.words.say("column.order")}</p>
    <div class="ranks">${order.map(place)}</div>`;
}
