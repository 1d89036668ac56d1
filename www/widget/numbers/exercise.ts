// "Your turn": the pupil works out the next weights by hand, and the core marks them.
import { type TemplateResult, html, nothing } from "lit-html";
import { button, note, notice, typing } from "../../controls/controls";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import { notPlain, worked } from "../parts/worked";
import type { Panel, Widget } from "../state/widget";

/** What the pupil has typed for one question. Another step or model starts empty. */
interface Entries {
  question: string;
  typed: string[];
  isChecked?: boolean;
}

/** The tab keeps it through a reload. */
class Answer {
  private readonly key: string;
  private latest?: Entries;

  constructor(private readonly widget: Widget<"place">) {
    this.key = `your turn ${widget.place}`;
    this.latest = recallInTab(this.key);
  }

  to(question: string): Entries | undefined {
    return this.latest?.question === question ? this.latest : undefined;
  }

  keep(entries: Entries): void {
    rememberInTab(this.key, (this.latest = entries));
    this.widget.update();
  }
}

function answerForm(widget: Widget<"seek">, question: string, names: string[]): TemplateResult {
  const { say } = widget.words;
  const answer = widget.local(Answer);
  const typed = names.map((_, i) => answer.to(question)?.typed[i] ?? "");
  const feedback = answer.to(question)?.isChecked ? widget.ask.feedback(typed) : undefined;
  const check = () => answer.keep({ question, typed, isChecked: true });
  const entry = (name: string, i: number) =>
    typing(
      say("exercise.next", { name }),
      typed[i]!,
      (text) => answer.keep({ question, typed: typed.with(i, text) }),
      {
        isWrong: feedback?.isWrong[i] ?? false,
        enter: check,
      },
    );
  const onward = button(say("exercise.onward"), () => widget.seek(widget.result!.iteration + 1));
  return html`<div class="tiles">${names.map(entry)}</div>
    <div class="row">
      ${button(say("exercise.check"), check, { primary: true })}
      ${feedback?.isSolved && widget.allows("transport") ? onward : nothing}
    </div>
    <div role="status">${notice(feedback?.text, feedback?.isSolved ? "good" : "")}</div>`;
}

export const exercise: Panel<"seek"> = {
  show(widget) {
    const { words, result } = widget;
    const turn = widget.ask.turn();
    if (!result || !turn) return note(words.say("arithmetic.noPoints"));
    if (turn.is === "notPlain") return notPlain(widget, turn.text);
    if (turn.is === "tooLarge") return notice(turn.text);
    if (result.iteration === result.iterations && result.iterations > 0) {
      const disabled = !widget.allows("transport");
      return html`<p>${words.say("exercise.ended")}</p>
        <div class="row">
          ${button(words.say("exercise.toStart"), () => widget.seek(0), { primary: true, disabled })}
        </div>`;
    }
    return html`<p>${turn.task}</p>
      ${worked(words, turn.givens)} ${answerForm(widget, JSON.stringify(turn), turn.names)}`;
  },
};
