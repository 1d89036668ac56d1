// One point forward through a network, and one weight backward by the chain rule.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Activation, ChainRule } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { selectField } from "../views/controls";
import { pointPicker } from "./follow";
import { formula, plus, sigmoidOf, sumOf, term, workedSum, working, written } from "./formulas";
import { diagram, inputNames } from "./network";
import { scalingOf } from "./scaling";

type Edge = [layer: number, neuron: number, input: number];

/** What a calculator makes of each, which decides how many digits its argument is printed with. */
const ON_A_CALCULATOR: Record<Activation, (z: number) => number> = {
  tanh: Math.tanh,
  sigmoid: sigmoidOf,
  relu: (z) => Math.max(z, 0),
  softsign: (z) => z / (1 + Math.abs(z)),
  identity: (z) => z,
};

class Choice {
  edge: Edge = [0, 0, 0];
}

export function chainRule(store: Store): unknown {
  const { say } = store.words;
  const row = store.pickedPoint ?? 0;
  const worked = store.result && (store.core.lab.chainRule(store.picked, row) as ChainRule | undefined);
  const sign = store.points[row]?.at(-1);
  if (!worked || !sign) return nothing;
  const { weights, forward, backward, gradient, delta } = worked;
  const choice = store.local(Choice);
  const last = weights.length - 1;
  const layer = Math.min(choice.edge[0], last);
  const neuron = Math.min(choice.edge[1], weights[layer]!.length - 1);
  const input = Math.min(choice.edge[2], forward.a[layer]!.length - 1);
  const edge: Edge = [layer, neuron, input];

  const choose = (part: number, label: string, names: string[]) =>
    selectField(label, edge[part]!, [...names.entries()], (value) => {
      choice.edge = edge.with(part, value) as Edge;
      store.update();
    });
  const layerNames = weights.map((_, l) => (l === last ? say("table.output") : String(l + 1)));
  const neuronNames = weights[layer]!.map((_, j) => String(j + 1));
  const sourceNames =
    layer === 0 ? inputNames(store) : forward.a[layer]!.map((_, i) => subscript("a", i + 1));
  const [lossLine, slopeLine] = lossAndSlope(store, worked, sign);
  const factors = [backward.d[layer]![neuron]!, forward.a[layer]![input]!];
  const atWeight = working(store, gradient[layer]![neuron]![input + 1]!, (n) => sumOf([factors], n));

  return html`${pointPicker(store)} ${diagram(store, store.highlight?.edge ?? edge)}
    <div class="fields">
      ${choose(0, say("chain.layer"), layerNames)} ${choose(1, say("neuron"), neuronNames)}
      ${choose(2, say("chain.input"), sourceNames)}
    </div>
    ${scalingOf(store, row, forward.a[0]!)}
    <div>
      <p class="note">${say("chain.forward")}</p>
      ${layer < last ? [weightedSum(store, worked, "z", layer, neuron), activated(store, worked, layer, neuron)] : nothing}
      ${weightedSum(store, worked, "y", last, 0)} ${formula(`L = ${lossLine}`)}
    </div>
    <div>
      <p class="note">${say("chain.backward")}</p>
      ${formula(`∂L/∂y = ${slopeLine}`)} ${layer < last ? stepBack(store, worked, layer, neuron) : nothing}
      ${formula("∂L/∂w = ", term(store, atWeight.product(factors), { edge }), html` = <strong>${atWeight.result}</strong>`)}
    </div>
    <p class="note">
      ${say("chain.symbols")} ${say(delta === undefined ? "chain.about" : "chain.aboutNeighbourhoods")}
    </p>`;
}

function weightedSum(
  store: Store,
  { weights, forward }: ChainRule,
  letter: string,
  layer: number,
  neuron: number,
): TemplateResult {
  const [bias = 0, ...own] = weights[layer]![neuron]!;
  const terms = [[bias], ...own.map((weight, i) => [weight, forward.a[layer]![i]!])];
  const { sum, result } = workedSum(store, terms, forward.z[layer]![neuron]!, (i) =>
    i > 0 ? { edge: [layer, neuron, i - 1] } : undefined,
  );
  return formula(`${letter} = `, sum, ` = ${result}`);
}

function activated(store: Store, { forward }: ChainRule, layer: number, neuron: number): TemplateResult {
  const activation = store.model?.activation ?? "tanh";
  const z = forward.z[layer]![neuron]!;
  const line = working(store, forward.a[layer + 1]![neuron]!, (n) => ON_A_CALCULATOR[activation](n(z)));
  return formula(`a = ${store.words.say(`activation.${activation}`)}(${line.number(z)}) = ${line.result}`);
}

function lossAndSlope(
  store: Store,
  { forward: { y }, backward, delta, loss }: ChainRule,
  sign: number,
): [string, string] {
  const slope = backward.d.at(-1)![0]!;
  const lossIs = (rule: string) => `${rule} = ${written(store, loss)}`;
  if (delta !== undefined) {
    const line = working(store, slope, (n) => -2 * sign * Math.max(0, n(delta) - sign * n(y)), delta);
    const filled = `−2·${line.factor(sign)}·max(0; ${line.number(delta)} − ${line.product([sign, y])})`;
    return [lossIs("max(0, δ − s·y)²"), `−2s·max(0, δ − s·y) = ${filled} = ${line.result}`];
  }
  if (store.model?.loss === "cross-entropy") {
    const target = Math.max(sign, 0);
    const line = working(store, slope, (n) => sigmoidOf(n(y)) - target, target);
    return [lossIs("−ln σ(s·y)"), `σ(y) − t = σ(${line.number(y)}) − ${target} = ${line.result}`];
  }
  const line = working(store, slope, (n) => n(y) - sign, 1);
  return [lossIs("½(s − y)²"), `y − s = ${line.number(y)} − ${line.factor(sign)} = ${line.result}`];
}

function stepBack(
  store: Store,
  { weights, backward, slopes }: ChainRule,
  layer: number,
  neuron: number,
): TemplateResult {
  const slope = slopes[layer]![neuron]!;
  const terms = weights[layer + 1]!.map((own, k) => [own[neuron + 1]!, backward.d[layer + 1]![k]!]);
  const line = working(store, backward.d[layer]![neuron]!, (n) => n(slope) * sumOf(terms, n));
  const parts = terms.map((factors, k) =>
    term(store, line.product(factors), { edge: [layer + 1, k, neuron] }),
  );
  const above = layer + 2 === weights.length ? "y" : "z′";
  return formula(
    `∂L/∂z = f′(z)·Σ w·∂L/∂${above} = ${line.factor(slope)}·[`,
    plus(parts),
    `] = ${line.result}`,
  );
}
