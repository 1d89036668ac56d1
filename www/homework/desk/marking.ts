// Where a class's files are dropped. They stay in this browser, with the marks, until the teacher removes them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Remark } from "../../bindings";
import { button, filePicker, selectField, textField } from "../../controls/controls";
import { toJson } from "../../engine/core";
import { compile } from "../../engine/programs";
import { readAll, write } from "../../saved/database";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import { isEqual } from "../../widget/state/compare";
import type { Assignment, HandIn } from "../common/assignment";
import { readFile, readLink } from "../common/formats";
import { rules } from "../common/rules";
import type { Surface } from "../common/surface";
import type { Library } from "./library";
import { Markbook, type Paper } from "./markbook";
import { MarksView } from "./marks-view";
import { saveWorkbook } from "./workbook";

const CHOSEN = "marked assignment";

type Source = [name: string, read: () => Promise<Assignment | HandIn>];

function keyOf({ file, work }: Paper): string[] {
  return ["class", work.assignment.id, `${work.id} ${rules().plainName(work.name)} ${work.savedAt} ${file}`];
}

export class Marking {
  /** By their keys, so that a file that is dropped again replaces its earlier copy. */
  private readonly papers = new Map<string, Paper>();
  /** By the names of files that gave no hand-in. */
  private readonly refusals = new Map<string, Remark>();
  private latest: Paper[] = [];
  private chosen = recallInTab<string>(CHOSEN);
  private view?: MarksView;
  private isRemoving = false;
  private isUnsaved = false;

  constructor(
    private readonly surface: Surface,
    private readonly library: Library,
  ) {}

  async start(): Promise<void> {
    // Marking and its workbook must still work once the network has gone.
    for (const program of ["lab", "sheets"] as const) compile(program).catch(() => {});
    for (const remark of await readAll<Remark>("remark").catch(() => []))
      this.refusals.set(remark.file, remark);
    for (const { file, work } of await readAll<Paper>("class").catch(() => []))
      await this.takeOne([file, async () => rules().readHandIn(toJson(work))]);
    this.mark();
  }

  /** Marks anew if the assignment has been corrected, or has come or gone. */
  follow(): void {
    if (!isEqual(this.assignment, this.view?.book.assignment)) this.mark();
  }

  render(): TemplateResult {
    const { surface, view } = this;
    const { say } = surface.words;
    const take = (...files: File[]) => this.take(files.map((file) => [file.name, () => readFile(file)]));
    const drop = (event: DragEvent) => {
      event.preventDefault();
      void take(...(event.dataTransfer?.files ?? []));
    };
    const paste = (link: string) =>
      link && this.take([[say("share.link"), () => readLink(link, this.library.course)]]);
    const remarks = rules().groupedRemarks(toJson(this.remarks));
    const remark = ({ file, text }: Remark) => html`<li><strong>${file}</strong>: ${text}</li>`;
    return html`<div class="drop" @dragover=${(event: Event) => event.preventDefault()} @drop=${drop}>
        <p>${say("mark.drop")}</p>
        <div class="row">${filePicker(say("mark.choose"), ".json,.html,.zip,.txt", take, true)}</div>
        ${textField(say("mark.link"), "", paste)}
      </div>
      <div role="status">
        ${this.isUnsaved ? html`<p class="notice bad">${say("mark.unsaved")}</p>` : nothing}
        ${
          remarks.length > 0
            ? html`<ul class="notice remarks" tabindex="0" aria-label=${say("mark.files")}>
                ${remarks.map(remark)}
              </ul>`
            : nothing
        }
      </div>
      ${view ? [this.heading(view), view.render()] : nothing}
      ${this.papers.size + this.refusals.size > 0 ? this.removal() : nothing}`;
  }

  /** The assignments that pupils have handed in files for, the one with most files first. */
  private get assignments(): Assignment[] {
    return byCount([...this.papers.values()]).flatMap((id) => this.library.find(id) ?? []);
  }

  private get assignment(): Assignment | undefined {
    return this.assignments.find(({ id }) => id === this.chosen) ?? this.assignments[0];
  }

