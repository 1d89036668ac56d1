// The learning rules without the element, for a page or for Node. Importing this starts the core.
import type { Experiment, Kind, Loss, Step } from "./bindings";
import { type State, copyOf, send, startCore, stateOf, toJson } from "./engine/core";
import { Words } from "./i18n/words";

export type * from "./bindings";
export type { ModelState, State } from "./engine/core";

/** A point is its features, then its class, 1 or −1. */
export type Points = number[][];

const core = await startCore();

function inEnglish<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw Words.english.error(thrown);
  }
}

function step(
  kind: Kind,
  loss: Loss,
  points: Points,
  startWeights: number[],
  learningRate: number,
  done: number,
): Step {
  const model = { kind, loss, startWeights: startWeights ?? NaN, learningRate: learningRate ?? NaN };
  return inEnglish(() => core.step(toJson({ version: 1, data: { points }, models: [model] }), done) as Step);
}

/** Learns from one point: the next in turn after `iteration` updates. */
export function perceptronStep(
  points: Points,
  weights: number[],
  learningRate: number,
  iteration: number,
): Step {
  return step("perceptron", "squared", points, weights, learningRate, iteration);
}

/** w += η·Σ(t − o)x */
export function adalineStep(points: Points, weights: number[], learningRate: number): Step {
  return step("adaline", "squared", points, weights, learningRate, 0);
}

/** w += η·Σ(t − o)·o(1 − o)·x, and without o(1 − o) for the cross-entropy. */
export function sigmoidStep(
  points: Points,
  weights: number[],
  learningRate: number,
  loss: Loss = "squared",
): Step {
  return step("sigmoid", loss, points, weights, learningRate, 0);
}

/** Trains without pausing, and returns what `<neuron-lab>` would give as its `state`. */
export function train(experiment: Experiment): State {
  const lab = new core.Lab();
  try {
    inEnglish(() => send(lab, copyOf(experiment)));
    lab.work(Infinity);
    return stateOf(lab);
  } finally {
    lab.free();
  }
}
