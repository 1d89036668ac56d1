// "Your turn": the pupil works out the next weights by hand, and the core marks them.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Exercise, Marking, Model, Slip } from "../bindings";
import type { Words } from "../i18n/words";
import { recallInTab, rememberInTab } from "../saved/tabs";
import type { Store } from "../store/store";
import { button, field, table } from "../views/controls";
import { inputSymbol, ofOutput, weightName } from "../views/notation";
import { sumFormula } from "./arithmetic";
import { SLOPES, notPlain } from "./chain-rule";
import { formula, written } from "./formulas";
import { lossFormula } from "./heads";
import { scalingOf } from "./scaling";

type Question = Extract<Exercise, { status: "ready" }>;

/** What the pupil has typed for one question, and its marking. Another step or model starts empty. */
interface Entries {
  question: string;
  typed: string[];
  marking?: Marking;
}

/** The tab keeps it through a reload. */
class Answer {
  private readonly key: string;
  private latest?: Entries;

  constructor(store: Store) {
    this.key = `your turn ${store.host.place()}`;
    this.latest = recallInTab(this.key);
  }

  to(question: string): Entries | undefined {
    return this.latest?.question === question ? this.latest : undefined;
  }

  keep(question: string, typed: string[], marking?: Marking): void {
    rememberInTab(this.key, (this.latest = { question, typed, marking }));
  }
}

export function exercise(store: Store): unknown {
  const { say } = store.words;
  const { result } = store;
  const found = result && store.core.lab.exercise(store.picked);
  if (!result || !found || found.status === "noPoints") return nothing;
  if (found.status === "notPlain") return notPlain(store, say("exercise.notPlain"));
  if (found.status === "tooLarge")
    return html`<p class="notice">
      ${say("exercise.tooLarge", { points: found.points, weights: found.weights })}
    </p>`;
  if (result.iteration === result.iterations && result.iterations > 0) {
    return html`<p>${say("exercise.ended")}</p>
      <div class="row">
        ${button(say("exercise.toStart"), () => store.seek(0), { primary: true, disabled: !store.allows("transport") })}
      </div>`;
  }
  return html`<p>${say("exercise.task", { iteration: result.iteration + 1, decimals: found.decimals })}</p>
    ${givens(store, found)} ${answerForm(store, found, weightNames(store))}`;
}

/** Neuron by neuron, each bias first. */
export function weightNames(store: Store): string[] {
  return store.core.lab.weights(store.picked)!.map((weight) => weightName(store, weight));
}

/** All that it takes to work out the next step: the rule, η, the weights and the points. */
export function givens(store: Store, found: Question): TemplateResult {
  const names = weightNames(store);
  const weights = found.weights.map(
    (weight, i) =>
      html`<span class="unbroken">${names[i]} = ${written(store, weight, extraDigits(found))}</span>`,
  );
  return html`<div>
      ${rules(store, found).map((rule) => formula(rule))}
      ${formula(`η = ${store.words.shortest(store.result!.schedule.learningRate)}`)}
      <p class="formula given">${weights}</p>
    </div>
    ${pointTable(store, found)} ${scalingOf(store, found.firstRow, found.inputs[0]!)}`;
}

/** What is given keeps three decimals more than what is asked for. */
function extraDigits({ decimals }: Question): number {
  return decimals - 3;
}

function rules(store: Store, { inputs }: Question): string[] {
  const { head, neuron, network, classWeights } = store.spec!;
  const softmax = (letter: string) => `oⱼ = exp(${letter}ⱼ) / Σ exp(${letter}ᵢ)`;
  if (neuron)
    return [
      ...(head.name === "softmax" ? [softmax("z")] : []),
      `w ← w + η·${sumFormula(store, neuron.rule)}`,
    ];
  const { activation, hidden, reduction } = network!;
  const output = { softmax: [softmax("y")], sigmoid: ["o = σ(y)"] }[head.name as string] ?? [];
  const sum = `Σ ${classWeights ? "c·" : ""}∂L/∂w${reduction === "mean" ? ` / ${inputs.length}` : ""}`;
  return [
    ...(hidden.length > 0
      ? [`a = ${store.words.say(`activation.${activation}`)}(z); f′ = ${SLOPES[activation]}`]
      : []),
    [...output, `L = ${lossFormula(store)}`].join("; "),
    `w ← w − η·${sum}`,
  ];
}

function pointTable(store: Store, found: Question): TemplateResult {
  const { firstRow, inputs, targets, classWeights } = found;
  const isWeighted = store.spec!.classWeights;
  const head = [
    "#",
    ...[1, ...inputs[0]!].map((_, j) => inputSymbol(store, j)),
    ...targets[0]!.map((_, output) => ofOutput(store, "t", output)),
    ...(isWeighted ? ["c"] : []),
  ];
  const rows = inputs.map((x, i) => [
    firstRow + i + 1,
    ...[1, ...x, ...targets[i]!, ...(isWeighted ? [classWeights[i]!] : [])].map((value) =>
      written(store, value, extraDigits(found)),
    ),
  ]);
  return table(store.words.say("panel.exercise"), head, rows);
}

/** A network subtracts the gradient, where a neuron's rule adds the errors. */
export function slipText(words: Words, slip: Slip, model: Model | undefined): string {
  return words.say(slip === "wrongSign" && model?.kind === "network" ? "slip.wrongWay" : `slip.${slip}`);
}

function answerForm(store: Store, found: Question, names: string[]): TemplateResult {
  const { say } = store.words;
  const { iteration, schedule } = store.result!;
  const answer = store.local(Answer);
  const question = JSON.stringify([iteration, found, schedule.learningRate, store.spec]);
  const typed = names.map((_, i) => answer.to(question)?.typed[i] ?? "");
  const marking = answer.to(question)?.marking;
  const isBlank = (i: number) => typed[i]!.trim() === "";
  const isWrong = (i: number) => marking?.right[i] === false && !isBlank(i);

  const check = () => {
    answer.keep(question, typed, store.core.lab.mark(store.picked, typed)!);
    store.update();
  };
  const entry = (name: string, i: number) => {
    const type = ({ target }: Event) => {
      answer.keep(question, typed.with(i, (target as HTMLInputElement).value));
      store.update();
    };
    return field(
      say("exercise.next", { name }),
      html`<input
        type="text"
        autocomplete="off"
        aria-invalid=${isWrong(i)}
        .value=${live(typed[i]!)}
        @input=${type}
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && check()}
      />`,
    );
  };
  const wrong = names.filter((_, i) => isWrong(i));
  const left = names.filter((_, i) => isBlank(i));
  const isSolved = marking?.right.every(Boolean) ?? false;
  const verdict = () => {
    if (isSolved) return say("exercise.right");
    const isUnreadable = typed.some((text, i) => !isBlank(i) && store.core.typedNumber(text) === undefined);
    if (isUnreadable || left.length === names.length) return say("input.number");
    if (wrong.length === 0) return say("exercise.soFar", { weights: left.join("; ") });
    return marking?.slip
      ? `${wrong.join("; ")}: ${slipText(store.words, marking.slip, store.model)}`
      : say("exercise.wrong", { weights: wrong.join("; ") });
  };
  return html`<div class="tiles">${names.map(entry)}</div>
    <div class="row">
      ${button(say("exercise.check"), check, { primary: true })}
      ${isSolved && store.allows("transport") ? button(say("exercise.onward"), () => store.seek(iteration + 1)) : nothing}
    </div>
    <div role="status">
      ${marking ? html`<p class="notice ${isSolved ? "good" : ""}">${verdict()}</p>` : nothing}
    </div>`;
}
