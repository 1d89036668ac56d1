// The letters for the picked model's numbers. Legends, tables and formulas all take them from here.
import type { Weight } from "../bindings";
import { subscript, superscript } from "../i18n/words";
import type { Store } from "../store/store";
import { classNames, inputNames } from "./names";

/** Layers and neurons count from 0. Inputs count from 1, and the bias has 0. */
export type Place = Pick<Weight, "layer" | "neuron" | "input">;

/** How many neurons each layer has, the output last. */
export function layerSizes({ spec }: Store): number[] {
  return [...(spec?.network?.hidden ?? []), spec?.outputs ?? 1];
}

/** The number of inputs, and then the layers' sizes: one number for each column of the network's diagram. */
export function columnSizes(store: Store): number[] {
  return [inputNames(store).length, ...layerSizes(store)];
}

function isOutput(store: Store, layer: number): boolean {
  return layer === layerSizes(store).length - 1;
}

/** Neurons are numbered from 1, but a class's own goes by the class's number. */
export function neuronNumber(store: Store, layer: number, neuron: number): number {
  return isOutput(store, layer) && store.task === "classes" ? neuron : neuron + 1;
}

function inLayer(letter: string, layer: number): string {
  return `${letter}⁽${superscript(layer + 1)}⁾`;
}

/** w₂ for a neuron, w₁,₂ for a class's, and w⁽¹⁾₁,₂ in a network: first the neuron, then the input. */
export function weightName(store: Store, { layer, neuron, input }: Place): string {
  const letter = store.spec?.network ? inLayer("w", layer) : "w";
  if (!store.spec?.network && store.task !== "classes") return subscript(letter, input);
  return subscript(`${subscript(letter, neuronNumber(store, layer, neuron))},`, input);
}

/** The weights of the last layer, in the order that the curves and a neuron's state list them. */
export function outputWeights(store: Store): Place[] {
  const sizes = columnSizes(store);
  const perNeuron = sizes.at(-2)! + 1;
  return Array.from({ length: sizes.at(-1)! * perNeuron }, (_, i) => ({
    layer: sizes.length - 2,
    neuron: Math.floor(i / perNeuron),
    input: i % perNeuron,
  }));
}

export function outputWeightNames(store: Store): string[] {
  return outputWeights(store).map((place) => weightName(store, place));
}

/** A letter that has one value for each output, such as t or o. */
export function ofOutput(store: Store, letter: string, output: number): string {
  return store.task === "classes" ? subscript(letter, output) : letter;
}

/** A heading for each class's own value of a letter, such as "o₁ (Gentoo)". */
export function perClassHeads(store: Store, letter: string): string[] {
  return classNames(store).map((name, index) => `${ofOutput(store, letter, index)} (${name})`);
}

/** The letter for a model's last sum. */
export function scoreLetter(store: Store): string {
  return store.spec?.network ? "y" : "z";
}

/** A neuron's weighted sum. */
export function sumName(store: Store, layer: number, neuron: number): string {
  return isOutput(store, layer)
    ? ofOutput(store, scoreLetter(store), neuron)
    : subscript(inLayer("z", layer), neuron + 1);
}

/** What a weight multiplies: x₀ = 1 for a bias, an input, or the output of a neuron in the layer before. */
export function sourceName({ layer, input }: Omit<Place, "neuron">): string {
  if (input === 0) return "1";
  return subscript(layer === 0 ? "x" : inLayer("a", layer - 1), input);
}

/** Input number `input` of the first layer, where x₀ = 1. A polynomial's are the powers of x₁. */
export function inputSymbol(store: Store, input: number): string {
  const isPower =
    input > 1 && store.features === 1 && store.spec?.neuron !== undefined && !store.result?.decorrelated;
  return isPower ? subscript("x", 1) + superscript(input) : subscript("x", input);
}