  private get remarks(): Remark[] {
    const { say } = this.surface.words;
    const { assignment, remarks = [] } = this.view?.book ?? {};
    // Files for another known assignment are only remarked on if they have just been dropped.
    const stray = (paper: Paper) => {
      const { id, title } = paper.work.assignment;
      const isKnown = this.library.find(id) !== undefined;
      if (id === assignment?.id || (isKnown && !this.latest.includes(paper))) return [];
      return {
        file: paper.file,
        text: say(isKnown ? "file.otherAssignment" : "file.unknownAssignment", { title }),
      };
    };
    return [...this.refusals.values(), ...[...this.papers.values()].flatMap(stray), ...remarks];
  }

  /** Marks what is not yet marked. */
  private mark(): void {
    const { assignment } = this;
    if (!isEqual(assignment, this.view?.book.assignment)) {
      this.view?.book.stop();
      this.view?.book.examiner.dispose();
      this.view = assignment && new MarksView(this.surface, new Markbook(this.surface, assignment));
    }
    void this.view?.book.mark(
      [...this.papers.values()].filter(({ work }) => work.assignment.id === assignment!.id),
    );
    this.surface.update();
  }

  private async take(sources: Source[]): Promise<void> {
    this.latest = [];
    for (const [file] of sources) this.refusals.delete(file);
    for (const source of sources) {
      const paper = await this.takeOne(source);
      if (paper) this.latest.push(paper);
      // Each is stored by itself, so that one which the browser refuses costs no other.
      if (paper) this.store(keyOf(paper), paper);
      this.store(["remark", source[0]], this.refusals.get(source[0]));
    }
    this.choose(byCount(this.latest).find((id) => this.library.find(id)) ?? this.chosen);
  }

  private async takeOne([file, read]: Source): Promise<Paper | undefined> {
    const { words } = this.surface;
    try {
      const work = await read();
      const remark = "questions" in work && (await this.library.adopt(work));
      if (remark) this.refusals.set(file, { file, text: words.say(remark) });
      if ("questions" in work) return undefined;
      const paper = { file, work };
      this.papers.set(String(keyOf(paper)), paper);
      return paper;
    } catch (thrown) {
      return void this.refusals.set(file, { file, text: words.error(thrown).message });
    }
  }

  private store(key: string[], value: unknown): void {
    write([key, value]).catch(() => this.surface.attempt(() => (this.isUnsaved = true)));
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
      <span class="note">${say("mark.count", { count: book.rows.length })}</span>
      <div class="row end">
        ${assignments.length > 1 ? selectField(say("write.window"), book.assignment.id, options, (id) => this.choose(id)) : nothing}
        ${button(say("mark.workbook"), save, { primary: true })}
      </div>
    </div>`;
  }

  private removal(): TemplateResult {
    const { surface } = this;
    const { say } = surface.words;
    const ask = (isRemoving: boolean) => () => surface.attempt(() => (this.isRemoving = isRemoving));
    return html`<div class="row">
      ${this.isRemoving ? [button(say("cancel"), ask(false)), button(say("saved.reallyDelete"), () => this.remove(), { primary: true })] : button(say("mark.remove"), ask(true))}
      <span class="note">${say("mark.aboutKeeping")}</span>
    </div>`;
  }

  /** The files that are shown or remarked on, with what the teacher has decided about them. */
  private remove(): void {
    for (const [name, paper] of this.papers) {
      const { id } = paper.work.assignment;
      if (id !== this.view?.book.assignment.id && this.library.find(id)) continue;
      this.papers.delete(name);
      for (const key of [keyOf(paper), ["marks", id], ["rows", id]]) this.store(key, undefined);
    }
    for (const file of this.refusals.keys()) this.store(["remark", file], undefined);
    this.refusals.clear();
    this.isRemoving = false;
    this.mark();
  }
}

/** The ids of their assignments, the commonest first. */
function byCount(papers: Paper[]): string[] {
  const counts = new Map<string, number>();
  for (const { work } of papers) counts.set(work.assignment.id, (counts.get(work.assignment.id) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1]).map(([id]) => id);
}
