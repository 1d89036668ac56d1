// A new point, typed or clicked, and the arithmetic that gives its answer.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Prediction } from "../bindings";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { predictionFor, probabilityBars, probabilityText } from "../views/classes";
import { className, classNames, featureNames, targetName } from "../views/names";
import { ofOutput, scoreLetter } from "../views/notation";
import { featureFields } from "../views/text-columns";
import { formula, softmaxLine, workedSigmoid, workedSum, written } from "./formulas";
import { predictList } from "./predict-list";

export function predict(store: Store): unknown {
  const { say } = store.words;
  // Pictures have too many features to type, and are drawn instead.
  if (store.outline.image) return predictList(store);
  const example = store.points[store.pickedPoint ?? -1] ?? store.view.slice ?? store.points[0];
  const probe = store.view.probe ?? featureNames(store).map((_, i) => example?.[i] ?? 0);
  const found = predictionFor(store, probe);
  return html`<p class="note">${say(store.outline.showsFeatures ? "predict.about" : "predict.type")}</p>
    <div class="fields">${featureFields(store, probe, (next) => store.setView({ probe: next }))}</div>
    ${found ? answer(store, found) : nothing}
    ${store.view.probe ? html`<div class="row">${button(say("predict.clear"), () => store.setView({ probe: undefined }))}</div>` : nothing}
    ${predictList(store)}`;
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
      test: `${letter} ${winner === 0 ? "≥" : "<"} ${written(store, store.result!.threshold)}`,
      name: className(store, found.answer),
    });
    if (probability !== undefined) {
      lines.push(formula(workedSigmoid(store, scores[0]!, probability)));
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
