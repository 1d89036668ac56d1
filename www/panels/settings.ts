// Which models there are, and the picked one's settings.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Kind, Loss, Model, Optimiser } from "../bindings";
import { subscript } from "../i18n/words";
import { handPlaced, isHandPlaced, withModel, withNewModel, withPinned, withoutModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checkbox, select, selectField } from "../views/controls";
import { type InputOptions, numberField } from "../views/number-field";
import { modelName } from "../views/names";
import { PointEditor } from "../views/point-editor";
import { remedySettings } from "./rare";

const KINDS: Kind[] = ["perceptron", "adaline", "sigmoid", "network"];
const LOSSES: Loss[] = ["squared", "cross-entropy"];
const OPTIMISERS: [Optimiser, string][] = [
  ["adam", "Adam"],
  ["sgd", "SGD"],
];
const MOST_MODELS = 8;
const MOST_LISTED_WEIGHTS = 8;

type NumberKey = "learningRate" | "tolerance" | "maxIterations" | "batchSize" | "l1" | "l2" | "seed";

export function settings(store: Store): unknown {
  const { model } = store;
  return html`${
    model && store.shows("settings")
      ? html`<fieldset ?disabled=${!store.allows("settings")}>
          <legend>${modelName(store, store.picked)}</legend>
          ${
            isHandPlaced(model)
              ? html`<p class="note">${store.words.say("hand.about")}</p>
                  ${startWeights(store, model)}
                  <div class="fields">${iterationLimit(store)}</div>`
              : trainingSettings(store, model)
          }
        </fieldset>`
      : nothing
  }
  ${store.shows("models") ? modelList(store) : nothing}`;
}

/** Any limit above 0 makes a line placed by hand the start of a training run. */
function iterationLimit(store: Store): TemplateResult {
  const set = (maxIterations?: number) => store.edit(withModel(store.doc, store.picked, { maxIterations }));
  return numberField(store, store.words.say("setting.maxIterations"), 0, set, { whole: true, usual: "" });
}

function modelList(store: Store): TemplateResult {
  const { say } = store.words;
  const { doc, model, picked } = store;
  const full = doc.models.length >= MOST_MODELS;
  // Removing a model whose settings are locked, and adding another, would get round the lock.
  const isTeachers = !store.allows("settings") && picked < store.original!.models.length;
  const add = (kind: Kind | "hand" | "") =>
    kind && store.edit(withNewModel(doc, kind === "hand" ? handLine(store) : { kind }));
  const kinds = ([...KINDS, "hand"] as const).map((kind): [Kind | "hand" | "", string] => [
    kind,
    say(`kind.${kind}`),
  ]);
  return html`<fieldset ?disabled=${!store.allows("models")}>
    <legend>${say("model.all")}</legend>
    <div class="row">
      ${full ? nothing : select(say("model.add"), "", [["", `${say("model.add")}…`], ...kinds], add)}
      ${model ? button(say("model.pin"), () => store.edit(withPinned(doc, picked)), { disabled: full }) : nothing}
      ${model ? button(say("model.remove"), () => store.edit(withoutModel(doc, picked)), { disabled: isTeachers }) : nothing}
    </div>
  </fieldset>`;
}

/** An upright line through the middle of the plot, scored like the picked model. */
function handLine(store: Store): Model {
  const layout = store.local(PointEditor).layout;
  const { min, max } = layout?.frame.world ?? { min: { x: -1 }, max: { x: 1 } };
  const slope = -8 / (max.x - min.x);
  const weights = Array.from({ length: store.features + 1 }, () => 0)
    .with(0, (-slope * (min.x + max.x)) / 2)
    .with((layout?.axes[0] ?? 0) + 1, slope);
  const like = store.model?.kind === "network" ? undefined : store.model;
  return {
    ...handPlaced(
      like?.kind ?? "adaline",
      weights.map((weight) => Number(weight.toPrecision(3))),
    ),
    loss: like?.loss,
  };
}

