// One point forward through a network, and one weight backward by the chain rule.
import { html, nothing } from "lit-html";
import type { ChainRule } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { selectField } from "../views/controls";
import { pointPicker } from "./follow";
import { factor, formula, plus, product, term, written } from "./formulas";
import { diagram, inputNames } from "./network";

const MOST_TERMS = 16;

type Edge = [layer: number, neuron: number, input: number];

class Choice {
  edge: Edge = [0, 0, 0];
}

export function chainRule(store: Store): unknown {
  const { say } = store.words;
  const digits = (value: number) => written(store, value);
  const row = store.pickedPoint ?? 0;
  const worked = store.result && (store.core.lab.chainRule(store.picked, row) as ChainRule | undefined);
  const sign = store.points[row]?.at(-1);
  if (!worked || !sign) return nothing;
  const { weights, forward, backward, slopes, gradient, delta } = worked;
  const [choice, last] = [store.local(Choice), weights.length - 1];
  const layer = Math.min(choice.edge[0], last);
  const neuron = Math.min(choice.edge[1], weights[layer]!.length - 1);
  const input = Math.min(choice.edge[2], forward.a[layer]!.length - 1);
  const edge: Edge = [layer, neuron, input];

  const choose = (part: number, label: string, names: string[]) =>
    selectField(label, edge[part]!, [...names.entries()], (value) => {
      choice.edge = edge.with(part, value) as Edge;
      store.update();
    });
  const weightedSum = (l: number, j: number) => {
    const [bias = 0, ...own] = weights[l]![j]!;
    const terms = own
      .slice(0, MOST_TERMS)
      .map((weight, i) => term(store, product(store, weight, forward.a[l]![i]!), { edge: [l, j, i] }));
    return [plus([digits(bias), ...terms], own.length > MOST_TERMS), ` = ${digits(forward.z[l]![j]!)}`];
  };
  const [y, atY, d] = [forward.y, backward.d[last]![0]!, backward.d[layer]![neuron]!];
  const crossEntropy = store.model?.loss === "cross-entropy";
  const [lossRule, slopeRule] =
    delta !== undefined
      ? [
          "max(0, δ − s·y)²",
          `−2s·max(0, δ − s·y) = −2·${factor(store, sign)}·max(0; ${digits(delta)} − ${product(store, sign, y)})`,
        ]
      : crossEntropy
        ? ["−ln σ(s·y)", `σ(y) − t = σ(${digits(y)}) − ${Math.max(sign, 0)}`]
        : ["½(s − y)²", `y − s = ${digits(y)} − ${factor(store, sign)}`];
  const above = (weights[layer + 1] ?? []).map((own, k) =>
    term(store, product(store, own[neuron + 1]!, backward.d[layer + 1]![k]!), {
      edge: [layer + 1, k, neuron],
    }),
  );
  const activation = say(`activation.${store.model?.activation ?? "tanh"}`);

  return html`${pointPicker(store)} ${diagram(store, store.highlight?.edge ?? edge)}
    <div class="fields">
      ${choose(
        0,
        say("chain.layer"),
        weights.map((_, l) => (l === last ? say("table.output") : String(l + 1))),
      )}
      ${choose(
        1,
        say("neuron"),
        weights[layer]!.map((_, j) => String(j + 1)),
      )}
      ${choose(2, say("chain.input"), layer === 0 ? inputNames(store) : forward.a[layer]!.map((_, i) => subscript("a", i + 1)))}
    </div>
    <div>
      <p class="note">${say("chain.forward")}</p>
      ${
        layer < last
          ? [
              formula("z = ", weightedSum(layer, neuron)),
              formula(
                `a = ${activation}(${digits(forward.z[layer]![neuron]!)}) = ${digits(forward.a[layer + 1]![neuron]!)}`,
              ),
            ]
          : nothing
      }
      ${formula("y = ", weightedSum(last, 0))} ${formula(`L = ${lossRule} = ${digits(worked.loss)}`)}
    </div>
    <div>
      <p class="note">${say("chain.backward")}</p>
      ${formula(`∂L/∂y = ${slopeRule} = ${digits(atY)}`)}
      ${
        layer < last
          ? formula(
              `∂L/∂z = f′(z)·Σ w·∂L/∂${layer + 1 === last ? "y" : "z′"} = ${factor(store, slopes[layer]![neuron]!)}·[`,
              plus(above.slice(0, MOST_TERMS), above.length > MOST_TERMS),
              `] = ${digits(d)}`,
            )
          : nothing
      }
      ${formula("∂L/∂w = ", term(store, product(store, d, forward.a[layer]![input]!), { edge }), html` = <strong>${digits(gradient[layer]![neuron]![input + 1]!)}</strong>`)}
    </div>
    <p class="note">
      ${say("chain.symbols")} ${say(delta === undefined ? "chain.about" : "chain.aboutNeighbourhoods")}
      ${store.result?.scaling ? say("scaledWeights") : nothing}
    </p>`;
}
