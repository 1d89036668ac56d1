// A class's marks: pupils by questions, the commonest slips, and any one answer with its figure.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import type { Question } from "../common/question";
import { button, progressBar, table } from "../../controls/controls";
import { worked } from "../../widget/parts/worked";
import { restored } from "../common/figures";
import { numberBox, phrase, prose, whenReady, widgetWith } from "../common/pieces";
import type { Surface } from "../common/surface";
import type { Markbook } from "./markbook";
import type { Paper } from "./pile";
import { valueText } from "./workbook";

const SIGNS = { right: "✓", wrong: "✕", blank: "–", open: "✎", slow: "?", failed: "?", waiting: "…" };
/** Up to so many points, each gets a button of its own. */
const MOST_BUTTONS = 5;

export class MarksView {
  private opened?: { paper: Paper; question: Question };

  constructor(
    private readonly surface: Surface,
    readonly book: Markbook,
  ) {}

  render(): TemplateResult {
    const { book, opened } = this;
    const { words } = this.surface;
    const { say } = words;
    const head = [
      say("mark.pupil"),
      ...book.questions.map((_, index) => index + 1),
      say("mark.outOf", { points: book.possible }),
    ];
    const row = (paper: Paper) => {
      const state = book.questions.flatMap((question) => [
        book.verdict(paper, question),
        book.given(paper, question),
      ]);
      const content = () =>
        html`<th scope="row" title=${paper.file}>${paper.work.name || paper.file}</th>
          ${book.questions.map((question, index) => html`<td>${this.cell(paper, question, index)}</td>`)}
          <td>${words.digits(book.total(paper), 6)}</td>`;
      return html`<tr>
        ${guard([paper, opened?.paper === paper && opened, ...state], content)}
      </tr>`;
    };
    const isOpen = opened && book.papers.includes(opened.paper);
    return html`${book.progress === undefined ? nothing : progressBar(words, say("mark.marking"), book.progress, () => book.stop())}
      ${book.isUnsaved ? html`<p class="notice bad" role="alert">${say("mark.unsaved")}</p>` : nothing}
      <div class="marks">${table(say("mark.marks"), head, book.papers.map(row))}</div>
      <p class="note">${say("mark.legend")}</p>
      ${isOpen ? keyed(opened, this.answer(opened.paper, opened.question)) : nothing} ${this.slips()}`;
  }

  private open(paper: Paper, question: Question): void {
    this.opened = { paper, question };
    this.surface.focus(".answer h4");
  }

  private cell(paper: Paper, question: Question, index: number): TemplateResult {
    const { say, digits } = this.surface.words;
    const status = this.book.verdict(paper, question)?.status ?? "waiting";
    const given = this.book.given(paper, question);
    const state = given === undefined ? say(`status.${status}`) : say("pupil.points", { count: given });
    return html`<button
      type="button"
      data-status=${given === undefined ? status : "given"}
      aria-label=${`${paper.work.name}, ${say("pupil.questionNumber", { number: index + 1 })}: ${state}`}
      aria-pressed=${this.opened?.paper === paper && this.opened.question === question}
      @click=${() => this.open(paper, question)}
    >
      ${given === undefined ? SIGNS[status] : digits(given)}
    </button>`;
  }

