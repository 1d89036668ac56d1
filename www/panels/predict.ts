// A new point, typed or clicked, and the arithmetic that classifies it.
import { html, nothing } from "lit-html";
import type { Prediction } from "../bindings";
import type { Store } from "../store/store";
import { button, numberField } from "../views/controls";
import { className, featureNames, scoreLetter } from "../views/names";
import { formula, plus, product } from "./formulas";

export function predict(store: Store): unknown {
  const { say, digits, percent } = store.words;
  const [names, letter] = [featureNames(store), scoreLetter(store.model)];
  const probe = store.view.probe ?? names.map((_, i) => store.points[0]?.[i] ?? 0);
  const entry = (name: string, i: number) =>
    numberField(store, name, probe[i], (value) => store.setView({ probe: probe.with(i, value!) }));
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