function startWeights(store: Store, model: Model): TemplateResult {
  const set = (weights: Model["startWeights"]) =>
    store.edit(withModel(store.doc, store.picked, { startWeights: weights }));
  const { say } = store.words;
  const given = model.startWeights;
  if (model.kind === "network" || (store.features >= MOST_LISTED_WEIGHTS && !isHandPlaced(model))) {
    const usual = Array.isArray(given)
      ? say("setting.given")
      : model.kind === "network"
        ? say("setting.random")
        : "0";
    return html`<div class="fields">
      ${numberField(store, say("setting.startWeights"), Array.isArray(given) ? undefined : given, set, { usual })}
    </div>`;
  }
  const list = Array.isArray(given) ? given : Array.from({ length: store.features + 1 }, () => given ?? 0);
  const label = (i: number) =>
    isHandPlaced(model) ? subscript("w", i) : say("setting.startWeight", { name: subscript("w", i) });
  return html`<div class="tiles">
    ${list.map((weight, i) => numberField(store, label(i), weight, (value) => set(list.with(i, value!))))}
  </div>`;
}

function trainingSettings(store: Store, model: Model): TemplateResult {
  const { say, exact } = store.words;
  const change = (changes: Partial<Model>) => store.edit(withModel(store.doc, store.picked, changes));
  const number = (key: NumberKey, usual: string, options: InputOptions = {}) =>
    numberField(store, say(`setting.${key}`), model[key], (value) => change({ [key]: value }), {
      usual,
      ...options,
    });
  const derived = (key: "learningRate" | "tolerance" | "maxIterations") => {
    const value = model[key] === undefined ? store.result?.schedule[key] : undefined;
    return number(key, value === undefined ? "" : exact(value), { whole: key === "maxIterations" });
  };
  const isNetwork = model.kind === "network";
  const changeKind = (kind: Kind) => {
    // Between neurons the settings carry over, so that the two rules can be compared fairly. A network's
    // mean something else, so each family gets back those that it last had.
    const crosses = isNetwork !== (kind === "network");
    const { label, pinned } = model;
    const next = { ...(crosses ? store.shelf.recall(model).otherFamily : model), kind, label, pinned };
    store.shelf.remember(model, next, crosses ? { otherFamily: model } : {});
    store.edit({ ...store.doc, models: store.doc.models.with(store.picked, next) });
  };
  const hasLosses = model.kind === "sigmoid" || (isNetwork && !model.neighbourhood);
  return html`<div class="fields">
      ${selectField(
        say("setting.kind"),
        model.kind,
        KINDS.map((kind) => [kind, say(`kind.${kind}`)]),
        changeKind,
      )}
      ${
        hasLosses
          ? selectField(
              say("setting.loss"),
              model.loss ?? "squared",
              LOSSES.map((loss) => [loss, say(`loss.${loss}`)]),
              (loss) => change({ loss }),
            )
          : nothing
      }
      ${derived("learningRate")} ${derived("maxIterations")}
    </div>
    ${checkbox(say("setting.scale"), model.scale ?? true, (scale) => change({ scale }))}
    <details>
      <summary>${say("setting.more")}</summary>
      <div class="fields">
        ${derived("tolerance")}
        ${
          isNetwork
            ? [
                selectField(say("setting.optimiser"), model.optimiser ?? "adam", OPTIMISERS, (optimiser) =>
                  change({ optimiser }),
                ),
                number("batchSize", say("setting.allPoints"), { whole: true }),
                number("seed", "1", { whole: true }),
                number("l1", "0"),
                number("l2", "0"),
              ]
            : nothing
        }
      </div>
      ${startWeights(store, model)}
      ${(model.scale ?? true) ? html`<p class="note">${say("setting.startScaled")}</p>` : nothing}
      ${isNetwork ? remedySettings(store) : nothing}
    </details>
    <p class="note">${say("setting.about")}</p>`;
}
