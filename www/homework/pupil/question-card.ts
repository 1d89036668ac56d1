// One question with its fields, and the feedback on what was typed in them.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { isEqual } from "../../widget/state/compare";
import { button, typing } from "../../controls/controls";
import type { ChoiceQuestion, GoalQuestion, Question, Value } from "../common/assignment";
import type { Examiner, Verdict } from "../common/examiner";
import type { Alternative, QuestionTask } from "../../bindings";
import { worked } from "../../widget/parts/worked";
import { phrase, prose, whenReady } from "../common/pieces";
import type { Surface } from "../common/surface";
import type { Notebook } from "./notebook";
import { rules } from "../common/rules";

const LONGEST_NUMBER = 40;

/** A sign or a decimal mark alone is a number that is still being typed. */
function isUnreadable(typed: string): boolean {
  return rules().typedNumber(typed) === undefined && !/^\s*[-−+]?[.,]?\s*$/.test(typed);
}

export class QuestionCard {
  /** Each question's latest feedback, with what it was given on. */
  private readonly feedback = new Map<string, { about: unknown; verdict?: Verdict }>();

  constructor(
    private readonly surface: Surface,
    private readonly notebook: Notebook,
    private readonly examiner: Examiner,
  ) {}

  /** Whether a number in its answer can be read in two ways. */
  isAmbiguous({ id, type }: Question): boolean {
    const fields =
      type === "number" || type === "step" ? [this.notebook.answerTo(id)?.value ?? []].flat() : [];
    return fields.some((text) => this.readings(text).length > 1);
  }

  /** Undefined unless the answer is still the one that was checked. */
  verdictOn(question: Question): Verdict | undefined {
    const given = this.feedback.get(question.id);
    return isEqual(given?.about, this.subject(question)) ? given?.verdict : undefined;
  }

  /** Brings back the feedback on answers that were checked on an earlier visit. */
  async recall(): Promise<void> {
    for (const question of this.notebook.assignment.questions) {
      const { attempts = [], value = "" } = this.notebook.answerTo(question.id) ?? {};
      if (attempts.length > 0 && isEqual(attempts.at(-1), value)) await this.mark(question);
    }
  }

  render(question: Question): TemplateResult {
    const { surface, notebook } = this;
    const { say } = surface.words;
    if (question.type !== "number" && question.type !== "step")
      return html`${prose(question.text)} ${this.fields(question)}
      ${question.type === "goal" ? nothing : this.checking(question)}`;
    const { numbers } = notebook.page(question);
    if (numbers === undefined)
      return html`${prose(question.text)}
        <p class="notice">${say("pupil.nameFirst")}</p>`;
    const task = surface.await("task", [question, numbers], () => this.examiner.taskFor(question, numbers));
    const show = (own: QuestionTask) =>
      html`<p class="lead">${own.sentence}</p>
        ${this.numberFields(question, own)} ${this.checking(question)}
        ${own.givens ? html`<div class="panel givens">${worked(surface.words, own.givens)}</div>` : nothing}`;
    return html`${prose(question.text)} ${whenReady(surface.words, task, show)}`;
  }

  private subject(question: Question): unknown {
    const { value, experiment } = this.notebook.answerTo(question.id) ?? {};
    const counts = experiment && {
      ...experiment,
      view: [experiment.view?.probe, experiment.view?.retouched],
    };
    const { numbers } = this.notebook.page(question);
    return [this.notebook.work.id, numbers, question.type === "goal" ? counts : value];
  }

  private set(question: Question, value: Value): void {
    this.notebook.answer(question.id, { value });
  }

  private fields(question: Question): unknown {
    const value = this.notebook.answerTo(question.id)?.value;
    if (question.type === "choice") return this.options(question, value);
    if (question.type === "goal") return this.conditions(question);
    if (question.type !== "text") return nothing;
    const set = (text: string) => this.set(question, text);
    return typing(this.surface.words.say("pupil.yourAnswer"), String(value ?? ""), set, {
      rows: 5,
      most: rules().assignmentLimits().letters,
    });
  }

