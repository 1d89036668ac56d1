// A new point, typed or clicked, and the arithmetic that gives its answer.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Prediction } from "../bindings";
import type { Store } from "../store/store";
import { button, selectField } from "../views/controls";
import { predictionFor, probabilityBars, probabilityText } from "../views/classes";
import { ONE_HOT, className, classNames, featureNames, targetName } from "../views/names";
import { ofOutput, scoreLetter } from "../views/notation";
import { numberField } from "../views/number-field";
import { formula, sigmoidOf, softmaxLine, workedSum, working } from "./formulas";

/** A text column is several one-hot features, but one choice. */
interface TextColumn {
  name: string;
  labels: [feature: number, label: string][];
}

const textColumns = new WeakMap<Data, TextColumn[]>();

/** A name with " = " proves nothing. Every point must have a 1 in one of the features, and 0 in the rest. */
function findTextColumns(names: string[], points: number[][]): TextColumn[] {
  const beginnings = (name: string) =>
    name
      .split(ONE_HOT)
      .slice(0, -1)
      .map((_, i, parts) => parts.slice(0, i + 1).join(ONE_HOT));
  const columnCalled = (name: string): TextColumn => ({
    name,
    labels: [...names.entries()]
      .filter(([, feature]) => feature.startsWith(name + ONE_HOT))
      .map(([i, feature]) => [i, feature.slice((name + ONE_HOT).length)]),
  });
  const isOneHot = ({ labels }: TextColumn) =>
    points.every((point) => String(labels.map(([i]) => point[i]).filter((value) => value !== 0)) === "1");
  return [...new Set(names.flatMap(beginnings))]
    .toSorted((a, b) => b.length - a.length)
    .map(columnCalled)
    .filter((column) => column.labels.length > 1 && isOneHot(column));
}

export function predict(store: Store): unknown {
  const { say } = store.words;
  const { data } = store.doc;
  const names = featureNames(store);
  if (!textColumns.has(data)) textColumns.set(data, findTextColumns(names, store.points));
  const probe = store.view.probe ?? names.map((_, i) => store.points[0]?.[i] ?? 0);
  const entry = (name: string, i: number) => {
    const column = textColumns.get(data)!.find(({ labels }) => labels.some(([feature]) => feature === i));
    if (!column)
      return numberField(store, name, probe[i], (value) => store.setView({ probe: probe.with(i, value!) }));
    const features = column.labels.map(([feature]) => feature);
    const choose = (chosen: number) =>
      store.setView({
        probe: probe.map((value, j) => (features.includes(j) ? Number(j === chosen) : value)),
      });
    const chosen = features.find((j) => probe[j]! > 0.5) ?? i;
    return features[0] === i ? selectField(column.name, chosen, column.labels, choose) : nothing;
  };
  const found = predictionFor(store, probe);
  return html`<p class="note">${say(store.outline.showsFeatures ? "predict.about" : "predict.type")}</p>
    <div class="fields">${names.map(entry)}</div>
    ${found ? answer(store, found) : nothing}
    ${store.view.probe ? html`<div class="row">${button(say("predict.clear"), () => store.setView({ probe: undefined }))}</div>` : nothing}`;
}

function answer(store: Store, found: Prediction): TemplateResult {
  const { say } = store.words;
  const { inputs, weights, scores, probabilities, scaled } = found;
  const letter = scoreLetter(store);
  const sums = weights.map(([bias = 0, ...own], output) =>
    workedSum(store, [[bias], ...own.map((weight, i) => [weight, inputs[i]!])], scores[output]!),
  );
  const lines = sums.map(({ sum, result }, output) =>
    formula(`${ofOutput(store, letter, output)} = `, sum, ` = ${result}`),
  );
  const winner = store.outline.classes.indexOf(found.answer);
  const [probability] = probabilities;
  let verdict: string;
  if (store.task === "number") {
    verdict = say("predict.number", { name: targetName(store), value: sums[0]!.result });
  } else if (store.task === "classes") {
    lines.push(softmaxLine(store, ofOutput(store, "o", winner), scores, winner, probabilities[winner]!));
    verdict = say("predict.largest", {
      score: ofOutput(store, letter, winner),
      name: className(store, found.answer),
    });
  } else {
    verdict = say("predict.answer", {
      test: `${letter} ${winner === 0 ? "≥" : "<"} 0`,
      name: className(store, found.answer),
    });
    if (probability !== undefined) {
      const squashed = working(store, probability, (n) => sigmoidOf(n(scores[0]!)));
      lines.push(formula(`σ(${squashed.number(scores[0]!)}) = ${squashed.result}`));
      verdict += ` ${say("predict.probability", { name: classNames(store)[0], probability: probabilityText(store, probability) })}`;
    }
  }
  const hasHidden = Boolean(store.result?.hidden.length);
  return html`<p class="notice good" role="status">${verdict}</p>
    ${probabilityBars(store, found)}
    <div>${lines}</div>
    ${hasHidden ? html`<p class="note">${say("predict.hidden")}</p>` : nothing}
    ${store.result?.scaling && !hasHidden ? html`<p class="note">${say(scaled ? "predict.decorrelated" : "ownWeights")}</p>` : nothing}`;
}
