// A neuron's next update, with every number filled in from the step's own record.
import { html, nothing } from "lit-html";
import type { Rule, Term, WorkedStep } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { cells, table } from "../views/controls";
import { factor, formula, plus, pointAt, product, term, written } from "./formulas";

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
  const digits = (value: number) => written(store, value);
  const [worked, { result }] = [workedStep(store), store];
  if (!worked || !result?.rule || worked.count === 0) return nothing;
  const { step, inputs, count } = worked;
  const [{ rule, schedule, iteration }, hasSlope] = [result, result.rule === "sigmoidSquared"];
  const weights = step.weights.slice(0, MOST_WEIGHTS);
  const cut = step.weights.length > MOST_WEIGHTS;

  const wanted = (store.pickedPoint ?? step.firstRow) - step.firstRow;
  const example = step.terms[wanted] ? wanted : 0;
  const { z, output, target, error } = step.terms[example]!;
  const outputRule =
    { adaline: "z", perceptron: say(z >= 0 ? "arithmetic.zPositive" : "arithmetic.zNegative") }[
      rule as string
    ] ?? `σ(${digits(z)})`;

  const row = (own: Term, i: number) => {
    const point = step.firstRow + i;
    const pick = html`<button
      type="button"
      aria-label=${say("point.number", { number: point + 1 })}
      @click=${() => store.setView({ point })}
    >
      ${point + 1}
    </button>`;
    const values = [own.target, own.z, own.output, own.error, ...(hasSlope ? [own.slope] : [])];
    return html`<tr
      class=${point === (store.highlight?.point ?? store.pickedPoint) ? "lit" : ""}
      @mouseenter=${pointAt(store, { point })}
      @mouseleave=${pointAt(store, undefined)}
    >
      ${cells([pick, ...values.map((value) => digits(value))])}
    </tr>`;
  };
  const gradientSum = (j: number) => {
    const terms = step.terms.map((own, i) =>
      term(store, product(store, own.error, ...(hasSlope ? [own.slope] : []), inputs[i]![j]!), {
        point: step.firstRow + i,
      }),
    );
    return formula(
      `${subscript("S", j)} = `,
      plus(terms, count > terms.length),
      html` = <strong>${digits(step.sums[j]!)}</strong>`,
    );
  };
  const update = (weight: number, j: number) =>
    formula(
      `${subscript("w", j)} ← ${digits(weight)} + ${product(store, schedule.learningRate, step.sums[j]!)} = `,
      html`<strong>${digits(step.next[j]!)}</strong>`,
    );

  return html`<p>
      <strong>${say("arithmetic.title", { from: iteration, to: iteration + 1 })}</strong>
      ${iteration === result.iterations ? html`<span class="note">${say("arithmetic.ended")}</span>` : nothing}
    </p>
    ${result.scaling ? html`<p class="note">${say("scaledWeights")}</p>` : nothing}
    <div>
      <p class="note">${say("arithmetic.forward", { number: step.firstRow + example + 1 })}</p>
      ${formula(
        "z = ",
        plus(
          weights.map((weight, j) =>
            j === 0 ? digits(weight) : product(store, weight, inputs[example]![j]!),
          ),
          cut,
        ),
        ` = ${digits(z)}`,
      )}
      ${formula(rule === "perceptron" ? `o = ${digits(output)} (${outputRule})` : `o = ${outputRule} = ${digits(output)}`)}
      ${formula(`t − o = ${digits(target)} − ${factor(store, output)} = ${digits(error)}`)}
    </div>
    ${count > 1 ? table(say("panel.arithmetic"), ["#", "t", "z", "o", "t − o", ...(hasSlope ? ["o(1 − o)"] : [])], step.terms.map(row)) : nothing}
    <div>
      <p class="note">${say("arithmetic.sums", { formula: updateRule(result.rule).slice(2) })}</p>
      ${weights.map((_, j) => gradientSum(j))}
    </div>
    <div>
      <p class="note">${say("arithmetic.update")}</p>
      ${weights.map(update)}
    </div>
    <p class="note">${say("arithmetic.rounded")}</p>
    ${
      result.scaling
        ? html`<p class="note">
            ${say("arithmetic.ownUnits", {
              weights: worked.nextOwn
                .slice(0, MOST_WEIGHTS)
                .map((weight) => digits(weight))
                .join("; "),
            })}
          </p>`
        : nothing
    }`;
}
