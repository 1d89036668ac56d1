// The Model panel: the picked model's settings, above the buttons of model-list.ts.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Kind, Loss, Model, Optimiser, Output, Reduction } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { checkbox, selectField } from "../views/controls";
import { type InputOptions, numberField } from "../views/number-field";
import { modelName } from "../views/names";
import { outputWeightNames } from "../views/notation";
import { modelList } from "./model-list";
import { remedySettings } from "./rare";
import { schoolbookChoice } from "./schoolbook";
import { degreeSlider, keptChoices } from "./tuning";

const LOSSES: Loss[] = ["squared", "cross-entropy"];
const OPTIMISERS: [Optimiser, string][] = [
  ["adam", "Adam"],
  ["sgd", "SGD"],
];
const OUTPUTS: Output[] = ["linear", "sigmoid"];
const REDUCTIONS: Reduction[] = ["mean", "sum"];
const MOST_LISTED_WEIGHTS = 9;

type NumberKey = "learningRate" | "tolerance" | "maxIterations" | "batchSize" | "l1" | "l2" | "seed";

export function settings(store: Store): unknown {
  const { model } = store;
  return html`${
    model && store.shows("settings")
      ? html`<fieldset ?disabled=${!store.allows("settings")}>
          <legend>${modelName(store, store.picked)}</legend>
          ${
            store.spec!.handPlaced
              ? html`<p class="note">
                    ${store.words.say(store.task === "two" ? "hand.about" : store.features === 1 ? "hand.aboutGraph" : "hand.aboutTyping")}
                  </p>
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

/** A typed number of iterations should all be run, so the tolerance becomes 0, unless the user has set one too. */
function withIterations(store: Store, model: Model, maxIterations: number | undefined): Partial<Model> {
  const authors = store.original!.models[store.picked]?.tolerance;
  const { l2 } = keptChoices(store);
  if (maxIterations === undefined)
    return { maxIterations, ...(model.tolerance === 0 && { tolerance: authors }) };
  const isOwn = typeof model.tolerance === "number" && model.tolerance !== authors;
  const stopsEarly =
    model.kind !== "perceptron" && (model.kind !== "network" || model.tolerance !== undefined);
  return { maxIterations, ...(l2 && { l2 }), ...(stopsEarly && !isOwn && { tolerance: 0 }) };
}

function startWeights(store: Store, model: Model): TemplateResult {
  const set = (weights: Model["startWeights"]) =>
    store.edit(withModel(store.doc, store.picked, { startWeights: weights, ...keptChoices(store) }));
  const { say } = store.words;
  const given = model.startWeights;
  const names = outputWeightNames(store);
  const { handPlaced: isByHand } = store.spec!;
  if (model.kind === "network" || (names.length > MOST_LISTED_WEIGHTS && !isByHand)) {
    const usual = Array.isArray(given)
      ? say("setting.given")
      : model.kind === "network"
        ? say("setting.random")
        : "0";
    return html`<div class="fields">
      ${numberField(store, say("setting.startWeights"), Array.isArray(given) ? undefined : given, set, { usual })}
    </div>`;
  }
  const list = Array.isArray(given) ? given : names.map(() => given ?? 0);
  const label = (i: number) => (isByHand ? names[i]! : say("setting.startWeight", { name: names[i] }));
  return html`<div class="tiles">
    ${list.map((weight, i) => numberField(store, label(i), weight, (value) => set(list.with(i, value!))))}
  </div>`;
}

export function kindChoice(store: Store, model: Model): TemplateResult {
  const { say } = store.words;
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
  const kinds = store.outline.kinds.map((kind): [Kind, string] => [kind, say(`kind.${kind}`)]);
  return selectField(say("setting.kind"), model.kind, kinds, changeKind);
}

function trainingSettings(store: Store, model: Model): TemplateResult {
  const { say, exact } = store.words;
  const { head, network, scale, takes } = store.spec!;
  const decorrelated = model.decorrelate ?? store.result?.decorrelated ?? false;
  const change = (changes: Partial<Model>) => store.edit(withModel(store.doc, store.picked, changes));
  const choice = <Key extends "loss" | "output" | "reduction">(
    key: Key,
    value: Model[Key],
    options: [Model[Key], string][],
  ) =>
    takes.includes(key)
      ? selectField(say(`setting.${key}`), value, options, (chosen) => change({ [key]: chosen }))
      : nothing;
  const number = (key: NumberKey, usual: string, options: InputOptions = {}) =>
    numberField(
      store,
      say(`setting.${key}`),
      model[key] === "auto" ? undefined : (model[key] as number | undefined),
      (value) =>
        change(
          key === "maxIterations"
            ? withIterations(store, model, value)
            : { [key]: value, ...(key === "learningRate" && value !== undefined && keptChoices(store)) },
        ),
      {
        usual,
        ...options,
      },
    );
  const derived = (key: "learningRate" | "tolerance" | "maxIterations") => {
    const value = typeof model[key] !== "number" ? store.result?.schedule[key] : undefined;
    if (key === "learningRate" && store.result?.searchesRate) return number(key, say("setting.searched"));
    return number(key, value === undefined ? "" : exact(value), { whole: key === "maxIterations" });
  };
  // On a table the penalty matters as much as the rate, so it stands beside it.
  const isOnTable = network !== undefined && store.outline.isTable;
  const penalty = number("l2", exact(store.result?.l2 ?? 0));
  const robust = model.robust ?? model.capped ?? store.result?.robust ?? false;
  const robustChoice = takes.includes("robust")
    ? checkbox(say("setting.robust"), robust, (on) =>
        change({ robust: on, capped: (on && network?.activation === "relu") || undefined }),
      )
    : nothing;
  return html`<div class="fields">
      ${kindChoice(store, model)}
      ${
        "loss" in head && !network?.neighbourhood
          ? choice(
              "loss",
              head.loss,
              LOSSES.map((loss) => [loss, say(`loss.${loss}`)]),
            )
          : nothing
      }
      ${derived("learningRate")} ${derived("maxIterations")}
      ${model.maxIterations === undefined ? nothing : derived("tolerance")} ${isOnTable ? penalty : nothing}
    </div>
    ${isOnTable && model.l2 === undefined ? html`<p class="note">${say("setting.chosenPenalty")}</p>` : nothing}
    ${takes.includes("degree") ? degreeSlider(store) : nothing}
    ${checkbox(say(store.outline.image ? "setting.scalePixels" : "setting.scale"), scale, (on) => change({ scale: on }))}
    ${takes.includes("decorrelate") && (store.result?.inputs ?? 2) > 1 ? checkbox(say("setting.decorrelate"), decorrelated, (decorrelate) => change({ decorrelate })) : nothing}
    ${robustChoice}
    ${store.result?.foundStart ? html`<p class="note">${say(model.neighbourhood ? "setting.separatingStart" : "setting.foundStart")}</p>` : nothing}
    ${network ? schoolbookChoice(store) : nothing}
    <details>
      <summary>${say("setting.more")}</summary>
      <div class="fields">
        ${model.maxIterations === undefined ? derived("tolerance") : nothing}
        ${
          network
            ? [
                choice(
                  "output",
                  network.output,
                  OUTPUTS.map((output) => [output, say(`output.${output}`)]),
                ),
                choice(
                  "reduction",
                  network.reduction,
                  REDUCTIONS.map((reduction) => [reduction, say(`reduction.${reduction}`)]),
                ),
                selectField(say("setting.optimiser"), network.optimiser, OPTIMISERS, (optimiser) =>
                  change({ optimiser }),
                ),
                number("batchSize", String(store.spec?.network?.batchSize ?? say("setting.allPoints")), {
                  whole: true,
                }),
                number("seed", exact(network.seed), { whole: true }),
                number("l1", exact(network.l1)),
                isOnTable ? nothing : penalty,
              ]
            : nothing
        }
      </div>
      ${startWeights(store, model)}
      ${scale ? html`<p class="note">${say("setting.startScaled")}</p>` : nothing}
      ${takes.includes("classWeights") ? remedySettings(store) : nothing}
    </details>
    <p class="note">${say("setting.about")}</p>`;
}
