// Where the table is in the file, and how its bytes and numbers are written.
import { type TemplateResult, html, nothing } from "lit-html";
import type { DecimalMark, Preview } from "../../bindings";
import type { Widget } from "../state/widget";
import { checkbox, optionsOf, selectField } from "../../controls/controls";
import { Importer } from "./importer";

const ENCODINGS = [
  "UTF-8",
  "windows-1252",
  "windows-1251",
  "windows-1250",
  "macintosh",
  "KOI8-R",
  "IBM866",
  "UTF-16LE",
];

export function layoutChoices(widget: Widget, preview: Preview): TemplateResult {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  const { source, chosen, encoding: chosenEncoding } = importer.bench!;
  const { sheets, topRows, encoding } = preview;
  const { sheet, header = false, headerRow } = preview.choices;
  const rows = topRows.map(([row, text]): [number | undefined, string] => [row, `${row}: ${text}`]);
  const guessed: [undefined, string] = [undefined, say("import.guessed")];
  const marks: [DecimalMark | undefined, string][] = [
    guessed,
    ...widget.words.options("import", ["comma", "point"]),
  ];
  const readings: [boolean | undefined, string][] = [
    guessed,
    [true, say("import.asPictures")],
    [false, say("import.asColumns")],
  ];
  const isHeaderGuessed = chosen.header === undefined && chosen.headerRow === undefined;
  const chooseEncoding = (name?: string) =>
    importer.open(source, { encoding: name, chosen: { header: chosen.header, headerRow: chosen.headerRow } });
  return html`${checkbox(say("import.header"), header, (on) => importer.decide({ layout: { sheet, header: on } }))}
    <details ?open=${encoding !== undefined && !encoding.startsWith("UTF")}>
      <summary>${say("import.layout")}</summary>
      <div class="fields roomy">
        ${header ? selectField(say("import.headerRow"), headerRow, rows, (row) => importer.decide({ layout: { sheet, headerRow: row } })) : nothing}
        ${encoding ? selectField(say("import.encoding"), encoding, optionsOf([...new Set([...ENCODINGS, encoding])], String), chooseEncoding) : nothing}
        ${selectField(say("import.decimal"), chosen.decimal, marks, (decimal) => importer.choose({ decimal }))}
        ${preview.isSquare ? selectField(say("import.pictures"), chosen.pictures, readings, (pictures) => importer.choose({ pictures })) : nothing}
      </div>
      <p class="note">
        ${isHeaderGuessed ? say(header ? "reason.header" : "reason.noHeader", { row: String(headerRow) }) : nothing}
        ${encoding && !chosenEncoding ? say("reason.encoding") : nothing}
      </p>
    </details>
    ${sheets.length > 1 ? html`<div class="fields">${selectField(say("import.sheet"), sheet, optionsOf(sheets, String), (name) => importer.decide({ layout: { sheet: name } }))}</div>` : nothing}`;
}
