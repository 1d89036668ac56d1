// What models, features and classes are called.
import type { Model } from "../bindings";
import { subscript } from "../i18n/words";
import { isHandPlaced } from "../store/edits";
import type { Store } from "../store/store";

export function featureNames(store: Store): string[] {
  const given = store.doc.data.names?.features;
  return Array.from({ length: store.features }, (_, i) => given?.[i] ?? subscript("x", i + 1));
}

/** The importer names a one-hot column "Column = label". */
export const ONE_HOT = " = ";

/** A feature's name inside a formula, where a one-hot column needs brackets. */
export function symbolFor(name: string): string {
  return name.includes(ONE_HOT) ? `[${name}]` : name;
}

export function className(store: Store, sign: number): string {
  const { names } = store.doc.data;
  if (sign > 0) return names?.positive ?? store.words.say("class.positive");
  return names?.negative ?? store.words.say(names?.positive ? "class.rest" : "class.negative");
}

/** Models that would share a name are numbered. */
export function modelName(store: Store, index: number): string {
  const names = store.doc.models.map((model) => plainName(store, model));
  const name = names[index]!;
  const earlierTwins = names.slice(0, index).filter((other) => other === name).length;
  return names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${earlierTwins + 1}`;
}

function plainName(store: Store, model: Model): string {
  const { say } = store.words;
  const crossEntropy = model.kind === "sigmoid" && model.loss === "cross-entropy";
  const kind = say(
    isHandPlaced(model) ? "kind.hand" : crossEntropy ? "kind.sigmoidCrossEntropy" : `kind.${model.kind}`,
  );
  const name = model.label ?? (model.neighbourhood?.method === "paper" ? say("kind.paper") : kind);
  return model.pinned ? say("model.pinned", { name }) : name;
}

/** The letter for what a model computes before any threshold. */
export function scoreLetter(model: Model | undefined): string {
  return model?.kind === "network" ? "y" : "z";
}

export function givesProbability(model: Model): boolean {
  return model.kind === "sigmoid" || (model.loss === "cross-entropy" && !model.neighbourhood);
}

/** The two features along the data plot's axes. */
export function axesOf(store: Store): [number, number] {
  const { axes } = store.view;
  return axes && axes[0] !== axes[1] ? axes : [0, Math.min(1, store.features - 1)];
}
