// From a spreadsheet to points: a preview with guesses, which changes nothing until it is accepted.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices, Preview, TaskChoice } from "../bindings";
import { type Cause, causeOf, isPassing } from "../engine/failure";
import { Workbook } from "../engine/sheets";
import { PROGRESS_INTERVAL_MS } from "../engine/slices";
import type { Store } from "../store/store";
import {
  button,
  checkbox,
  checklist,
  field,
  filePicker,
  progressBar,
  selectField,
  table,
} from "../views/controls";

export const FILE_TYPES = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt";

const TASKS: TaskChoice[] = ["two", "classes", "number"];

class Abandoned extends Error {}

export class Importer {
  preview?: Preview;
  problem?: Cause;
  progress?: number;
  private source?: File | string;
  private book?: Workbook;
  private shownAt = 0;
  /** Changes with each file, so that work on an earlier one stops. */
  private file = {};

  constructor(private readonly store: Store) {}

  open(source: File | string): Promise<void> {
    this.dispose();
    this.source = source;
    const { file } = this;
    return this.work(async () => {
      const book = await Workbook.open(source, (share) => this.report(file, share));
      const preview = await book.preview({});
      if (file === this.file) Object.assign(this, { book, preview });
    });
  }

  async reopen(): Promise<void> {
    if (this.source !== undefined) await this.open(this.source);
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
      store.replaceData(data);
      store.host.reveal();
      this.dispose();
    });
  }

  dispose(): void {
    this.file = {};
    this.source = this.book = this.preview = this.problem = this.progress = undefined;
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
    this.problem = undefined;
    this.progress = this.preview ? undefined : 0;
    this.store.update();
    const problem = await task().then(() => undefined, causeOf);
    if (file === this.file) Object.assign(this, { problem, progress: undefined });
    this.store.update();
  }
}

/** Why a file could not be read, with buttons where the user can answer or try again. */
export function fileProblem(
  store: Store,
  problem: Cause | undefined,
  answers: { decimal(mark: Choices["decimal"]): unknown; retry(): unknown },
): TemplateResult {
  const { say } = store.words;
  const marks = (["comma", "point"] as const).map((mark) =>
    button(say(`import.${mark}`), () => answers.decimal(mark)),
  );
  return html`<div role="alert">
      ${problem ? html`<p class="notice bad">${store.words.explain(problem)}</p>` : nothing}
    </div>
    ${problem?.code === "ambiguousNumber" ? html`<div class="row">${marks}</div>` : nothing}
    ${problem && isPassing(problem) ? html`<div class="row">${button(say("retry"), answers.retry)}</div>` : nothing}`;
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
      ${filePicker(say("import.choose"), FILE_TYPES, (file) => importer.open(file))}<span class="note"
        >${say("import.drop")}</span
      >
    </div>
    ${field(say("import.paste"), html`<textarea rows="2" @paste=${paste} @change=${typed}></textarea>`)}
    <p class="note">${say("import.private")}</p>
  </div>`;
  return html`<legend>${say("import.title")}</legend>
    ${preview ? choiceForm(store, importer, preview) : start}
    ${progress === undefined ? nothing : progressBar(store.words, say("import.reading"), progress, () => importer.dispose())}
    ${fileProblem(store, problem, { decimal: (mark) => importer.accept(mark), retry: () => importer.reopen() })}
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
  const { sheet, header, target, task, positive } = chosen;
  const tasks = TASKS.map((name): [TaskChoice | undefined, string] => [name, say(`task.${name}`)]);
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
      ${selectField(say("import.task"), task, tasks, (name) => importer.choose({ ...chosen, task: name, positive: undefined }))}
      ${task === "two" ? selectField(say("import.positive"), positive, same(labels), (label) => importer.choose({ ...chosen, positive: label })) : nothing}
    </div>
    <fieldset>
      <legend class="note">${say("import.features")}</legend>
      ${checklist(chosen.features ?? [], features, (ticked) => importer.choose({ ...chosen, features: ticked }))}
    </fieldset>`;
}
