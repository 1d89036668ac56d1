// A new point, typed or clicked, and the arithmetic that classifies it.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Prediction } from "../bindings";
import type { Store } from "../store/store";
import { button, selectField } from "../views/controls";
import { ONE_HOT, className, featureNames, scoreLetter } from "../views/names";
import { numberField } from "../views/number-field";
import { formula, sigmoidOf, workedSum, working } from "./formulas";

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
  const found =
    store.result &&
    (store.core.lab.predict(store.picked, Float64Array.from(probe)) as Prediction | undefined);
  return html`<p class="note">${say("predict.about")}</p>
    <div class="fields">${names.map(entry)}</div>
    ${found ? answer(store, found) : nothing}
    ${store.view.probe ? html`<div class="row">${button(say("predict.clear"), () => store.setView({ probe: undefined }))}</div>` : nothing}`;
}

function answer(
  store: Store,
  { bias, products, score, probability, class: sign }: Prediction,
): TemplateResult {
  const { say, percent } = store.words;
  const letter = scoreLetter(store.model);
  const { sum, result } = workedSum(store, [[bias], ...products], score);
  const squashed =
    probability === undefined ? undefined : working(store, probability, (n) => sigmoidOf(n(score)));
  // σ never reaches 0 or 1, although the computer's may.
  const share = Math.min(Math.max(probability ?? 0, Number.EPSILON), 1 - Number.EPSILON);
  return html`<div>
      ${formula(`${letter} = `, sum, ` = ${result}`)}
      ${squashed ? formula(`σ(${squashed.number(score)}) = ${squashed.result}`) : nothing}
    </div>
    <p class="notice good" role="status">
      ${say("predict.answer", { test: `${letter} ${sign > 0 ? "≥" : "<"} 0`, name: className(store, sign) })}
      ${squashed ? say("predict.probability", { name: className(store, 1), probability: percent(share) }) : nothing}
    </p>
    ${store.result?.hidden.length ? html`<p class="note">${say("predict.hidden")}</p>` : nothing}
    ${store.result?.scaling && store.result.hidden.length === 0 ? html`<p class="note">${say("ownWeights")}</p>` : nothing}`;
}