  private answer(paper: Paper, question: Question): TemplateResult {
    const { book, surface } = this;
    const { say } = surface.words;
    const { value, attempts = [] } = paper.work.answers[question.id] ?? {};
    const verdict = book.verdict(paper, question);
    const fact = (name: string, text: string | undefined) =>
      text
        ? html`<dt>${name}</dt>
            <dd>${text}</dd>`
        : nothing;
    const tried =
      question.type === "goal"
        ? String(attempts.length || "")
        : attempts.map((own) => valueText(question, own)).join("\n");
    const step = (by: number) => () =>
      this.open(book.papers.at((book.papers.indexOf(paper) + by) % book.papers.length)!, question);
    return html`<section class="card stack answer">
      <div class="row quiet">
        <h4 tabindex="-1">
          ${paper.work.name}, ${say("pupil.questionNumber", { number: book.questions.indexOf(question) + 1 })}
        </h4>
        <div class="row end">
          ${button(say("mark.previousPupil"), step(-1), { icon: "back" })}${button(say("mark.nextPupil"), step(1), { icon: "forward" })}
        </div>
      </div>
      ${prose(question.text)} ${this.sentence(paper, question)}
      <dl class="facts">
        ${fact(say("mark.answer"), valueText(question, value))}
        ${fact(say("mark.expected"), verdict?.expected)}
        ${fact(say("mark.verdict"), `${say(`status.${verdict?.status ?? "waiting"}`)}. ${question.type === "choice" ? "" : (verdict?.slip ?? "")}`)}
        ${fact(say("mark.attempts"), tried)}
      </dl>
      ${verdict?.status === "slow" ? html`<div class="row">${button(say("mark.moreTime"), () => surface.attempt(() => book.markPatiently(paper, question)))}</div>` : nothing}
      ${this.giving(paper, question)} ${this.figure(paper, question)}
    </section>`;
  }

  private sentence({ work }: Paper, question: Question): unknown {
    if (question.type !== "number" && question.type !== "step") return nothing;
    const task = this.surface.await("sentence", [question, work], () =>
      this.book.examiner.taskFor(question, work.name),
    );
    return html`<p>${task.result?.sentence}</p>
      ${
        task.result?.givens
          ? html`<details>
              <summary>${this.surface.words.say("mark.givens")}</summary>
              <div class="panel">${worked(this.surface.words, task.result.givens)}</div>
            </details>`
          : nothing
      }`;
  }

  /** After points for a text, the next text that has none is opened. */
  private giving(paper: Paper, question: Question): TemplateResult {
    const { book } = this;
    const { words } = this.surface;
    const { say } = words;
    const given = book.given(paper, question);
    const give = (points: number | undefined) => {
      book.give(paper, question, points);
      const next = book.papers.find(
        (own) => book.verdict(own, question)?.status === "open" && book.given(own, question) === undefined,
      );
      if (next && points !== undefined) this.open(next, question);
    };
    if (question.points > MOST_BUTTONS || !Number.isInteger(question.points))
      return html`<div class="fields">
        ${numberBox(words, say("mark.give"), given, give, { least: 0, most: question.points, usual: "" })}
      </div>`;
    const choice = (_: unknown, points: number) =>
      button(String(points), () => give(points === given ? undefined : points), {
        pressed: points === given,
      });
    return html`<div class="row" role="group" aria-label=${say("mark.give")}>
      ${say("mark.give")} ${Array.from({ length: question.points + 1 }, choice)}
    </div>`;
  }

  private figure(paper: Paper, question: Question): unknown {
    const { surface, book } = this;
    if (question.figure === undefined) return nothing;
    const widget = surface.await("own figure", [paper, question], async () => {
      const given = await book.examiner.figureFor(question, paper.work.name, false);
      return widgetWith(surface.words.language, restored(paper.work.answers[question.id]?.experiment, given));
    });
    return whenReady(surface.words, widget, (lab) => lab);
  }

  private slips(): TemplateResult | typeof nothing {
    const { book } = this;
    const { say } = this.surface.words;
    const rows = book.questions.flatMap((question, index) =>
      book
        .commonestSlips(question)
        .map(([slip, pupils]) => [
          index + 1,
          question.type === "choice" ? html`${say("mark.chose")} ${phrase(slip)}` : slip,
          pupils,
        ]),
    );
    if (rows.length === 0) return nothing;
    return html`<h3>${say("mark.slips")}</h3>
      <div class="slips">
        ${table(say("mark.slips"), [say("mark.question"), say("mark.slip"), say("mark.pupils")], rows)}
      </div>`;
  }
}
