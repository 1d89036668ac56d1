// Where a class's files are dropped. They stay in this browser, with the marks, until the teacher removes them.
import { type TemplateResult, html, nothing } from "lit-html";
import { compile } from "../../engine/programs";
import { readAll, write } from "../../saved/database";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import { isEqual } from "../../widget/state/compare";
import { button, selectField } from "../../controls/controls";
import type { Assignment } from "../common/assignment";
import { readHandIn, textOf } from "../common/formats";
import type { Surface } from "../common/surface";
import { Markbook } from "./markbook";
import { MarksView } from "./marks-view";
import { type Paper, type Remark, pupilKey } from "./pile";
import { saveWorkbook } from "./workbook";

const CHOSEN = "marked assignment";

function keyOf({ file, work }: Paper): string[] {
  return ["class", work.assignment.id, `${pupilKey(work)} ${work.savedAt} ${file}`];
}

export class Marking {
  private papers: Paper[] = [];
  /** The files of the latest drop that were not taken in. */
  private unreadable: Remark[] = [];
  private latest = new Set<Paper>();
  private chosen = recallInTab<string>(CHOSEN);
  private view?: MarksView;
  private isRemoving = false;

  constructor(
    private readonly surface: Surface,
    /** Every assignment that the teacher has. */
    private readonly known: () => Assignment[],
    /** Takes in a page that was handed out, and says whether it did. */
    private readonly adopt: (page: File) => Promise<boolean>,
  ) {}

  async start(): Promise<void> {
    // Marking and its workbook must still work once the network has gone.
    for (const program of ["lab", "sheets"] as const) compile(program).catch(() => {});
    this.papers = await readAll<Paper>("class").catch(() => []);
    this.mark();
  }

  /** Marks what is not yet marked, or everything if the assignment has been edited. */
  mark(): void {
    const [first] = this.assignments;
    const assignment = this.assignments.find(({ id }) => id === this.chosen) ?? first;
    if (!isEqual(assignment, this.view?.book.assignment)) {
      this.view?.book.stop();
      this.view?.book.examiner.dispose();
      this.view = assignment && new MarksView(this.surface, new Markbook(this.surface, assignment));
    }
    void this.view?.book.mark(this.papersFor(assignment!.id));
    this.surface.update();
  }

