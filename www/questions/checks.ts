// What a goal can ask of a model at the end of its training. The names are part of the assignment format.
import type { Experiment, Model, Prediction, TestResult } from "../bindings";
import type { ModelState, State } from "../engine/core";
import { isEqual } from "../store/compare";
import { largestChange, pickedPicture } from "../store/pictures";

/** The pupil's figure, as the element gives it. */
export interface Work {
  experiment: Experiment;
  finalState: State;
  separable: boolean | undefined;
  predict(features: number[], model: number): Prediction | undefined;
  evaluate(model: number): Promise<TestResult | undefined>;
}

/** One of its models. */
export interface Attempt {
  work: Work;
  index: number;
  model: Model;
  result: ModelState;
  points: number[][];
  /** The figure as it was given. */
  original: Experiment;
}

/** A loss that is a rounding error below a round number is not below it. */
const NOISE = 1e-9;

const startWeights = (model: Model): number[] => [model.startWeights ?? 0].flat();

/** The points that the figure did not come with. Undefined if one of its own is no longer there. */
function addedPoints({ points, original }: Attempt): number[][] | undefined {
  const missing = new Map<string, number>();
  for (const point of original.data.points ?? [])
    missing.set(String(point), (missing.get(String(point)) ?? 0) + 1);
  const added = points.filter((point) => {
    const count = missing.get(String(point)) ?? 0;
    if (count > 0) missing.set(String(point), count - 1);
    return count === 0;
  });
  return [...missing.values()].every((count) => count === 0) ? added : undefined;
}

/** Whether the model is one that the figure came with, but for this setting. */
function differsOnlyIn(free: keyof Model, { model, original }: Attempt, among = original.models): boolean {
  const settings = (own: Model) => ({
    ...own,
    loss: own.loss ?? "squared",
    startWeights: new Set(startWeights(own)).size > 1 ? startWeights(own) : startWeights(own)[0],
    label: undefined,
    pinned: undefined,
    [free]: undefined,
  });
  return among.some((given) => isEqual(settings(model), settings(given)));
}

function changesOnly(free: keyof Model, attempt: Attempt): boolean {
  return (
    addedPoints(attempt)?.length === 0 && differsOnlyIn(free, attempt, attempt.original.models.slice(0, 1))
  );
}

async function beatsGuessing({ work, index }: Attempt, share: number): Promise<boolean> {
  const { classes: verdict, number } = (await work.evaluate(index)) ?? {};
  if (number) return number.baseline.rmse > 0 && number.heldOut.rmse <= share * number.baseline.rmse;
  if (!verdict) return false;
  const tested = verdict.confusion.flat().reduce((sum, count) => sum + count);
  const mistakes = (accuracy: number) => Math.round((1 - accuracy) * tested);
  const guessing = mistakes(verdict.baseline);
  return guessing > 0 && mistakes(verdict.scores.accuracy) <= share * guessing;
}

async function recall({ work, index }: Attempt, ofClass: number): Promise<number> {
  return (await work.evaluate(index))?.classes?.scores.recalls[ofClass] ?? 0;
}

/** Whether the model gives the picked picture its own class: as it came, or as it has been changed by hand. */
function recognises({ work, index }: Attempt, version: "original" | "retouched"): boolean {
  const picture = pickedPicture(work.experiment);
  const pixels = version === "original" ? picture?.pixels : work.experiment.view?.retouched;
  return pixels !== undefined && work.predict(pixels, index)?.answer === picture?.target;
}

const usesFolds = ({ work }: Attempt): boolean => (work.experiment.evaluation?.method ?? "folds") === "folds";

