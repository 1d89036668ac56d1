// One weight of a network: a point forward, the chain rule backward, the sum over the points, and the update.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Activation, ChainRule, Weight } from "../bindings";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { type Place, ofOutput, sourceName, sumName, weightName } from "../views/notation";
import { stepTitle } from "./arithmetic";
import {
  formula,
  plus,
  sigmoidOf,
  softmaxLine,
  sumOf,
  sumOverPoints,
  term,
  workedSigmoid,
  workedSum,
  working,
  written,
} from "./formulas";
import { lossFormula, slopeLine } from "./heads";
import { marginLossFormula } from "./margin-loss";
import { diagramWithChoice } from "./network";
import { pointPicker } from "./point-picker";
import { scalingOf } from "./scaling";
import { setSchoolbook } from "./schoolbook";
import { ChosenWeight } from "./weights";

/** With more hidden neurons than this, only the chosen one is worked out. */
const MOST_HIDDEN = 4;

/** Each activation as a pupil would compute it. `working` needs that to choose how many digits to print. */
const ON_A_CALCULATOR: Record<Activation, (z: number) => number> = {
  tanh: Math.tanh,
  sigmoid: sigmoidOf,
  relu: (z) => Math.max(z, 0),
  softsign: (z) => z / (1 + Math.abs(z)),
  identity: (z) => z,
};

/** f′(z) in terms of the neuron's output a. */
export const SLOPES: Record<Activation, string> = {
  tanh: "1 − a²",
  sigmoid: "a·(1 − a)",
  relu: "1 (z > 0); 0 (z ≤ 0)",
  softsign: "(1 − |a|)²",
  identity: "1",
};

export function chainRule(store: Store): unknown {
  const { say } = store.words;
  const row = store.pickedPoint ?? 0;
  const { weight } = store.local(ChosenWeight);
  const worked = weight && store.core.lab.chainRule(store.picked, row);
  if (!weight || !worked) return nothing;
  const activation = store.spec!.network!.activation;
  return html`${stepTitle(store)} ${diagramWithChoice(store)} ${pointPicker(store)}
    ${scalingOf(store, row, worked.forward.a[0]!)}
    <div>
      <p class="note">${say("chain.forward", { number: row + 1 })}</p>
      ${forward(store, worked, weight)}
    </div>
    <div>
      <p class="note">${say("chain.backward", { name: weightName(store, weight) })}</p>
      ${backward(store, worked, weight)}
    </div>
    ${worked.delta === undefined ? sumAndUpdate(store, weight) : html`<p class="note">${say("chain.aboutNeighbourhoods")}</p>`}
    <p class="note">${say("chain.symbols", { slope: SLOPES[activation] })} ${say("arithmetic.rounded")}</p>`;
}

function forward(store: Store, worked: ChainRule, chosen: Place): TemplateResult[] {
  const {
    weights,
    forward: { z, a },
    terms,
  } = worked;
  const { activation } = store.spec!.network!;
  const last = weights.length - 1;
  const sumLine = (layer: number, neuron: number) => {
    const [bias = 0, ...own] = weights[layer]![neuron]!;
    const products = [[bias], ...own.map((weight, i) => [weight, a[layer]![i]!])];
    const { sum, result } = workedSum(store, products, z[layer]![neuron]!, (i) =>
      i > 0 ? { edge: [layer, neuron, i - 1] } : undefined,
    );
    return formula(`${sumName(store, layer, neuron)} = `, sum, ` = ${result}`);
  };
  const activated = (layer: number, neuron: number) => {
    const sum = z[layer]![neuron]!;
    const line = working(store, a[layer + 1]![neuron]!, (n) => ON_A_CALCULATOR[activation](n(sum)));
    const name = sourceName({ layer: layer + 1, input: neuron + 1 });
    return formula(
      `${name} = ${store.words.say(`activation.${activation}`)}(${line.number(sum)}) = ${line.result}`,
    );
  };
  const outputLines = () => {
    const head = store.spec!.head.name;
    if (head === "softmax")
      return terms.map(({ output }, j) => softmaxLine(store, ofOutput(store, "o", j), z[last]!, j, output));
    if (head !== "sigmoid") return [];
    return [formula(`o = ${workedSigmoid(store, terms[0]!.z, terms[0]!.output)}`)];
  };

  const hidden = z.slice(0, last).flatMap((sums, layer) => sums.map((_, neuron) => ({ layer, neuron })));
  const shown = hidden.filter(
    ({ layer, neuron }) =>
      hidden.length <= MOST_HIDDEN || (layer === chosen.layer && neuron === chosen.neuron),
  );
  return [
    ...shown.flatMap(({ layer, neuron }) => [sumLine(layer, neuron), activated(layer, neuron)]),
    ...z[last]!.map((_, neuron) => sumLine(last, neuron)),
    ...outputLines(),
    formula(
      `L = ${worked.delta === undefined ? lossFormula(store) : marginLossFormula(store, worked)} = ${written(store, worked.loss)}`,
    ),
  ];
}