  render(): TemplateResult {
    const { surface, view, remarks } = this;
    const { say } = surface.words;
    const take = (files: FileList | null | undefined) => surface.attempt(() => this.take([...(files ?? [])]));
    const drop = (event: DragEvent) => {
      event.preventDefault();
      void take(event.dataTransfer?.files);
    };
    const pick = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      void take(input.files);
      input.value = "";
    };
    const remark = ({ file, text }: Remark) => html`<li><strong>${file}</strong>: ${text}</li>`;
    return html`<div class="drop" @dragover=${(event: Event) => event.preventDefault()} @drop=${drop}>
        <p>${say("mark.drop")}</p>
        <div class="row">
          <label class="picker"
            >${say("mark.choose")}<input
              class="unseen"
              type="file"
              multiple
              accept=".json,.html,.txt"
              @change=${pick}
          /></label>
        </div>
      </div>
      <div role="status">
        ${
          remarks.length > 0
            ? html`<ul class="notice remarks" tabindex="0" aria-label=${say("mark.files")}>
                ${remarks.map(remark)}
              </ul>`
            : nothing
        }
      </div>
      ${view ? [this.heading(view), view.render()] : nothing}
      ${this.papers.length > 0 ? this.removal() : nothing}`;
  }

  /** The assignments that pupils have handed in files for, the one with most files first. */
  private get assignments(): Assignment[] {
    const count = ({ id }: Assignment) => this.papersFor(id).length;
    return this.known()
      .filter((own) => count(own) > 0)
      .toSorted((a, b) => count(b) - count(a));
  }

  private get remarks(): Remark[] {
    const { say } = this.surface.words;
    const { assignment, remarks = [] } = this.view?.book ?? {};
    const known = new Set(this.known().map(({ id }) => id));
    // Files for other assignments are only remarked on if they have just been dropped, or if the assignment is
    // unknown.
    const strays = this.papers.filter(
      (paper) =>
        paper.work.assignment.id !== assignment?.id &&
        (this.latest.has(paper) || !known.has(paper.work.assignment.id)),
    );
    const stray = ({ file, work: { assignment: own } }: Paper) => ({
      file,
      text: say(known.has(own.id) ? "file.otherAssignment" : "file.unknownAssignment", { title: own.title }),
    });
    return [...this.unreadable, ...strays.map(stray), ...remarks];
  }

  private papersFor(id: string): Paper[] {
    return this.papers.filter(({ work }) => work.assignment.id === id);
  }

  private async take(files: File[]): Promise<void> {
    const added: Paper[] = [];
    this.unreadable = [];
    for (const file of files) {
      try {
        if (!/\.html?$/i.test(file.name))
          added.push({ file: file.name, work: readHandIn(await textOf(file)) });
        else if (!(await this.adopt(file)))
          this.unreadable.push({ file: file.name, text: this.surface.words.say("file.otherPage") });
      } catch (thrown) {
        this.unreadable.push({ file: file.name, text: this.surface.words.error(thrown).message });
      }
    }
    // A file that is dropped again replaces its earlier copy.
    const keys = new Set(added.map((paper) => String(keyOf(paper))));
    this.papers = [...this.papers.filter((paper) => !keys.has(String(keyOf(paper)))), ...added];
    this.latest = new Set(added);
    const share = ({ id }: Assignment) => added.filter(({ work }) => work.assignment.id === id).length;
    const [likeliest] = this.assignments.filter(share).toSorted((a, b) => share(b) - share(a));
    this.choose(likeliest?.id ?? this.chosen);
    // Without storage, the files can be dropped again.
    write(...added.map((paper): [string[], Paper] => [keyOf(paper), paper])).catch(() => {});
  }

  private choose(id: string | undefined): void {
    rememberInTab(CHOSEN, (this.chosen = id));
    this.mark();
  }

  private heading({ book }: MarksView): TemplateResult {
    const { surface, assignments } = this;
    const { say } = surface.words;
    const options = assignments.map(({ id, title }): [string, string] => [id, title]);
    const save = () => surface.attempt(() => saveWorkbook(surface.words, book, this.remarks));
    return html`<div class="row">
      <h3>${book.assignment.title}</h3>
      <span class="note">${say("mark.count", { count: book.papers.length })}</span>
      <div class="row end">
        ${assignments.length > 1 ? selectField(say("write.window"), book.assignment.id, options, (id) => this.choose(id)) : nothing}
        ${button(say("mark.workbook"), save, { primary: true })}
      </div>
    </div>`;
  }

  private removal(): TemplateResult {
    const { surface } = this;
    const { say } = surface.words;
    const id = this.view?.book.assignment.id;
    const ask = (isRemoving: boolean) => () => surface.attempt(() => (this.isRemoving = isRemoving));
    const remove = async () => {
      const known = new Set(this.known().map((own) => own.id));
      const gone = this.papers.filter(
        ({ work }) => work.assignment.id === id || !known.has(work.assignment.id),
      );
      this.papers = this.papers.filter((paper) => !gone.includes(paper));
      Object.assign(this, { isRemoving: false, unreadable: [] });
      this.mark();
      await write(
        ...[...gone.map(keyOf), ["marks", id ?? ""]].map((key): [string[], undefined] => [key, undefined]),
      ).catch(() => {});
    };
    return html`<div class="row">
      ${this.isRemoving ? [button(say("cancel"), ask(false)), button(say("saved.reallyDelete"), () => surface.attempt(remove), { primary: true })] : button(say("mark.remove"), ask(true))}
      <span class="note">${say("mark.aboutKeeping")}</span>
    </div>`;
  }
}
