// "Your turn": the pupil works out the next weights by hand, and the core marks them.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Marking } from "../bindings";
import { parseDecimal } from "../i18n/typed";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { button, field, table } from "../views/controls";
import { updateRule, workedStep } from "./arithmetic";
import { formula, written } from "./formulas";
import { scalingOf } from "./scaling";

const MOST_WEIGHTS = 5;

class Answer {
  /** The weights that the question starts from. */
  question = "";
  typed: string[] = [];
  marking?: Marking;
}

export function exercise(store: Store): unknown {
  const { say, digits } = store.words;
  const worked = workedStep(store);
  const { result } = store;
  const answer = store.local(Answer);
  if (!worked || !result?.rule || worked.count === 0) return nothing;
  const { step, inputs, count } = worked;
  if (count > inputs.length || step.weights.length > MOST_WEIGHTS)
    return html`<p class="notice">${say("exercise.tooLarge")}</p>`;
  if (result.iteration === result.iterations && result.iterations > 0) {
    return html`<p>${say("exercise.ended")}</p>
      <div class="row">
        ${button(say("exercise.toStart"), () => store.seek(0), { primary: true, disabled: !store.allows("transport") })}
      </div>`;
  }
  const question = String([result.iteration, step.weights, step.next]);
  if (answer.question !== question)
    Object.assign(answer, { question, typed: step.weights.map(() => ""), marking: undefined });

  const numbers = answer.typed.map(parseDecimal);
  const check = () => {
    answer.marking = store.core.lab.mark(
      store.picked,
      Float64Array.from(answer.typed, parseDecimal),
    ) as Marking;
    store.update();
  };
  const entry = (j: number) => {
    const type = ({ target }: Event) => {
      answer.typed[j] = (target as HTMLInputElement).value;
      answer.marking = undefined;
      store.update();
    };
    return field(
      say("exercise.next", { name: subscript("w", j) }),
      html`<input
        type="text"
        autocomplete="off"
        aria-invalid=${answer.marking?.right[j] === false}
        .value=${live(answer.typed[j]!)}
        @input=${type}
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && check()}
      />`,
    );
  };
  const { marking } = answer;
  const wrong = (marking?.right ?? []).flatMap((right, j) => (right ? [] : subscript("w", j)));
  const verdict = numbers.some(Number.isNaN)
    ? say("input.number")
    : marking?.slip
      ? `${wrong.join(", ")}: ${say(`slip.${marking.slip}`)}`
      : say("exercise.wrong", { weights: wrong });
  const head = ["#", ...step.weights.map((_, j) => subscript("x", j)), "t"];
  const rows = inputs.map((x, i) => [
    step.firstRow + i + 1,
    ...x.map((value) => written(store, value)),
    digits(step.terms[i]!.target),
  ]);
  return html`<p>${say("exercise.task", { iteration: result.iteration + 1 })}</p>
    <div>
      ${formula(`w ← w + ${updateRule(result.rule)}`)}
      ${formula([`η = ${store.words.shortest(result.schedule.learningRate)}`, ...step.weights.map((weight, j) => `${subscript("w", j)}\u00a0=\u00a0${written(store, weight)}`)].join("; "))}
    </div>
    ${table(say("panel.exercise"), head, rows)} ${scalingOf(store, step.firstRow, inputs[0]!.slice(1))}
    <div class="tiles">${step.weights.map((_, j) => entry(j))}</div>
    <div class="row">
      ${button(say("exercise.check"), check, { primary: true })}
      ${marking && wrong.length === 0 && store.allows("transport") ? button(say("exercise.onward"), () => store.seek(result.iteration + 1)) : nothing}
    </div>
    <div role="status">
      ${marking ? html`<p class="notice ${wrong.length === 0 ? "good" : ""}">${wrong.length === 0 ? say("exercise.right") : verdict}</p>` : nothing}
    </div>`;
}
