// What a pupil sees: one question at a time beside its figure, and the way to hand in.
import { type TemplateResult, html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Experiment, Gate } from "../../bindings";
import { Failure } from "../../i18n/failure";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import { downloadJson, fileName } from "../../share/download";
import type { Platform } from "../../share/platform";
import { isEqual } from "../../widget/state/compare";
import { button, filePicker, fold, notice } from "../../controls/controls";
import { type Assignment, type HandIn, type Question, asked, numberOf } from "../common/assignment";
import { Examiner } from "../common/examiner";
import { kept, restored } from "../common/figures";
import { readFile } from "../common/formats";
import { prose, whenReady, widgetWith } from "../common/pieces";
import type { Surface } from "../common/surface";
import { NameField } from "./name-field";
import type { Notebook } from "./notebook";
import { QuestionCard } from "./question-card";

/** Longer instructions go under the question, so that it stays on a phone's first screen. */
const SHORT_INSTRUCTIONS = 160;

export class Worksheet {
  readonly examiner: Examiner;
  private readonly assignment: Assignment;
  private readonly card: QuestionCard;
  private readonly nameField: NameField;
  private page: number;
  /** What the last press of "Hand in" led to, and the work that it was about. */
  private receipt?: { text: string; work: HandIn };

  constructor(
    private readonly surface: Surface,
    private readonly notebook: Notebook,
    private readonly platform?: Platform,
    private readonly isPreview = false,
  ) {
    const assignment = (this.assignment = notebook.assignment);
    this.examiner = new Examiner(surface.words, assignment);
    this.card = new QuestionCard(surface, notebook, this.examiner);
    this.nameField = new NameField(surface, notebook);
    const remembered = isPreview ? 0 : Number(platform ? platform.place : recallInTab(this.pageKey)) || 0;
    this.page = remembered in assignment.questions ? remembered : 0;
    notebook.onChange = () => surface.update();
    if (assignment.feedback === "immediate") void this.card.recall();
    if (!isPreview && !platform) addEventListener("focus", () => void notebook.catchUp());
  }

  render(): TemplateResult {
    const { title, instructions, questions } = this.assignment;
    const { say } = this.surface.words;
    const question = questions[this.page]!;
    const number = numberOf(this.assignment, question);
    const { gate, isFinal } = this.notebook.page(question);
    const isReview = this.platform?.mode === "review";
    const isShort = instructions.length <= SHORT_INSTRUCTIONS;
    const heading =
      number > 0 ? say("pupil.question", { number, count: asked(this.assignment).length }) : say("type.read");
    return html`<div class="worksheet">
      <div class="head">
        <h1>${title}</h1>
        ${this.platform?.pupilName ? html`<p>${this.notebook.work.name}</p>` : this.nameField.render()}
      </div>
      ${this.nameField.offer()} ${notice(this.platform?.isReadOnly && say("pupil.review"))}
      ${this.notebook.isUnsaved ? this.unsaved() : nothing}
      ${isShort && this.page === 0 ? prose(instructions) : nothing}
      <div class="task ${question.figure === undefined || gate ? "" : "with-figure"}">
        <section class="stack">
          ${this.pages()}
          <h2 tabindex="-1">
            ${heading}
            ${number > 0 ? html`<span class="note">${say("pupil.points", { count: question.points })}</span>` : nothing}
          </h2>
          ${gate ? this.closed(gate) : keyed(question, html`<fieldset class="stack" ?disabled=${isFinal || isReview}>${this.card.render(question)}</fieldset>`)}
          ${notice(isFinal && say("pupil.isFinal"))}
          ${
            instructions.trim() && !(isShort && this.page === 0)
              ? fold(say("write.instructions"), prose(instructions), true)
              : nothing
          }
        </section>
        ${gate ? nothing : this.figure(question)}
        ${question.type === "goal" && !gate && !isReview ? html`<div class="stack">${this.card.checking(question)}</div>` : nothing}
        <div class="row onward">
          ${button(say("pupil.previous"), () => this.turnTo(this.page - 1), { disabled: this.page === 0 })}
          ${button(say("pupil.next"), () => this.turnTo(this.page + 1), { disabled: this.page === questions.length - 1 })}
        </div>
      </div>
      ${this.platform?.isReadOnly ? nothing : this.handingIn()}
    </div>`;
  }

  private get pageKey(): string {
    return `page ${this.assignment.id}`;
  }

  private turnTo(page: number): void {
    this.page = page;
    if (this.platform) void this.platform.report({ place: String(page) });
    else if (!this.isPreview) rememberInTab(this.pageKey, page);
    this.surface.focus(".worksheet h2");
  }

  /** In place of a page that would give an earlier answer away. */
  private closed({ waitsFor, question: index }: Gate): TemplateResult {
    const { say } = this.surface.words;
    const earlier = this.assignment.questions[index]!;
    const number = numberOf(this.assignment, earlier);
    return html`<p>${say(`pupil.waitsFor.${waitsFor}`, { number })}</p>
      <div class="row">
        ${waitsFor === "finalAnswer" ? button(say("pupil.makeFinal"), () => this.notebook.answer(earlier.id, { isFinal: true }), { primary: true }) : nothing}
        ${button(say("pupil.backTo", { number }), () => this.turnTo(index))}
      </div>`;
  }

