// The teachers' desk: assignments to hand out, the teacher's own, and the marking.
import { type TemplateResult, html, nothing } from "lit-html";
import { actionSelect, button, filePicker, notice, optionsOf } from "../../controls/controls";
import { Failure } from "../../i18n/failure";
import { newId } from "../../saved/database";
import { type Assignment, asked, newAssignment } from "../common/assignment";
import { readFile } from "../common/formats";
import { prose } from "../common/pieces";
import type { Surface } from "../common/surface";
import { Dialog, type Tab } from "../write/dialog";
import { fetchScript } from "../write/hand-out";
import type { Library } from "./library";
import { Marking } from "./marking";

export class Desk {
  private readonly marking: Marking;
  /** About the file that was last opened. */
  private remark?: string;

  constructor(
    private readonly surface: Surface,
    private readonly library: Library,
  ) {
    this.marking = new Marking(surface, library);
  }

  async start(): Promise<void> {
    fetchScript().catch(() => {});
    await this.library.refresh();
    await this.marking.start();
    // An assignment may have been written or corrected in another tab.
    addEventListener(
      "focus",
      () => this.surface.host.isConnected && this.change(() => this.library.refresh()),
    );
  }

  render(): TemplateResult {
    const { surface, library } = this;
    const { say, language } = surface.words;
    const fromCourse = (kind: string) =>
      library.course
        .filter(({ id, lang }) => id.startsWith(kind) && lang === language)
        .map(({ id }) => library.find(id)!);
    const readyMade = fromCourse("ready-");
    const lessons = optionsOf(fromCourse("lesson-"), ({ title }, index) => `${index + 1}. ${title}`);
    const own = library.own.filter((each) => !readyMade.includes(each) && !this.isUntouched(each));
    const { lost } = library;
    return html`<div class="stack desk">
      <h2>${say("desk.handOut")}</h2>
      <div class="cards">${readyMade.map((each) => this.card(each))}</div>
      <div class="row">
        ${actionSelect(say("desk.lesson"), lessons, (chosen) => this.open(chosen, "handOut"))}
        ${button(say("desk.new"), () => this.open(newAssignment(newId(), language), "write"))}
        ${filePicker(say("desk.open"), ".html,.zip,.json", (file) => surface.attempt(() => this.reopen(file)))}
      </div>
      ${notice(this.remark)}
      ${
        own.length > 0
          ? html`<h3>${say("desk.own")}</h3>
              <div class="cards">${own.map((each) => this.card(each))}</div>`
          : nothing
      }
      ${lost ? html`<div class="notice row" role="status">${say("desk.lost", { title: lost.title })} ${button(say("undo"), () => this.change(() => library.keep(lost)))}</div>` : nothing}
      <h2>${say("desk.mark")}</h2>
      ${this.marking.render()}
      <p class="note">${say("practice")}</p>
    </div>`;
  }

  /** Whether it comes with the course, and has not been corrected. */
  private isUntouched(assignment: Assignment): boolean {
    return assignment.revision === this.library.original(assignment)?.revision;
  }

  private card(assignment: Assignment): TemplateResult {
    const { library } = this;
    const { say } = this.surface.words;
    const title = assignment.title || say("write.untitled");
    const isFromCourse = library.original(assignment) !== undefined;
    const copy = () =>
      this.open({ ...assignment, id: newId(), title: say("desk.copyOf", { title }) }, "write");
    const remove = () => this.change(() => library.remove(assignment));
    const actions = this.isUntouched(assignment)
      ? button(say("desk.try"), () => this.open(assignment, "preview"))
      : [
          button(say("desk.edit"), () => this.open(assignment, "write")),
          button(say("desk.copy"), copy, { icon: "plus" }),
          button(say(isFromCourse ? "desk.revert" : "desk.delete"), remove, {
            icon: isFromCourse ? "reset" : "remove",
          }),
        ];
    return html`<section class="card stack" role="group" aria-label=${title}>
      <h3>${title}</h3>
      ${isFromCourse ? prose(assignment.instructions) : nothing}
      <p class="note">
        ${say("desk.questions", { count: asked(assignment).length })}
        ${isFromCourse && !this.isUntouched(assignment) ? `· ${say("desk.corrected")}` : nothing}
      </p>
      <div class="row quiet">
        ${button(say("tab.handOut"), () => this.open(assignment, "handOut"), { primary: true })} ${actions}
      </div>
    </section>`;
  }

  private async open(assignment: Assignment, tab: Tab): Promise<void> {
    const { surface, library } = this;
    const edited = await Dialog.open(
      surface.host,
      surface.words,
      assignment,
      tab,
      library.original(assignment),
    ).closed;
    await this.change(() => (edited === assignment ? library.refresh() : library.keep(edited)));
  }

  private async reopen(file: File): Promise<void> {
    const assignment = await readFile(file);
    if (!("questions" in assignment)) throw new Failure({ code: "notAnAssignment" });
    const remark = await this.library.adopt(assignment);
    this.remark = remark && `${file.name}: ${this.surface.words.say(remark)}`;
    await this.open(this.library.find(assignment.id)!, "write");
  }

  /** The marks follow every change to the library. */
  private change(work: () => Promise<void>): Promise<void> {
    return this.surface.attempt(() => work().then(() => this.marking.follow()));
  }
}
