// A second spreadsheet, read into the same columns and classes as the training points.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices, Data } from "../../bindings";
import { type Cause, causeOf } from "../../i18n/failure";
import { Workbook } from "../../engine/sheets";
import type { Widget } from "../state/widget";
import { button, filePicker } from "../../controls/controls";
import { FILE_TYPES, droppedRows, fileProblem } from "../data/file-problem";
import { readersLanguage } from "../data/bench";

/** How the reading of a file went. It is shown for as long as `data` is. */
interface Reading {
  file: File;
  data: Data;
  problem?: Cause;
  dropped?: number[];
}

class TestFile {
  latest?: Reading;

  constructor(private readonly widget: Widget<"doc">) {}

  async read(file: File, decimal?: Choices["decimal"]): Promise<void> {
    const { widget } = this;
    const { data } = widget.doc;
    const reading: Reading = (this.latest = { file, data });
    const choices = widget.ask.choicesForTest();
    try {
      const book = await Workbook.open(file, { language: readersLanguage(widget) });
      const { points, dropped } = (await book.convert({ ...choices, decimal })).data;
      if (this.latest !== reading || widget.doc.data !== data) return;
      widget.edit("testPoints", { tables: { test: points } });
      Object.assign(reading, { data: widget.doc.data, dropped });
    } catch (thrown) {
      reading.problem = causeOf(thrown);
    }
    widget.update();
  }
}

export function testFileView(widget: Widget<"doc">): TemplateResult {
  const { say } = widget.words;
  const reader = widget.local(TestFile);
  const reading = reader.latest?.data === widget.doc.data ? reader.latest : undefined;
  const again = (decimal?: Choices["decimal"]) => reading && reader.read(reading.file, decimal);
  return html`<div class="row">
      ${filePicker(say("evaluation.testFile"), FILE_TYPES, (file) => reader.read(file))}
      ${widget.doc.data.test?.length ? button(say("evaluation.removeTest"), () => widget.edit("testPoints")) : nothing}
    </div>
    ${fileProblem(widget, reading?.problem, { decimal: again, retry: () => again() })}
    ${droppedRows(widget, reading?.dropped)}`;
}