  private unsaved(): TemplateResult {
    const { say } = this.surface.words;
    return html`<div class="notice bad row" role="alert">
      <p>${say(this.platform ? "pupil.platformFull" : "pupil.unsaved")}</p>
      ${button(say("pupil.saveFile"), () => this.saveFile())}
    </div>`;
  }

  private pages(): TemplateResult {
    const { say } = this.surface.words;
    const page = (question: Question, index: number) => {
      const number = numberOf(this.assignment, question);
      const isAnswered = !this.notebook.page(question).isBlank;
      const state =
        this.card.verdictOn(question)?.status === "right" ? "right" : isAnswered ? "answered" : "blank";
      const label =
        number > 0
          ? `${say("pupil.questionNumber", { number })}: ${say(`status.${state}`)}`
          : say("pupil.readingPage", { number: index + 1 });
      return html`<button
        type="button"
        class="${number > 0 ? state : "read"} ${this.notebook.page(question).gate ? "closed" : ""}"
        aria-label=${label}
        aria-current=${index === this.page ? "step" : nothing}
        @click=${() => this.turnTo(index)}
      >
        ${number || "¶"}
      </button>`;
    };
    return html`<nav class="pages" aria-label=${say("write.questions")}>
      ${this.assignment.questions.map(page)}
    </nav>`;
  }

  private figure(question: Question): unknown {
    const { surface, notebook, assignment } = this;
    const { numbers } = notebook.page(question);
    if (!assignment.figures[question.figure ?? -1] || numbers === undefined) return nothing;
    const widget = surface.await("figure", [question, numbers, notebook.generation], async () => {
      const given = await this.examiner.figureFor(question, numbers, true);
      const stored = () => notebook.answerTo(question.id)?.experiment;
      const keep = (own: Experiment) => {
        const experiment = kept(own, given);
        if (!isEqual(experiment, stored()) && this.platform?.mode !== "review")
          notebook.answer(question.id, { experiment }, question.type === "goal");
      };
      return widgetWith(assignment.lang, given, stored() && restored(stored(), given), keep);
    });
    return html`<div class="beside">${whenReady(surface.words, widget, (lab) => lab)}</div>`;
  }

  private handingIn(): TemplateResult {
    const { surface, notebook, platform, receipt } = this;
    const { say } = surface.words;
    const questions = asked(this.assignment);
    const answered = questions.filter((question) => !notebook.page(question).isBlank).length;
    const reopen = (file: File) =>
      surface.attempt(async () => {
        const work = await readFile(file);
        if ("questions" in work) throw new Failure({ code: "notAHandIn" });
        // On a platform the work stays the signed-in pupil's.
        notebook.carryOn(platform ? { ...work, id: notebook.work.id, name: notebook.work.name } : work);
        await this.card.recall();
      });
    const other = (work: HandIn) =>
      button(say("pupil.carryOnAs", { name: work.name || "?" }), () => notebook.carryOn(work));
    return html`<section class="stack handing-in">
      <div class="row">
        ${button(say("pupil.handIn"), () => surface.attempt(() => this.handIn()), { primary: this.page === this.assignment.questions.length - 1 })}
        <span class="note">${say("pupil.answered", { answered, count: questions.length })}</span>
      </div>
      <div role="status">
        ${receipt?.work === notebook.work ? html`<p class="notice">${receipt.text}</p>` : nothing}
      </div>
      <details>
        <summary>${say("pupil.more")}</summary>
        <div class="row">
          ${filePicker(say("pupil.reopen"), ".json", reopen)}
          ${platform ? button(say("pupil.saveFile"), () => this.saveFile()) : notebook.others.map(other)}
        </div>
        <p class="note">${say(this.isPreview ? "write.aboutPreview" : "pupil.aboutSaving")}</p>
      </details>
    </section>`;
  }

  private async handIn(): Promise<void> {
    const { say } = this.surface.words;
    const { notebook, platform } = this;
    this.nameField.close();
    if (!platform) await notebook.catchUp();
    const doubtful = this.assignment.questions.findIndex((question) => this.card.isAmbiguous(question));
    if (!notebook.hasName || doubtful >= 0) {
      this.receipt = {
        work: notebook.work,
        text: say(notebook.hasName ? "pupil.inDoubt" : "pupil.nameMissing"),
      };
      return notebook.hasName ? this.turnTo(doubtful) : this.surface.focus(".name input");
    }
    await notebook.handIn();
    const text =
      platform && !notebook.isUnsaved
        ? say("pupil.handedToPlatform")
        : say(platform ? "pupil.handedInPart" : "pupil.handedIn", { file: this.saveFile() });
    this.receipt = { work: notebook.work, text };
  }

  /** Returns the file's name. */
  private saveFile(): string {
    const { work } = this.notebook;
    const name = fileName(`${work.name} - ${this.assignment.title}`, "json");
    downloadJson(work, name);
    return name;
  }
}
