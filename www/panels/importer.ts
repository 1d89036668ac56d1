// From a spreadsheet to points: a preview with guesses, which changes nothing until it is accepted.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices, ColumnNames, Preview } from "../bindings";
import { type Cause, causeOf } from "../engine/failure";
import type { Workbook } from "../engine/sheets";
import { PROGRESS_INTERVAL_MS } from "../engine/slices";
import type { Store } from "../store/store";
import { button, checkbox, checklist, field, progressBar, selectField, table } from "../views/controls";

const FILE_TYPES = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt";

class Abandoned extends Error {}

async function openWorkbook(source: File | string, onProgress?: (share: number) => void): Promise<Workbook> {
  return (await import("../engine/sheets")).Workbook.open(source, onProgress);
}

export class Importer {
  preview?: Preview;
  problem?: Cause;
  progress?: number;
  private book?: Workbook;
  private shownAt = 0;
  /** Changes with each file, so that work on an earlier one stops. */
  private file = {};

  constructor(private readonly store: Store) {}

  open(source: File | string): Promise<void> {
    this.dispose();
    const { file } = this;
    return this.work(async () => {
      const book = await openWorkbook(source, (share) => this.report(file, share));
      const preview = await book.preview({});
      if (file === this.file) [this.book, this.preview] = [book, preview];
    });
  }

  /** What `choices` leaves out is guessed again. */
  choose(choices: Choices): Promise<void> {
    const { book } = this;
    return this.work(async () => {
      const preview = await book?.preview(choices);
      if (book === this.book) this.preview = preview;
    });
  }

  accept(decimal?: Choices["decimal"]): Promise<void> {
    const { book, preview, store } = this;
    return this.work(async () => {
      const data = await book?.convert({ ...preview?.choices, decimal });
      if (!data || book !== this.book) return;
      store.change(store.withData(data));
      this.dispose();
    });
  }

  dispose(): void {
    this.file = {};
    this.book = this.preview = this.problem = this.progress = undefined;
    this.store.update();
  }

  private report(file: object, share: number): void {
    if (file !== this.file) throw new Abandoned();
    this.progress = share;
    if (performance.now() - this.shownAt < PROGRESS_INTERVAL_MS) return;
    this.shownAt = performance.now();
    this.store.update();
  }

  private async work(task: () => Promise<void>): Promise<void> {
    const { file } = this;
    [this.problem, this.progress] = [undefined, this.preview ? undefined : 0];
    this.store.update();
    const problem = await task().then(() => undefined, causeOf);
    if (file === this.file) [this.problem, this.progress] = [problem, undefined];
    this.store.update();
  }
}

export function filePicker(
  label: string,
  take: (file: File) => unknown,
  types: string = FILE_TYPES,
): TemplateResult {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  };
  return html`<label class="picker"
    >${label}<input class="unseen" type="file" accept=${types} @change=${change}
  /></label>`;
}

/** Reads test points into the same columns and classes as the training points. */
export function readTestFile(store: Store, file: File): Promise<void> {
  return store.attempt(async () => {
    const { data } = store.doc;
    const like =
      data.names?.features && data.names.target && data.names.positive
        ? (data.names as ColumnNames)
        : undefined;
    const { points, dropped } = await (await openWorkbook(file)).convert({ like });
    if (store.doc.data !== data) return;
    store.change({ ...store.doc, data: { ...data, test: points } });
    store.local(TestFile).dropped = dropped;
  });
}

export class TestFile {
  dropped?: number[];
}

export function importView(store: Store): TemplateResult {
  const { say } = store.words;
  const importer = store.local(Importer);
  const { preview, problem, progress } = importer;
  const paste = (event: ClipboardEvent) => {
    event.preventDefault();
    void importer.open(event.clipboardData?.getData("text") ?? "");
  };
  const typed = ({ target }: Event) => importer.open((target as HTMLTextAreaElement).value);
  const start = html`<div class="drop">
    <div class="row">
      ${filePicker(say("import.choose"), (file) => importer.open(file))}<span class="note"
        >${say("import.drop")}</span
      >
    </div>
    ${field(say("import.paste"), html`<textarea rows="2" @paste=${paste} @change=${typed}></textarea>`)}
    <p class="note">${say("import.private")}</p>
  </div>`;
  const marks = (["comma", "point"] as const).map((mark) =>
    button(say(`import.${mark}`), () => importer.accept(mark)),
  );
  return html`<legend>${say("import.title")}</legend>
    ${preview ? choiceForm(store, importer, preview) : start}
    ${progress === undefined ? nothing : progressBar(store, say("import.reading"), progress, () => importer.dispose())}
    <div role="alert">
      ${problem ? html`<p class="notice bad">${store.words.explain(problem)}</p>` : nothing}
    </div>
    ${problem?.code === "ambiguousNumber" ? html`<div class="row">${marks}</div>` : nothing}
    ${
      preview
        ? html`<div class="row">
            ${button(say("import.accept"), () => importer.accept(), { primary: true, disabled: progress !== undefined })}
            ${button(say("cancel"), () => importer.dispose())}
          </div>`
        : nothing
    }`;
}

function choiceForm(
  store: Store,
  importer: Importer,
  { sheets, columns, sample, rowCount, choices: chosen }: Preview,
): TemplateResult {
  const { say } = store.words;
  const same = (names: string[]) => names.map((name): [string | undefined, string] => [name, name]);
  const { sheet, header, target, positive } = chosen;
  const labels = columns.find(({ name }) => name === target)?.labels ?? [];
  const features = columns
    .filter(({ name }) => name !== target)
    .map(({ name, kind, distinct }): [string, string] => [
      name,
      kind === "text" ? say("import.textColumn", { name, count: distinct }) : name,
    ]);
  return html`<p class="note">${say("import.rows", { count: rowCount })}</p>
    ${table(
      say("import.title"),
      columns.map(({ name }) => name),
      sample.slice(0, 4),
    )}
    ${checkbox(say("import.header"), header ?? true, (on) => importer.choose({ sheet, header: on }))}
    <div class="fields">
      ${sheets.length > 1 ? selectField(say("import.sheet"), sheet, same(sheets), (name) => importer.choose({ sheet: name })) : nothing}
      ${selectField(say("import.target"), target, same(columns.map(({ name }) => name)), (name) => importer.choose({ sheet, header, target: name }))}
      ${selectField(say("import.positive"), positive, same(labels), (label) => importer.choose({ ...chosen, positive: label }))}
    </div>
    <fieldset>
      <legend class="note">${say("import.features")}</legend>
      ${checklist(chosen.features ?? [], features, (ticked) => importer.choose({ ...chosen, features: ticked }))}
    </fieldset>`;
}
