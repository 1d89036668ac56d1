// A class's marks: pupils by questions, the commonest slips, and any one answer with its figure.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import type { Question } from "../common/assignment";
import { actionSelect, button, optionsOf, progressBar, table } from "../../controls/controls";
import { worked } from "../../widget/parts/worked";
import { restored } from "../common/figures";
import { numberBox, phrase, prose, valueText, whenReady, widgetWith } from "../common/pieces";
import type { Surface } from "../common/surface";
import type { Markbook, Row } from "./markbook";

const SIGNS = { right: "✓", wrong: "✕", blank: "–", open: "✎", slow: "?", failed: "?", waiting: "…" };
/** Up to so many points, each gets a button of its own. */
const MOST_BUTTONS = 5;

export class MarksView {
  /** Without a question, the pupil's files are shown. */
  private opened?: { row: Row; question?: Question };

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
    const line = (row: Row) => {
      const state = book.questions.flatMap((question) => [
        book.verdict(row, question),
        book.decision(row, question),
      ]);
      const content = () =>
        html`<th scope="row">${button(row.name, () => this.open(row))}</th>
          ${book.questions.map((question, index) => html`<td>${this.cell(row, question, index)}</td>`)}
          <td>${words.digits(book.tally(row).total, 6)}</td>`;
      return html`<tr>
        ${guard([row, opened?.row === row && opened, ...state], content)}
      </tr>`;
    };
    const isOpen = opened && book.rows.includes(opened.row);
    return html`${book.progress === undefined ? nothing : progressBar(words, say("mark.marking"), book.progress, () => book.stop())}
      ${book.isUnsaved ? html`<p class="notice bad" role="alert">${say("mark.unsaved")}</p>` : nothing}
      <div class="marks">${table(say("mark.marks"), head, book.rows.map(line))}</div>
      <p class="note">${say("mark.legend")}</p>
      ${isOpen ? keyed(opened, opened.question ? this.answer(opened.row, opened.question) : this.files(opened.row)) : nothing}
      ${this.slips()}`;
  }

  private open(row: Row, question?: Question): void {
    this.opened = { row, question };
    this.surface.focus(".answer h4");
  }

  private files(row: Row): TemplateResult {
    const { book } = this;
    const { say, language } = this.surface.words;
    const others = optionsOf(book.rows.toSpliced(book.rows.indexOf(row), 1), ({ name }) => name);
    const regroup = (other?: Row) => {
      book.regroup(row, other);
      this.surface.focus(".marks .scroll");
    };
    return html`<section class="card stack answer">
      <h4 tabindex="-1">${row.name}</h4>
      <ul>
        ${row.papers.map(({ file, work }) => html`<li>${file} · ${work.name} · ${new Date(work.savedAt).toLocaleString(language)}</li>`)}
      </ul>
      <div class="row">
        ${others.length > 0 ? actionSelect(say("mark.join"), others, regroup) : nothing}
        ${row.sheets.length > 1 ? button(say("mark.part"), () => regroup()) : nothing}
      </div>
    </section>`;
  }

  private cell(row: Row, question: Question, index: number): TemplateResult {
    const { say, digits } = this.surface.words;
    const status = this.book.verdict(row, question)?.status ?? "waiting";
    const given = this.book.given(row, question);
    const state = given === undefined ? say(`status.${status}`) : say("pupil.points", { count: given });
    return html`<button
      type="button"
      data-status=${given === undefined ? status : "given"}
      aria-label=${`${row.name}, ${say("pupil.questionNumber", { number: index + 1 })}: ${state}`}
      aria-pressed=${this.opened?.row === row && this.opened.question === question}
      @click=${() => this.open(row, question)}
    >
      ${given === undefined ? SIGNS[status] : digits(given)}
    </button>`;
  }

  private answer(row: Row, question: Question): TemplateResult {
    const { book, surface } = this;
    const { say } = surface.words;
    const { value, attempts = [] } = book.answer(row, question) ?? {};
    const verdict = book.verdict(row, question);
    const fact = (name: string, text: string | undefined) =>
      text
        ? html`<dt>${name}</dt>
            <dd>${text}</dd>`
        : nothing;
    const tried =
      question.type === "goal"
        ? String(attempts.length || "")
        : attempts.map((own) => valueText(surface.words, question, own)).join("\n");
    const step = (by: number) => () =>
      this.open(book.rows.at((book.rows.indexOf(row) + by) % book.rows.length)!, question);
    return html`<section class="card stack answer">
      <div class="row quiet">
        <h4 tabindex="-1">
          ${row.name}, ${say("pupil.questionNumber", { number: book.questions.indexOf(question) + 1 })}
        </h4>
        <div class="row end">
          ${button(say("mark.previousPupil"), step(-1), { icon: "back" })}${button(say("mark.nextPupil"), step(1), { icon: "forward" })}
        </div>
      </div>
      ${prose(question.text)} ${this.sentence(row, question)}
      <dl class="facts">
        ${fact(say("mark.answer"), valueText(surface.words, question, value))}
        ${fact(say("mark.expected"), verdict?.expected)}
        ${fact(say("mark.verdict"), `${say(`status.${book.status(row, question)}`)}. ${question.type === "choice" ? "" : (verdict?.slip ?? "")}`)}
        ${fact(say("mark.attempts"), tried)}
      </dl>
      ${verdict?.status === "slow" ? html`<div class="row">${button(say("mark.moreTime"), () => surface.attempt(() => book.markPatiently(row, question)))}</div>` : nothing}
      ${this.giving(row, question)} ${this.figure(row, question)}
    </section>`;
  }

  private sentence(row: Row, question: Question): unknown {
    if (question.type !== "number" && question.type !== "step") return nothing;
    const task = this.surface.await("sentence", [question, row], () =>
      this.book.examiner.taskFor(question, row.answers[question.id]!.numbers),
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
  private giving(row: Row, question: Question): TemplateResult {
    const { book } = this;
    const { words } = this.surface;
    const { say } = words;
    const given = book.given(row, question);
    const give = (points: number | undefined) => {
      book.give(row, question, points);
      const next = book.rows.find((own) => book.status(own, question) === "open");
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
    // The second click of a double click would land on the next pupil.
    const onlyOnce = {
      capture: true,
      handleEvent: (event: MouseEvent) => event.detail > 1 && event.stopPropagation(),
    };
    return html`<div class="row" role="group" aria-label=${say("mark.give")} @click=${onlyOnce}>
      ${say("mark.give")} ${Array.from({ length: question.points + 1 }, choice)}
    </div>`;
  }

  private figure(row: Row, question: Question): unknown {
    const { surface, book } = this;
    if (question.figure === undefined) return nothing;
    const widget = surface.await("own figure", [row, question], async () => {
      const given = await book.examiner.figureFor(question, row.answers[question.id]!.numbers, false);
      return widgetWith(surface.words.language, restored(book.answer(row, question)?.experiment, given));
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
