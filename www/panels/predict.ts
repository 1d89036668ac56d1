// A new point, typed or clicked, and the arithmetic that classifies it.
import { html, nothing } from "lit-html";
import type { Prediction } from "../bindings";
import type { Store } from "../store/store";
import { button, numberField, selectField } from "../views/controls";
import { ONE_HOT, className, featureNames, scoreLetter } from "../views/names";
import { formula, plus, product, written } from "./formulas";

export function predict(store: Store): unknown {
  const { say, percent } = store.words;
  const digits = (value: number) => written(store, value);
  const [names, letter] = [featureNames(store), scoreLetter(store.model)];
  const probe = store.view.probe ?? names.map((_, i) => store.points[0]?.[i] ?? 0);
  const entry = (name: string, i: number) => {
    if (!name.includes(ONE_HOT))
      return numberField(store, name, probe[i], (value) => store.setView({ probe: probe.with(i, value!) }));
    // A text column is several one-hot features, but one choice.
    const column = name.split(ONE_HOT)[0]!;
    const labels = [...names.entries()]
      .filter(([, other]) => other.startsWith(column + ONE_HOT))
      .map(([j, other]): [number, string] => [j, other.slice((column + ONE_HOT).length)]);
    const choose = (chosen: number) =>
      store.setView({
        probe: probe.map((value, j) => (labels.some(([own]) => own === j) ? Number(j === chosen) : value)),
      });
    return labels[0]![0] === i
      ? selectField(column, labels.find(([j]) => probe[j]! > 0.5)?.[0] ?? i, labels, choose)
      : nothing;
  };
  const found =
    store.result &&
    (store.core.lab.predict(store.picked, Float64Array.from(probe)) as Prediction | undefined);
  const working = ({ bias, products, score, probability, class: sign }: Prediction) =>
    html`<div>
        ${formula(`${letter} = `, plus([digits(bias), ...products.map((pair) => product(store, ...pair))]), ` = ${digits(score)}`)}
        ${probability === undefined ? nothing : formula(`σ(${digits(score)}) = ${digits(probability)}`)}
      </div>
      <p class="notice good" role="status">
        ${say("predict.answer", { test: `${letter} ${sign > 0 ? "≥" : "<"} 0`, name: className(store, sign) })}
        ${probability === undefined ? nothing : say("predict.probability", { name: className(store, 1), probability: percent(probability) })}
      </p>
      ${store.result?.hidden.length ? html`<p class="note">${say("predict.hidden")}</p>` : nothing}`;
  return html`<p class="note">${say("predict.about")}</p>
    <div class="fields">${names.map(entry)}</div>
    ${found ? working(found) : nothing}
    ${store.view.probe ? html`<div class="row">${button(say("predict.clear"), () => store.setView({ probe: undefined }))}</div>` : nothing}`;
}