function backward(store: Store, worked: ChainRule, chosen: Place): TemplateResult[] {
  const {
    weights,
    forward: { a },
    backward: { d },
    slopes,
    gradient,
  } = worked;
  const last = weights.length - 1;
  const slopeName = (layer: number, neuron: number) => `∂L/∂${sumName(store, layer, neuron)}`;
  const stepBack = (layer: number, neuron: number) => {
    const slope = slopes[layer]![neuron]!;
    const products = weights[layer + 1]!.map((own, k) => [own[neuron + 1]!, d[layer + 1]![k]!]);
    const line = working(store, d[layer]![neuron]!, (n) => n(slope) * sumOf(products, n));
    const parts = products.map((factors, k) =>
      term(store, line.product(factors), { edge: [layer + 1, k, neuron] }),
    );
    const above =
      products.length > 1
        ? `Σ w·∂L/∂${layer + 1 === last ? "y" : "z"}`
        : `${weightName(store, { layer: layer + 1, neuron: 0, input: neuron + 1 })}·${slopeName(layer + 1, 0)}`;
    return formula(
      `${slopeName(layer, neuron)} = f′·${above} = ${line.factor(slope)}·[`,
      plus(parts),
      `] = ${line.result}`,
    );
  };

  const { layer, neuron, input } = chosen;
  const outputs = d[last]!.flatMap((slope, j) =>
    layer < last || j === neuron
      ? formula(`${slopeName(last, j)} = ${slopeLine(store, worked, j, slope)}`)
      : [],
  );
  const between = d.slice(0, last).flatMap((own, l) => (l > layer ? own.map((_, j) => [l, j] as const) : []));
  const hidden = [
    ...(between.length <= MOST_HIDDEN ? between.toReversed() : []),
    ...(layer < last ? [[layer, neuron] as const] : []),
  ];
  const factors = [d[layer]![neuron]!, a[layer]![input - 1] ?? 1];
  const line = working(store, gradient[layer]![neuron]![input]!, (n) => sumOf([factors], n));
  const product =
    input > 0
      ? term(store, line.product(factors), { edge: [layer, neuron, input - 1] })
      : line.product(factors);
  return [
    ...outputs,
    ...hidden.map(([l, j]) => stepBack(l, j)),
    formula(
      `∂L/∂${weightName(store, chosen)} = ${slopeName(layer, neuron)}·${sourceName(chosen)} = `,
      product,
      html` = <strong>${line.result}</strong>`,
    ),
  ];
}

function sumAndUpdate(store: Store, weight: Weight): TemplateResult {
  const { say } = store.words;
  const found = store.core.lab.weightUpdate(store.picked, weight.position);
  if (!found) return html`<p class="note">${say("chain.tooMany")}</p>`;
  const { shares, count, sum, divisor, gradient, next } = found;
  const name = weightName(store, weight);
  const terms = shares.map(([slope, classWeight]) =>
    store.spec!.classWeights ? [classWeight, slope] : [slope],
  );
  const added = sumOverPoints(store, terms, sum, { count, firstRow: 0 });
  const mean = working(store, gradient, (n) => n(sum) / divisor);
  const total = store.spec!.classWeights ? "Σ c·∂L/∂w" : "Σ ∂L/∂w";
  return html`<div>
      <p class="note">
        ${say(divisor > 1 ? "chain.mean" : "chain.sum")}
        ${count > terms.length ? say("arithmetic.rest", { count: count - terms.length }) : nothing}
        ${store.spec!.classWeights ? say("arithmetic.classWeight") : nothing}
      </p>
      ${
        divisor > 1
          ? [
              formula(`${total} = `, added.sum, ` = ${added.result}`),
              formula(
                `∂E/∂${name} = ${mean.number(sum)} / ${divisor} = `,
                html`<strong>${mean.result}</strong>`,
              ),
            ]
          : formula(`∂E/∂${name} = ${total} = `, added.sum, html` = <strong>${added.result}</strong>`)
      }
    </div>
    ${next === undefined ? notPlain(store, say("chain.notPlain")) : update(store, weight, gradient, next)}`;
}

function update(store: Store, weight: Weight, gradient: number, next: number): TemplateResult {
  const rate = store.result!.schedule.learningRate;
  const largest = Math.max(Math.abs(weight.scaled), Math.abs(rate * gradient));
  const line = working(store, next, (n) => n(weight.scaled) - n(rate) * n(gradient), largest);
  return html`<div>
    <p class="note">${store.words.say("chain.update")}</p>
    ${formula(`${weightName(store, weight)} ← ${line.number(weight.scaled)} − ${line.product([rate, gradient])} = `, html`<strong>${line.result}</strong>`)}
  </div>`;
}

/** Says that the step is not one to do by hand, and offers the settings with which it is. */
export function notPlain(store: Store, text: string): TemplateResult {
  const offer = button(store.words.say("schoolbook.use"), () => setSchoolbook(store, true));
  return html`<p class="note">${text}</p>
    ${store.allows("settings") ? html`<div class="row">${offer}</div>` : nothing}`;
}
