// A small table that is typed cell by cell. It grows as it is filled in, and the tab keeps it through a reload.
import { type TemplateResult, html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import type { Widget } from "../state/widget";
import { button } from "../../controls/controls";
import { Importer } from "./importer";

const FIRST_ROWS = 5;
const MOST_COLUMNS = 20;

export class TypedTable {
  isOpen = false;
  /** The first row holds the names. */
  cells: string[][];
  private readonly key: string;

  constructor(private readonly widget: Widget<"place">) {
    this.key = `typed table ${widget.place}`;
    this.cells = recallInTab(this.key) ?? [["", "", ""]];
  }

  /** With an empty row at the end. */
  get rows(): string[][] {
    const filled = this.cells.findLastIndex((row) => row.some(Boolean)) + 1;
    const length = Math.max(filled + 1, FIRST_ROWS);
    return Array.from({ length }, (_, row) => this.cells[row] ?? this.cells[0]!.map(() => ""));
  }

  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.widget.update();
  }

  set(cells: string[][]): void {
    this.cells = cells;
    rememberInTab(this.key, cells);
    this.widget.update();
  }
}

/** The first line names the separator, so that the importer need not guess it. */
function asText(rows: string[][]): string {
  return `sep=\t\n${rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t")).join("\n")}`;
}

export function typedTable(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const typed = widget.local(TypedTable);
  const { rows } = typed;
  const width = rows[0]!.length;
  const cell = (row: number) => (text: string, column: number) => {
    const input = ({ target }: Event) =>
      typed.set(rows.with(row, rows[row]!.with(column, (target as HTMLInputElement).value)));
    // Enter goes on as Tab does, since a phone has no Tab.
    const keyDown = ({ key, target }: KeyboardEvent) => {
      const inputs = (target as HTMLElement).closest("table")!.querySelectorAll("input");
      if (key === "Enter") inputs[row * width + column + 1]?.focus();
    };
    return html`<td>
      <input
        type="text"
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="next"
        aria-label=${row === 0 ? say("typed.name", { column: column + 1 }) : say("typed.cell", { row: row + 1, column: column + 1 })}
        placeholder=${row === 0 ? say("export.name") : ""}
        .value=${live(text)}
        @input=${input}
        @keydown=${keyDown}
      />
    </td>`;
  };
  const go = async () => {
    const importer = widget.local(Importer);
    await importer.open(asText(rows), { chosen: { header: rows[0]!.some(Boolean) } });
    typed.setOpen(!importer.hasDraft);
  };
  return html`<p class="note">${say("typed.about")}</p>
    <div class="scroll">
      <table class="typed">
        ${rows.map(
          (own, row) =>
            html`<tr>
              ${own.map(cell(row))}
            </tr>`,
        )}
      </table>
    </div>
    <div class="row">
      ${button(say("typed.done"), go, { primary: true })}
      ${button(say("typed.addColumn"), () => typed.set(rows.map((row) => [...row, ""])), { disabled: width >= MOST_COLUMNS })}
      ${button(say("typed.close"), () => typed.setOpen(false))}
    </div>`;
}
