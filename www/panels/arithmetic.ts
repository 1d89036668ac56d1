// A neuron's next update, with every number filled in from the step's own record.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Rule, Term, WorkedStep } from "../bindings";
import type { Store } from "../store/store";
import { cells, selectField, table } from "../views/controls";
import { classNames } from "../views/names";
import { inputSymbol, ofOutput, weightName } from "../views/notation";
import {
  formula,
  pointAt,
  softmaxLine,
  sumOverPoints,
  workedSigmoid,
  workedSum,
  working,
  written,
} from "./formulas";
import { pointButton } from "./point-picker";
import { scalingOf } from "./scaling";

const MOST_WEIGHTS = 8;

/** With many classes, the sums are shown for one at a time. */
class Choice {
  output = 0;
}

/** One output's share of a step. */
interface Neuron {
  output: number;
  weights: number[];
  sums: number[];
  next: number[];
  /** For each listed point. */
  terms: Term[];
}

/** The formula for what η is multiplied by in the update. */
export function sumFormula(store: Store, rule: Rule): string {
  if (rule === "perceptron") return "(t − o)·x";
  if (rule === "sigmoidSquared") return "Σ(t − o)·o(1 − o)·x";
  return store.spec?.classWeights ? "Σc·(t − o)·x" : "Σ(t − o)·x";
}

function neuronsOf({ step, inputs }: WorkedStep): Neuron[] {
  const width = inputs[0]!.length;
  const outputs = step.weights.length / width;
  return Array.from({ length: outputs }, (_, output) => {
    const own = (list: number[]) => list.slice(output * width, (output + 1) * width);
    const terms = step.terms.filter((_term, i) => i % outputs === output);
    return { output, weights: own(step.weights), sums: own(step.sums), next: own(step.next), terms };
  });
}

export function arithmetic(store: Store): unknown {
  const { say } = store.words;
  const { result } = store;
  const worked = result?.rule && store.core.lab.workedStep(store.picked);
  if (!worked || !result?.rule || worked.count === 0) return nothing;
  const { step, inputs, count, nextOwn } = worked;
  const { rule, schedule } = result;
  const choice = store.local(Choice);
  const neurons = neuronsOf(worked);
  const neuron = neurons[choice.output] ?? neurons[0]!;
  const listed = neuron.weights.slice(0, MOST_WEIGHTS);
  const wanted = (store.pickedPoint ?? step.firstRow) - step.firstRow;
  const example = inputs[wanted] ? wanted : 0;

  const update = (weight: number, input: number) => {
    const next = workedSum(
      store,
      [[weight], [schedule.learningRate, neuron.sums[input]!]],
      neuron.next[input]!,
    );
    const name = weightName(store, { layer: 0, neuron: neuron.output, input });
    return formula(`${name} ← `, next.sum, html` = <strong>${next.result}</strong>`);
  };
  const first = neuron.output * neuron.weights.length;
  const ownUnits = nextOwn.slice(first, first + listed.length).map((weight) => written(store, weight));
  const chooseClass = (output: number) => {
    choice.output = output;
    store.update();
  };

  return html`${stepTitle(store)}
    ${neurons.length > 1 ? html`<div class="fields">${selectField(say("arithmetic.class"), neuron.output, [...classNames(store).entries()], chooseClass)}</div>` : nothing}
    ${scalingOf(store, step.firstRow + example, inputs[example]!.slice(1))}
    <div>
      <p class="note">${say("arithmetic.forward", { number: step.firstRow + example + 1 })}</p>
      ${forward(store, rule, neurons, neuron, inputs[example]!, example)}
    </div>
    ${count > 1 ? termTable(store, rule, worked, neuron) : nothing}
    <div>
      <p class="note">
        ${say("arithmetic.sums", { formula: sumFormula(store, rule) })}
        ${count > inputs.length ? say("arithmetic.rest", { count: count - inputs.length }) : nothing}
        ${store.spec?.classWeights ? say("arithmetic.classWeight") : nothing}
      </p>
      ${listed.map((_, input) => gradientSum(store, rule, worked, neuron, input))}
    </div>
    <div>
      <p class="note">
        ${say("arithmetic.update")} ${result.searchesRate ? say("arithmetic.searched") : nothing}
      </p>
      ${listed.map(update)}
    </div>
    ${neuron.weights.length > MOST_WEIGHTS ? html`<p class="note">${say("arithmetic.firstWeights", { shown: MOST_WEIGHTS, total: neuron.weights.length })}</p>` : nothing}
    <p class="note">${say("arithmetic.rounded")}</p>
    ${result.scaling ? html`<p class="note">${say("arithmetic.ownUnits", { weights: ownUnits.join("; ") })}</p>` : nothing}`;
}

