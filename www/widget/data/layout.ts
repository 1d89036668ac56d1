// Where the table is in the file, and how its bytes and numbers are written.
import { type TemplateResult, html, nothing } from "lit-html";
import type { DecimalMark, Preview } from "../../bindings";
import type { Widget } from "../state/widget";
import { checkbox, selectField } from "../../controls/controls";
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
  const same = (names: string[]) => names.map((name): [string | undefined, string] => [name, name]);
  const rows = topRows.map(([row, text]): [number | undefined, string] => [row, `${row}: ${text}`]);
  const marks = (["comma", "point"] as const).map((mark): [DecimalMark | undefined, string] => [
    mark,
    say(`import.${mark}`),
  ]);
  const isHeaderGuessed = chosen.header === undefined && chosen.headerRow === undefined;
  const chooseEncoding = (name?: string) =>
    importer.open(source, { encoding: name, chosen: { header: chosen.header, headerRow: chosen.headerRow } });
  return html`${checkbox(say("import.header"), header, (on) => importer.chooseLayout({ sheet, header: on }))}
    <details ?open=${encoding !== undefined && !encoding.startsWith("UTF")}>
      <summary>${say("import.layout")}</summary>
      <div class="fields roomy">
        ${header ? selectField(say("import.headerRow"), headerRow, rows, (row) => importer.chooseLayout({ sheet, headerRow: row })) : nothing}
        ${encoding ? selectField(say("import.encoding"), encoding, same([...new Set([...ENCODINGS, encoding])]), chooseEncoding) : nothing}
        ${selectField(say("import.decimal"), chosen.decimal, [[undefined, say("import.guessed")], ...marks], (decimal) => importer.choose({ decimal }))}
        ${
          preview.isSquare
            ? selectField(
                say("import.pictures"),
                chosen.pictures,
                [
                  [undefined, say("import.guessed")],
                  [true, say("import.asPictures")],
                  [false, say("import.asColumns")],
                ],
                (pictures) => importer.choose({ pictures }),
              )
            : nothing
        }
      </div>
      <p class="note">
        ${isHeaderGuessed ? say(header ? "reason.header" : "reason.noHeader", { row: String(headerRow) }) : nothing}
        ${encoding && !chosenEncoding ? say("reason.encoding") : nothing}
      </p>
    </details>
    ${sheets.length > 1 ? html`<div class="fields">${selectField(say("import.sheet"), sheet, same(sheets), (name) => importer.chooseLayout({ sheet: name }))}</div>` : nothing}`;
}