  private numberFields(question: Question, { names }: QuestionTask): TemplateResult {
    const typed = names.map((_, i) => String([this.notebook.answerTo(question.id)?.value].flat()[i] ?? ""));
    const verdict = this.verdictOn(question);
    const { words } = this.surface;
    const set = (i: number, text: string) =>
      this.set(question, question.type === "step" ? typed.with(i, text) : text);
    const entry = (name: string, i: number) =>
      typing(name, typed[i]!, (text) => set(i, text), {
        most: LONGEST_NUMBER,
        isWrong: isUnreadable(typed[i]!) || (verdict?.status === "wrong" && !verdict.fields?.[i]),
        enter: () => this.check(question),
      });
    const doubt = (text: string, i: number) =>
      this.readings(text).length > 1
        ? html`<div class="notice row" role="alert">
            <p>${text}: ${words.say("input.ambiguous")}</p>
            ${this.readings(text).map((value) => button(words.exact(value), () => set(i, words.exact(value))))}
          </div>`
        : nothing;
    return html`<div class="tiles">${names.map(entry)}</div>
      ${typed.some(isUnreadable) ? html`<p class="note" role="alert">${words.say("pupil.notANumber")}</p>` : typed.map(doubt)}`;
  }

  private readings(text: string): number[] {
    return [...rules().readings(text, false, this.surface.words.comma)];
  }

  private options(question: ChoiceQuestion, chosen: Value | undefined): TemplateResult {
    const option = ({ id, text }: Alternative) =>
      html`<label class="option">
        <input
          type="radio"
          name="option"
          .checked=${live(id === chosen)}
          @change=${() => this.set(question, id)}
        />
        <span>${phrase(text)}</span>
      </label>`;
    return html`<div
      class="options"
      role="radiogroup"
      aria-label=${this.surface.words.say("pupil.yourAnswer")}
    >
      ${question.options.map(option)}
    </div>`;
  }

  /** A lesson's goal has its own sentence and hints, which a list would only repeat. */
  private conditions({ conditions }: GoalQuestion): TemplateResult {
    const { words } = this.surface;
    const listed = conditions.flatMap((condition) =>
      condition.hint ? [] : (rules().conditionText(words, condition) ?? []),
    );
    if (listed.length === 0) return html`<p class="note">${words.say("pupil.aboutGoal")}</p>`;
    return html`<p class="lead">${words.say("pupil.goal")}</p>
      <ul class="conditions">
        ${listed.map((text) => html`<li>${text}</li>`)}
      </ul>`;
  }

  private isCheckable({ type }: Question): boolean {
    return this.notebook.assignment.feedback === "immediate" && type !== "text" && type !== "read";
  }

  /**
   * The Check button and its feedback. For a goal the worksheet puts it under the figure, which is where a pupil
   * on a phone has just been working.
   */
  checking(question: Question): TemplateResult | typeof nothing {
    if (!this.isCheckable(question)) return nothing;
    const { say } = this.surface.words;
    const given = this.feedback.get(question.id);
    const isBusy = given !== undefined && !given.verdict && isEqual(given.about, this.subject(question));
    const verdict = this.verdictOn(question);
    return html`<div class="row">
        ${button(say("exercise.check"), () => this.check(question), { primary: true, disabled: isBusy })}
      </div>
      <div role="status">
        ${isBusy ? html`<p class="note">${say("working")}…</p>` : verdict && this.told(question, verdict)}
      </div>`;
  }

  private told(question: Question, { status, slip }: Verdict): TemplateResult {
    const { say } = this.surface.words;
    if (status === "blank")
      return html`<p class="notice">
        ${say(question.type === "goal" ? "pupil.unchanged" : "pupil.unanswered")}
      </p>`;
    const opening = status === "right" ? say("pupil.right") : status === "wrong" ? say("pupil.wrong") : "";
    return html`<div class="notice ${status === "right" ? "good" : ""}">
      <p><strong>${opening}</strong> ${question.type === "choice" ? nothing : slip}</p>
      ${question.type === "choice" && status === "right" ? prose(question.explanation) : nothing}
    </div>`;
  }

  private async check(question: Question): Promise<void> {
    if (!this.isCheckable(question) || this.verdictOn(question) || this.isAmbiguous(question)) return;
    const answer = this.notebook.answerTo(question.id);
    if (question.type !== "choice" && [answer?.value ?? ""].flat().map(String).some(isUnreadable)) return;
    if (!this.notebook.page(question).isBlank) this.notebook.addAttempt(question.id, answer!.value ?? "");
    await this.mark(question);
  }

  private async mark(question: Question): Promise<void> {
    const { notebook } = this;
    const given: { about: unknown; verdict?: Verdict } = { about: this.subject(question) };
    this.feedback.set(question.id, given);
    this.surface.update();
    given.verdict = await this.examiner.mark(
      question,
      notebook.answerTo(question.id),
      notebook.page(question).numbers,
    );
    this.surface.update();
  }
}