export function stepTitle(store: Store): TemplateResult {
  const { say } = store.words;
  const { iteration, iterations } = store.result!;
  return html`<p>
    <strong>${say("arithmetic.title", { from: iteration, to: iteration + 1 })}</strong>
    ${iteration === iterations ? html`<span class="note">${say("arithmetic.ended")}</span>` : nothing}
  </p>`;
}

/** The lines from one point's inputs to its error. `example` is the point's index among those that are listed. */
function forward(
  store: Store,
  rule: Rule,
  neurons: Neuron[],
  neuron: Neuron,
  inputs: number[],
  example: number,
): TemplateResult[] {
  const sums = neurons.map(({ weights, terms }) =>
    workedSum(
      store,
      weights.map((weight, j) => (j === 0 ? [weight] : [weight, inputs[j]!])),
      terms[example]!.z,
    ),
  );
  const { z, output, target, error } = neuron.terms[example]!;
  const [t, o] = ["t", "o"].map((letter) => ofOutput(store, letter, neuron.output));
  const outputLine = () => {
    if (rule === "softmax")
      return softmaxLine(
        store,
        o!,
        neurons.map(({ terms }) => terms[example]!.z),
        neuron.output,
        output,
      );
    if (rule === "adaline" || rule === "linear") return formula(`o = z = ${sums[0]!.result}`);
    const side = store.words.say(output > 0 ? "arithmetic.zPositive" : "arithmetic.zNegative");
    if (rule === "perceptron") return formula(`o = ${written(store, output)} (${side})`);
    return formula(`o = ${workedSigmoid(store, z, output)}`);
  };
  const difference = working(
    store,
    error,
    (n) => n(target) - n(output),
    rule === "linear" ? Math.abs(target) : 1,
  );
  return [
    ...sums.map(({ sum, result }, index) =>
      formula(`${ofOutput(store, "z", index)} = `, sum, ` = ${result}`),
    ),
    outputLine(),
    formula(
      `${t} − ${o} = ${difference.number(target)} − ${difference.factor(output)} = ${difference.result}`,
    ),
  ];
}

/** What a point's input is multiplied by in the sum. */
function factorsOf(store: Store, rule: Rule, { error, slope }: Term, classWeight: number): number[] {
  return [
    ...(store.spec?.classWeights ? [classWeight] : []),
    error,
    ...(rule === "sigmoidSquared" ? [slope] : []),
  ];
}

function gradientSum(
  store: Store,
  rule: Rule,
  worked: WorkedStep,
  neuron: Neuron,
  input: number,
): TemplateResult {
  const { step, inputs, classWeights, count } = worked;
  const total = neuron.sums[input]!;
  const terms = neuron.terms.map((own, i) => [
    ...factorsOf(store, rule, own, classWeights[i]!),
    inputs[i]![input]!,
  ]);
  const { sum, result } = sumOverPoints(store, terms, total, { count, firstRow: step.firstRow });
  const name = weightName(store, { layer: 0, neuron: neuron.output, input }).replace("w", "S");
  return formula(`${name} = `, sum, html` = <strong>${result}</strong>`);
}

function termTable(
  store: Store,
  rule: Rule,
  { step, inputs, classWeights }: WorkedStep,
  neuron: Neuron,
): TemplateResult {
  const { say } = store.words;
  // Decorrelated inputs get columns here, since nothing else on the page shows them.
  const shownInputs = (i: number) => (store.result?.decorrelated ? inputs[i]!.slice(1, MOST_WEIGHTS) : []);
  const row = (own: Term, i: number) => {
    const point = step.firstRow + i;
    const values = [
      own.target,
      own.z,
      own.output,
      ...factorsOf(store, rule, own, classWeights[i]!),
      ...shownInputs(i),
    ];
    return html`<tr
      class=${point === (store.highlight?.point ?? store.pickedPoint) ? "lit" : ""}
      @mouseenter=${pointAt(store, { point })}
      @mouseleave=${pointAt(store, undefined)}
    >
      ${cells([pointButton(store, point), ...values.map((value) => written(store, value))])}
    </tr>`;
  };
  const [t, z, o] = ["t", "z", "o"].map((letter) => ofOutput(store, letter, neuron.output));
  const head = [
    "#",
    t,
    z,
    o,
    ...(store.spec?.classWeights ? ["c"] : []),
    `${t} − ${o}`,
    ...(rule === "sigmoidSquared" ? ["o(1 − o)"] : []),
    ...shownInputs(0).map((_, j) => inputSymbol(store, j + 1)),
  ];
  return table(say("panel.arithmetic"), head, neuron.terms.map(row));
}
