// What models, features and classes are called.
import type { Extra } from "../bindings";
import { subscript, superscript } from "../i18n/words";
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

export const EXTRAS: Record<Extra, string> = {
  "x1^2": "x₁²",
  "x2^2": "x₂²",
  "x1*x2": "x₁·x₂",
  "sin x1": "sin x₁",
  "sin x2": "sin x₂",
};

/** The picked model's inputs: the features, and then any extra ones or powers. */
export function inputNames(store: Store): string[] {
  const features = featureNames(store);
  const { neuron, network } = store.spec ?? {};
  const powers = Array.from({ length: (neuron?.degree ?? 1) - 1 }, (_, i) => powerOf(features[0]!, i + 2));
  return [...features, ...powers, ...(network?.extras ?? []).map((extra) => EXTRAS[extra])];
}

function powerOf(name: string, power: number): string {
  return (/^[\p{L}₀-₉]+$/u.test(name) ? name : `(${name})`) + superscript(power);
}

/** `written` is the class as the last number of a point gives it: 1 or −1, or with many classes its index. */
export function className(store: Store, written: number): string {
  const { say } = store.words;
  const { names } = store.doc.data;
  const index = store.outline.classes.indexOf(written);
  if (store.task === "classes") return names?.classes?.[index] || say("class.number", { number: index });
  if (index === 0) return names?.positive ?? say("class.positive");
  return names?.negative ?? say(names?.positive ? "class.rest" : "class.negative");
}

export function classNames(store: Store): string[] {
  return store.outline.classes.map((written) => className(store, written));
}

/** The heading of the column that is predicted. */
export function targetName(store: Store): string {
  return store.doc.data.names?.target ?? (store.task === "number" ? "t" : store.words.say("table.class"));
}

/** A target or an answer: a class by its name, or a number. */
export function targetText(store: Store, written: number): string {
  return store.task === "number" ? store.words.digits(written, 7) : className(store, written);
}

/** Models that would share a name are numbered. */
export function modelName(store: Store, index: number): string {
  const names = store.doc.models.map((_, each) => plainName(store, each));
  const name = names[index]!;
  const earlierTwins = names.slice(0, index).filter((other) => other === name).length;
  return names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${earlierTwins + 1}`;
}

function plainName(store: Store, index: number): string {
  const { say } = store.words;
  const { kind, label, pinned } = store.doc.models[index]!;
  const { handPlaced, neuron, network } = store.outline.models[index]!;
  let name = say(`kind.${kind}`);
  if (handPlaced) name = say("kind.hand");
  else if (neuron?.rule === "sigmoidCrossEntropy") name = say("kind.sigmoidCrossEntropy");
  else if (neuron && neuron.degree > 1) name = say("kind.polynomial", { degree: neuron.degree });
  else if (network?.neighbourhood?.method === "paper") name = say("kind.paper");
  return pinned ? say("model.pinned", { name: label ?? name }) : (label ?? name);
}