export const CHECKS = {
  // The data
  samePoints: (attempt) => addedPoints(attempt)?.length === 0,
  keepsPoints: (attempt) => addedPoints(attempt) !== undefined,
  addsPoints: (attempt, count) => addedPoints(attempt)?.length === count,
  addsOnlyBlue: (attempt) => addedPoints(attempt)?.every((point) => point.at(-1) === 1) ?? false,
  separable: ({ work }) => work.separable === true,
  inseparable: ({ work }) => work.separable === false,
  ownTable: ({ work: { experiment } }) => experiment.data.names !== undefined && !experiment.data.credit,
  samePattern: ({ work: { experiment }, original }) =>
    experiment.data.generate?.pattern === original.data.generate?.pattern &&
    (experiment.data.generate?.noise ?? 0) >= (original.data.generate?.noise ?? 0),

  // The model
  sameKind: ({ model, original }) => model.kind === original.models[0]?.kind,
  sameSettings: (attempt) => differsOnlyIn("label", attempt),
  onlyRate: (attempt) => changesOnly("learningRate", attempt),
  onlyStart: (attempt) => changesOnly("startWeights", attempt),
  byHand: ({ model, result, original }) => result.handPlaced && model.kind === original.models[0]?.kind,
  startsFrom: ({ model }, least) =>
    model.kind !== "network" && startWeights(model).every((weight) => weight >= least),
  neuronsAtMost: ({ result }, most) => result.hidden.reduce((sum, size) => sum + size, 0) <= most,
  degree: ({ model }, degree) => model.degree === degree,

  // The training
  converges: ({ result }) => result.outcome === "converged",
  diverges: ({ result }) =>
    result.outcome === "diverged" || result.notices.some(({ code }) => code === "rateTooLarge"),
  iterationsBelow: ({ result }, count) => result.iterations < count,
  iterationsAtLeast: ({ result }, count) => result.iterations >= count,
  atBottom: ({ result }) => result.loss < (result.optimum?.[0] ?? -Infinity) + 0.001,
  lossBelow: ({ result }, loss) => result.loss < loss * (1 - NOISE),
  bestLineFalls: ({ result }) => (result.optimum?.[1][1] ?? 0) < -NOISE,

  // The answers
  allRight: ({ result }) => !result.metrics && result.misclassified === 0,
  someWrong: ({ result }) => result.misclassified > 0,
  wrongAtMost: ({ result }, most) => !result.metrics && result.misclassified <= most,
  blueAllRight: ({ points, result }) =>
    points.every((point, row) => point.at(-1)! < 0 || result.scores[row]! >= result.threshold),
  hasProbe: ({ work }) => work.experiment.view?.probe !== undefined,
  probeEven: ({ work, index }, least) =>
    work.predict(work.experiment.view?.probe ?? [], index)?.probabilities.every((share) => share >= least) ??
    false,

  // Neighbourhoods, with sizes as shares of the ceiling
  hasNeighbourhoods: ({ result }) => result.epsilon !== undefined,
  noNeighbourhoods: ({ model }) => !model.neighbourhood,
  papersMethod: ({ model }) => model.neighbourhood?.method === "paper",
  certifiedShare: ({ result: { epsilon } }, share) =>
    epsilon !== undefined && epsilon.certified >= share * epsilon.ceiling,
  claimedShare: ({ result: { epsilon } }, share) =>
    epsilon !== undefined && epsilon.claimed >= share * epsilon.ceiling,

  // Evaluation
  usesFolds,
  isEvaluated: async ({ work, index }) => (await work.evaluate(index)) !== undefined,
  testErrorBelow: async ({ work, index }, rmse) =>
    ((await work.evaluate(index))?.number?.heldOut.rmse ?? Infinity) < rmse,
  testAccuracy: async ({ work, index }, share) =>
    ((await work.evaluate(index))?.classes?.scores.accuracy ?? 0) >= share,
  sensitivity: async (attempt, share) => (await recall(attempt, 0)) >= share,
  specificity: async (attempt, share) => (await recall(attempt, 1)) >= share,
  beatsGuessing,

  // Pictures
  isRetouched: ({ work: { experiment } }) => Boolean(experiment.view?.retouched && pickedPicture(experiment)),
  knowsOriginal: (attempt) => recognises(attempt, "original"),
  changeAtMost: ({ work: { experiment } }, most) =>
    largestChange(pickedPicture(experiment)?.pixels ?? [], experiment.view?.retouched ?? []) <= most,
  isFooled: (attempt) => !recognises(attempt, "retouched"),
} satisfies Record<string, (attempt: Attempt, value: number) => boolean | Promise<boolean>>;

export type CheckName = keyof typeof CHECKS;
