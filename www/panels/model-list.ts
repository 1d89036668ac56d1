// Adding, pinning and removing models.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Kind, Model } from "../bindings";
import { handPlaced, withNewModel, withPinned, withoutModel } from "../store/edits";
import type { Store } from "../store/store";
import { actionSelect, button } from "../views/controls";
import { PointEditor } from "../views/point-editor";

export function modelList(store: Store): TemplateResult {
  const { say } = store.words;
  const { doc, model, picked } = store;
  const full = doc.models.length >= store.outline.most.models;
  // Removing a model whose settings are locked, and adding another, would get round the lock.
  const isTeachers = !store.allows("settings") && picked < store.original!.models.length;
  const add = (kind: Kind | "hand") =>
    store.edit(withNewModel(doc, kind === "hand" ? handLine(store) : { kind }));
  const kinds = [...store.outline.kinds, ...(store.task === "classes" ? [] : ["hand" as const])].map(
    (kind): [Kind | "hand", string] => [kind, say(`kind.${kind}`)],
  );
  return html`<fieldset ?disabled=${!store.allows("models")}>
    <legend>${say("model.all")}</legend>
    <div class="row">
      ${full ? nothing : actionSelect(say("model.add"), kinds, add)}
      ${model ? button(say("model.pin"), () => store.edit(withPinned(doc, picked)), { disabled: full }) : nothing}
      ${model ? button(say("model.remove"), () => store.edit(withoutModel(doc, picked)), { disabled: isTeachers }) : nothing}
    </div>
  </fieldset>`;
}

/** A line through the middle of the plot, scored like the picked model: level for a number, else upright. */
function handLine(store: Store): Model {
  const world = store.local(PointEditor).layout?.frame.world;
  const { min, max } = world ?? { min: { x: -1, y: -1 }, max: { x: 1, y: 1 } };
  const zeros = Array.from({ length: store.features + 1 }, () => 0);
  const rounded = (weights: number[]) => weights.map((weight) => Number(weight.toPrecision(3)));
  if (store.task === "number")
    return handPlaced("linear", rounded(zeros.with(0, store.features === 1 ? (min.y + max.y) / 2 : 0)));
  const slope = -8 / (max.x - min.x);
  const weights = zeros.with(0, (-slope * (min.x + max.x)) / 2).with(store.outline.axes[0] + 1, slope);
  const like = store.spec?.neuron && store.model;
  return { ...handPlaced(like?.kind ?? "adaline", rounded(weights)), loss: like?.loss };
}
