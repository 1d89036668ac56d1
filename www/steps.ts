// The learning rules without the element, for a page or for Node. Importing this starts the core.
import type { Assignment, Data, Experiment, HandIn, Loss, Marks, Model, Request, Step } from "./bindings";
import { type State, copyOf, send, startCore, stateOf, toJson } from "./engine/core";
import type { Lab } from "./generated/lab.js";
import en from "./i18n/en.json" with { type: "json" };
import { Words } from "./i18n/words";
import { fetchDigits, filledIn } from "./engine/digits";
import { palette } from "./style/palette";

export type * from "./bindings";
export type { ModelState, State } from "./engine/core";

/** A point is its features, then its target: 1 or −1, a class from 0, or a number. */
export type Points = number[][];

// Only `mark` needs the digits, for the one lesson that leaves them out of its figures, and it cannot wait.
const [core, digits] = await Promise.all([startCore(), fetchDigits().catch(() => ({}))]);
const english = new Words("en", en);
const spareCanvases: HTMLCanvasElement[] = [];

function inEnglish<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw english.error(thrown);
  }
}

function step(data: Data, rule: Model, startWeights: number[], learningRate: number, done = 0): Step {
  const model = {
    ...rule,
    startWeights: startWeights ?? NaN,
    learningRate: learningRate ?? NaN,
    scale: false,
  };
  return inEnglish(() => core.step(toJson({ version: 2, data, models: [model] }), done));
}

/** Learns from one point: the next in turn after `iteration` updates. */
export function perceptronStep(
  points: Points,
  weights: number[],
  learningRate: number,
  iteration: number,
): Step {
  return step({ points }, { kind: "perceptron" }, weights, learningRate, iteration);
}

/** w += η·Σ(t − o)x */
export function adalineStep(points: Points, weights: number[], learningRate: number): Step {
  return step({ points }, { kind: "adaline" }, weights, learningRate);
}

/** w += η·Σ(t − o)·o(1 − o)·x, and without o(1 − o) for the cross-entropy. */
export function sigmoidStep(
  points: Points,
  weights: number[],
  learningRate: number,
  loss: Loss = "squared",
): Step {
  return step({ points }, { kind: "sigmoid", loss }, weights, learningRate);
}

/** wⱼ += η·Σ(tⱼ − oⱼ)x. `weights` holds `[w0, w1, …]` for each class in turn, and so says how many there are. */
export function softmaxStep(points: Points, weights: number[], learningRate: number): Step {
  const count = weights?.length / (points?.[0]?.length ?? NaN);
  const names = Number.isInteger(count) ? { classes: Array.from({ length: count }, () => "") } : undefined;
  return step({ task: "classes", points, names }, { kind: "softmax" }, weights, learningRate);
}

/** w += η·Σ(t − o)x, where t is a number. With a `degree`, the weights go by rising power of the one feature. */
export function linearStep(points: Points, weights: number[], learningRate: number, degree = 1): Step {
  return step({ task: "number", points }, { kind: "linear", degree }, weights, learningRate);
}

function trained<Result>(experiment: Experiment, use: (lab: Lab) => Result): Result {
  const lab = new core.Lab(english);
  try {
    inEnglish(() => send(lab, copyOf(experiment)));
    lab.work(Infinity);
    return use(lab);
  } finally {
    lab.free();
  }
}

/** Trains without pausing, and returns what `<neuron-lab>` would give as its `state`. */
export function train(experiment: Experiment): State {
  return trained(experiment, stateOf);
}

/** Marks a hand-in as the teachers' page does. `answers[id].right` is undefined for free text. */
export function mark(assignment: Assignment, handIn: HandIn): Marks {
  const whole = { ...assignment, figures: assignment?.figures?.map((figure) => filledIn(figure, digits)) };
  return inEnglish(() => core.mark(toJson(whole), toJson(handIn ?? null)));
}

/** An HTML canvas. It is described here, so that these types also hold where there is no page. */
export interface Canvas {
  width: number;
  height: number;
  clientWidth: number;
}

/** Trains without pausing, and draws the experiment's data plot as its `view` says. */
export function draw(canvas: Canvas, experiment: Experiment): void {
  const scale = canvas.width / (canvas.clientWidth || canvas.width);
  trained(experiment, (lab) => {
    const size = { width: canvas.width / scale, height: canvas.height / scale };
    const request: Request = { plot: { kind: "data" }, ...size };
    const colours = palette("light", experiment.view?.colours);
    lab.draw(canvas as HTMLCanvasElement, request, colours, undefined, scale, spareCanvases);
  });
}
