// The teachers' desk: assignments to hand out, the teacher's own, and the marking.
import { type TemplateResult, html, nothing } from "lit-html";
import { newId } from "../../saved/database";
import { isEqual } from "../../widget/state/compare";
import { actionSelect, button, filePicker } from "../../controls/controls";
import { type Assignment, asked, newAssignment } from "../common/assignment";
import { readAssignmentPage, textOf } from "../common/formats";
import { forgetAssignment, keepAssignment, ownAssignments } from "../common/library";
import { prose } from "../common/pieces";
import type { Surface } from "../common/surface";
import { Dialog, type Tab } from "../write/dialog";
import { fetchScript } from "../write/hand-out";
import { Marking } from "./marking";

/** What the build puts in the teachers' page. */
export interface Catalogue {
  readyMade: Assignment[];
  lessons: Assignment[];
}

export class Desk {
  private own: Assignment[] = [];
  /** The one that was last deleted, which can be brought back. */
  private deleted?: Assignment;
  private readonly marking: Marking;

  constructor(
    private readonly surface: Surface,
    private readonly catalogue: Catalogue,
  ) {
    this.marking = new Marking(
      surface,
      () => this.known,
      async (page) => this.adopt(readAssignmentPage(await textOf(page))),
    );
  }

  async start(): Promise<void> {
    fetchScript().catch(() => {});
    await this.refresh();
    await this.marking.start();
    // An assignment may have been written from a figure in another tab.
    addEventListener("focus", () => this.surface.host.isConnected && void this.refresh());
  }

  render(): TemplateResult {
    const { surface, catalogue, deleted } = this;
    const { say, language } = surface.words;
    const lessons = catalogue.lessons.map((own, index): [Assignment, string] => [
      own,
      `${index + 1}. ${own.title}`,
    ]);
    const own = this.own.filter((each) => !this.isBorrowed(each));
    const reopen = (file: File) => surface.attempt(() => this.reopen(file));
    return html`<div class="stack desk">
      <h2>${say("desk.handOut")}</h2>
      <div class="cards">${catalogue.readyMade.map((each) => this.card(each))}</div>
      <div class="row">
        ${actionSelect(say("desk.lesson"), lessons, (chosen) => this.open(chosen, "handOut"))}
        ${button(say("desk.new"), () => this.open(newAssignment(newId(), language), "write"))}
        ${filePicker(say("desk.open"), ".html", reopen)}
      </div>
      ${
        own.length > 0
          ? html`<h3>${say("desk.own")}</h3>
              <div class="cards">${own.map((each) => this.card(each))}</div>`
          : nothing
      }
      ${deleted ? html`<div class="notice row" role="status">${say("write.removed")} ${button(say("undo"), () => surface.attempt(() => this.keep(deleted)))}</div>` : nothing}
      <h2>${say("desk.mark")}</h2>
      ${this.marking.render()}
      <p class="note">${say("practice")}</p>
    </div>`;
  }

  /**
   * Every assignment that can be marked. A stored copy wins over the course's, which may have changed since it
   * was handed out.
   */
  private get known(): Assignment[] {
    return [...this.own, ...this.fromCourse.filter(({ id }) => !this.own.some((own) => own.id === id))];
  }

  private get fromCourse(): Assignment[] {
    return [...this.catalogue.readyMade, ...this.catalogue.lessons];
  }

  /** Whether it comes with the course, in which case an edit makes a copy. */
  private isBorrowed({ id }: Assignment): boolean {
    return this.fromCourse.some((own) => own.id === id);
  }

  private card(assignment: Assignment): TemplateResult {
    const { say } = this.surface.words;
    const title = assignment.title || say("write.untitled");
    const remove = async () => {
      await forgetAssignment(assignment).catch(() => {});
      this.own = this.own.filter((own) => own !== assignment);
      this.deleted = assignment;
    };
    return html`<section class="card stack" role="group" aria-label=${title}>
      <h3>${title}</h3>
      ${this.isBorrowed(assignment) ? prose(assignment.instructions) : nothing}
      <p class="note">${say("desk.questions", { count: asked(assignment).length })}</p>
      <div class="row quiet">
        ${button(say("tab.handOut"), () => this.open(assignment, "handOut"), { primary: true })}
        ${this.isBorrowed(assignment) ? button(say("desk.try"), () => this.open(assignment, "preview")) : [button(say("desk.edit"), () => this.open(assignment, "write")), button(say("desk.delete"), () => this.surface.attempt(remove), { icon: "remove" })]}
      </div>
    </section>`;
  }

  private async open(assignment: Assignment, tab: Tab): Promise<void> {
    const { host, words } = this.surface;
    const edited = await Dialog.open(host, words, assignment, tab, this.isBorrowed(assignment)).closed;
    // Where the browser stores nothing, it lasts for as long as the page is open.
    if (edited !== assignment) this.own = [edited, ...this.own.filter(({ id }) => id !== edited.id)];
    await this.refresh();
    this.marking.mark();
  }

  /**
   * Stores an assignment from a handed-out page. If the teacher has a different edition here, that may be a
   * corrected one, so it stays and the result is false.
   */
  private async adopt(assignment: Assignment): Promise<boolean> {
    const own = this.own.find(({ id }) => id === assignment.id);
    if (own && !this.isBorrowed(own) && !isEqual(own, assignment)) return false;
    await this.keep(assignment);
    return true;
  }

  private async reopen(page: File): Promise<void> {
    const assignment = readAssignmentPage(await textOf(page));
    const copy = () => ({
      ...assignment,
      id: newId(),
      title: this.surface.words.say("desk.copy", { title: assignment.title }),
    });
    await this.open((await this.adopt(assignment)) ? assignment : copy(), "write");
  }

  private async keep(assignment: Assignment): Promise<void> {
    this.own = [assignment, ...this.own.filter(({ id }) => id !== assignment.id)];
    this.deleted = undefined;
    await keepAssignment(assignment).catch(() => {});
  }

  private async refresh(): Promise<void> {
    this.own = await ownAssignments().catch(() => this.own);
    this.surface.update();
  }
}
