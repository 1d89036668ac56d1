// A neuron's next update, with every number filled in from the step's own record.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Rule, Term, WorkedStep } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { cells, table } from "../views/controls";
import { formula, pointAt, productOf, sigmoidOf, workedSum, working, written } from "./formulas";
import { scalingOf } from "./scaling";

const MOST_WEIGHTS = 8;

export function updateRule(rule: Rule): string {
  return (
    { perceptron: "η·(t − o)·x", sigmoidSquared: "η·Σ(t − o)·o(1 − o)·x" }[rule as string] ?? "η·Σ(t − o)·x"
  );
}

export function workedStep(store: Store): WorkedStep | undefined {
  return store.result?.rule ? (store.core.lab.workedStep(store.picked) as WorkedStep | undefined) : undefined;
}

export function arithmetic(store: Store): unknown {
  const { say } = store.words;
  const { result } = store;
  const worked = workedStep(store);
  if (!worked || !result?.rule || worked.count === 0) return nothing;
  const { step, inputs, count, nextOwn } = worked;
  const { rule, schedule, iteration } = result;
  const listed = step.weights.slice(0, MOST_WEIGHTS);
  const wanted = (store.pickedPoint ?? step.firstRow) - step.firstRow;
  const example = step.terms[wanted] ? wanted : 0;

  const update = (weight: number, j: number) => {
    const next = workedSum(store, [[weight], [schedule.learningRate, step.sums[j]!]], step.next[j]!);
    return formula(`${subscript("w", j)} ← `, next.sum, html` = <strong>${next.result}</strong>`);
  };
  const ownUnits = nextOwn.slice(0, MOST_WEIGHTS).map((weight) => written(store, weight));

  return html`<p>
      <strong>${say("arithmetic.title", { from: iteration, to: iteration + 1 })}</strong>
      ${iteration === result.iterations ? html`<span class="note">${say("arithmetic.ended")}</span>` : nothing}
    </p>
    ${scalingOf(store, step.firstRow + example, inputs[example]!.slice(1))}
    <div>
      <p class="note">${say("arithmetic.forward", { number: step.firstRow + example + 1 })}</p>
      ${forward(store, rule, step.weights, inputs[example]!, step.terms[example]!)}
    </div>
    ${count > 1 ? termTable(store, rule, worked) : nothing}
    <div>
      <p class="note">
        ${say("arithmetic.sums", { formula: updateRule(rule).slice(2) })}
        ${count > inputs.length ? say("arithmetic.rest", { count: count - inputs.length }) : nothing}
      </p>
      ${listed.map((_, j) => gradientSum(store, rule, worked, j))}
    </div>
    <div>
      <p class="note">${say("arithmetic.update")}</p>
      ${listed.map(update)}
    </div>
    ${step.weights.length > MOST_WEIGHTS ? html`<p class="note">${say("arithmetic.firstWeights", { shown: MOST_WEIGHTS, total: step.weights.length })}</p>` : nothing}
    <p class="note">${say("arithmetic.rounded")}</p>
    ${result.scaling ? html`<p class="note">${say("arithmetic.ownUnits", { weights: ownUnits.join("; ") })}</p>` : nothing}`;
}

function forward(
  store: Store,
  rule: Rule,
  weights: number[],
  inputs: number[],
  { z, output, target, error }: Term,
): TemplateResult[] {
  const weighted = workedSum(
    store,
    weights.map((weight, j) => (j === 0 ? [weight] : [weight, inputs[j]!])),
    z,
  );
  const squashed = working(store, output, (n) => sigmoidOf(n(z)));
  const side = store.words.say(z >= 0 ? "arithmetic.zPositive" : "arithmetic.zNegative");
  const outputs = { adaline: `z = ${weighted.result}`, perceptron: `${written(store, output)} (${side})` };
  const difference = working(store, error, (n) => n(target) - n(output), 1);
  return [
    formula("z = ", weighted.sum, ` = ${weighted.result}`),
    formula(
      `o = ${outputs[rule as keyof typeof outputs] ?? `σ(${squashed.number(z)}) = ${squashed.result}`}`,
    ),
    formula(`t − o = ${difference.number(target)} − ${difference.factor(output)} = ${difference.result}`),
  ];
}

/** What a point's input is multiplied by in the sum. */
function factorsOf(rule: Rule, { error, slope }: Term): number[] {
  return rule === "sigmoidSquared" ? [error, slope] : [error];
}

function gradientSum(
  store: Store,
  rule: Rule,
  { step, inputs, count }: WorkedStep,
  j: number,
): TemplateResult {
  const terms = step.terms.map((own, i) => [...factorsOf(rule, own), inputs[i]![j]!]);
  const rest = terms.reduce((left, factors) => left - productOf(factors, (value) => value), step.sums[j]!);
  const { sum, result } = workedSum(
    store,
    count > terms.length ? [...terms, [rest]] : terms,
    step.sums[j]!,
    (i) => (i < terms.length ? { point: step.firstRow + i } : undefined),
  );
  return formula(`${subscript("S", j)} = `, sum, html` = <strong>${result}</strong>`);
}

function termTable(store: Store, rule: Rule, { step }: WorkedStep): TemplateResult {
  const { say } = store.words;
  const row = (own: Term, i: number) => {
    const point = step.firstRow + i;
    const pick = html`<button
      type="button"
      aria-label=${say("point.number", { number: point + 1 })}
      @click=${() => store.setView({ point })}
    >
      ${point + 1}
    </button>`;
    const values = [own.target, own.z, own.output, ...factorsOf(rule, own)];
    return html`<tr
      class=${point === (store.highlight?.point ?? store.pickedPoint) ? "lit" : ""}
      @mouseenter=${pointAt(store, { point })}
      @mouseleave=${pointAt(store, undefined)}
    >
      ${cells([pick, ...values.map((value) => written(store, value))])}
    </tr>`;
  };
  const head = ["#", "t", "z", "o", "t − o", ...(rule === "sigmoidSquared" ? ["o(1 − o)"] : [])];
  return table(say("panel.arithmetic"), head, step.terms.map(row));
}
