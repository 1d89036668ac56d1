// The one choice that sets a network up as worksheets do.
import { type TemplateResult, html } from "lit-html";
import type { Store } from "../store/store";
import { checkbox } from "../views/controls";

/** What the choice sets. Turning it off brings back the values that they had before. */
const KEYS = [
  "output",
  "reduction",
  "optimiser",
  "scale",
  "robust",
  "capped",
  "learningRate",
  "batchSize",
  "l1",
  "l2",
  "classWeights",
  "copies",
  "neighbourhood",
] as const;

export function setSchoolbook(store: Store, on: boolean): void {
  const model = store.model!;
  const before = store.shelf.recall(model).beforeSchoolbook;
  // An activation that was chosen in the meantime stays.
  const activation = before && model.activation === "sigmoid" ? before.activation : model.activation;
  const next = on
    ? store.core.lab.asInSchoolbooks(store.picked)!
    : { ...model, activation, ...Object.fromEntries(KEYS.map((key) => [key, before?.[key]])) };
  store.shelf.remember(model, next, { beforeSchoolbook: on ? model : undefined });
  store.edit({ ...store.doc, models: store.doc.models.with(store.picked, next) });
}

export function schoolbookChoice(store: Store): TemplateResult {
  const { say } = store.words;
  return html`<div>
    ${checkbox(say("schoolbook"), store.spec?.schoolbook ?? false, (on) => setSchoolbook(store, on))}
    <p class="note">${say(store.task === "two" ? "schoolbook.about" : "schoolbook.aboutOthers")}</p>
  </div>`;
}
