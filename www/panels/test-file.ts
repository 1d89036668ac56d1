// A second spreadsheet, read into the same columns and classes as the training points.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices, ColumnNames, Data } from "../bindings";
import { type Cause, causeOf } from "../engine/failure";
import { Workbook } from "../engine/sheets";
import type { Store } from "../store/store";
import { button, filePicker } from "../views/controls";
import { classNames } from "../views/names";
import { FILE_TYPES, droppedRows, fileProblem } from "./import/file-problem";
import { readersLanguage } from "./import/bench";

/** How the reading of a file went. It is shown for as long as `data` is. */
interface Reading {
  file: File;
  data: Data;
  problem?: Cause;
  dropped?: number[];
}

class TestFile {
  latest?: Reading;

  constructor(private readonly store: Store) {}

  async read(file: File, decimal?: Choices["decimal"]): Promise<void> {
    const { store } = this;
    const { data } = store.doc;
    const reading: Reading = (this.latest = { file, data });
    // A class that was added here has no name of its own, and the file may call it as the page does.
    const names = data.names?.classes?.some(Boolean)
      ? { ...data.names, classes: classNames(store) }
      : data.names;
    const namesTargets = { two: names?.positive, classes: names?.classes?.some(Boolean), number: true }[
      store.task
    ];
    const like = names?.features && names.target && namesTargets ? (names as ColumnNames) : undefined;
    try {
      // Classes without names are written in the file as they are in the experiment: as their numbers.
      const task = store.task === "two" ? "two" : "number";
      const book = await Workbook.open(file, { language: readersLanguage(store) });
      const { points, dropped } = (await book.convert({ like, task, decimal })).data;
      if (this.latest !== reading || store.doc.data !== data) return;
      store.edit({ ...store.doc, data: { ...data, test: points } });
      Object.assign(reading, { data: store.doc.data, dropped });
    } catch (thrown) {
      reading.problem = causeOf(thrown);
    }
    store.update();
  }
}

export function testFileView(store: Store): TemplateResult {
  const { say } = store.words;
  const reader = store.local(TestFile);
  const reading = reader.latest?.data === store.doc.data ? reader.latest : undefined;
  const again = (decimal?: Choices["decimal"]) => reading && reader.read(reading.file, decimal);
  const { test, ...rest } = store.doc.data;
  const remove = () => store.edit({ ...store.doc, data: rest });
  return html`<div class="row">
      ${filePicker(say("evaluation.testFile"), FILE_TYPES, (file) => reader.read(file))}
      ${test?.length ? button(say("evaluation.removeTest"), remove) : nothing}
    </div>
    ${fileProblem(store, reading?.problem, { decimal: again, retry: () => again() })}
    ${droppedRows(store, reading?.dropped)}`;
}
