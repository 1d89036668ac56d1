// What each challenge asks, as the conditions of its sentence. They are judged at the end of training.
import type { Experiment, Model, Prediction, TestResult } from "../bindings";
import type { ModelState, State } from "../engine/core";
import { isEqual } from "../store/compare";
import { largestChange, pickedPicture } from "../store/pictures";
import type site from "./en/site.json";
import { figures } from "./figures";

export type Hint = Extract<keyof typeof site, `hint.${string}`>;

/** The pupil's figure, as the element gives it. */
export interface Work {
  experiment: Experiment;
  finalState: State;
  separable: boolean | undefined;
  predict(features: number[], model: number): Prediction | undefined;
  evaluate(model: number): Promise<TestResult | undefined>;
}

/** One of its models. */
interface Attempt {
  work: Work;
  index: number;
  model: Model;
  result: ModelState;
  points: number[][];
  /** The figure as the lesson gives it. */
  original: Experiment;
}

/** What must hold, and what to say if it does not. */
type Condition = [holds: (attempt: Attempt) => boolean | Promise<boolean>, otherwise: Hint];

export interface Challenge {
  figure: keyof typeof figures;
  conditions: Condition[];
}

const hiddenNeurons = ({ hidden }: ModelState): number => hidden.reduce((sum, size) => sum + size, 0);
const startWeights = (model: Model): number[] => [model.startWeights ?? 0].flat();

/** The points that the figure did not come with. Undefined if one of its own is no longer there. */
function addedPoints({ points, original }: Attempt): number[][] | undefined {
  const left = [...points];
  for (const own of original.data.points!) {
    const row = left.findIndex((point) => isEqual(point, own));
    if (row < 0) return undefined;
    left.splice(row, 1);
  }
  return left;
}

/** Whether the figure's first model has had nothing changed but this setting. */
function changesOnly(free: "learningRate" | "startWeights", attempt: Attempt): boolean {
  const settings = (model: Model) => ({
    ...model,
    loss: model.loss ?? "squared",
    startWeights: [...new Set(startWeights(model))],
    label: undefined,
    pinned: undefined,
    [free]: undefined,
  });
  return (
    addedPoints(attempt)?.length === 0 &&
    isEqual(settings(attempt.model), settings(attempt.original.models[0]!))
  );
}

async function beatsGuessing({ work, index }: Attempt): Promise<boolean> {
  const { classes: verdict, number } = (await work.evaluate(index)) ?? {};
  if (number) return number.baseline.rmse > 0 && number.heldOut.rmse <= 0.75 * number.baseline.rmse;
  if (!verdict) return false;
  const tested = verdict.confusion.flat().reduce((sum, count) => sum + count);
  const mistakes = (accuracy: number) => Math.round((1 - accuracy) * tested);
  const guessing = mistakes(verdict.baseline);
  return guessing > 0 && 4 * mistakes(verdict.scores.accuracy) <= 3 * guessing;
}

/** Whether the model gives the picked picture its own class: as it came, or as it has been changed by hand. */
function recognises({ work, index }: Attempt, version: "original" | "retouched"): boolean {
  const { pixels, target } = pickedPicture(work.experiment)!;
  return (
    work.predict(version === "original" ? pixels : work.experiment.view!.retouched!, index)?.answer === target
  );
}

const SAME_KIND: Condition = [
  ({ model, original }) => model.kind === original.models[0]!.kind,
  "hint.wrongKind",
];
const SEPARABLE: Condition = [({ work }) => work.separable === true, "hint.notSeparable"];
const ALL_RIGHT: Condition = [({ result }) => result.misclassified === 0, "hint.someWrong"];
const BY_HAND: Condition = [
  ({ model, result, original }) => result.handPlaced && model.kind === original.models[0]!.kind,
  "hint.noHandLine",
];
const KEEPS_SIX: Condition = [(attempt) => addedPoints(attempt) !== undefined, "hint.keepSix"];
const ADALINE_FAILS: Condition = [({ result }) => result.misclassified > 0, "hint.adalineRight"];
const HAS_NEIGHBOURHOODS: Condition = [({ result }) => result.epsilon !== undefined, "hint.noNeighbourhoods"];
const USES_FOLDS: Condition = [
  ({ work }) => (work.experiment.evaluation?.method ?? "folds") === "folds",
  "hint.notFolds",
];
const IS_EVALUATED: Condition = [
  async ({ work, index }) => (await work.evaluate(index)) !== undefined,
  "hint.notEvaluated",
];
const SMALL_TEST_ERROR: Condition = [
  async ({ work, index }) => ((await work.evaluate(index))?.number?.heldOut.rmse ?? Infinity) < 0.3,
  "hint.testError",
];
const finds = (ofClass: number, share: number, hint: Hint): Condition => [
  async ({ work, index }) => ((await work.evaluate(index))?.classes?.scores.recalls[ofClass] ?? 0) >= share,
  hint,
];
const atMostNeurons = (most: number, hint: Hint): Condition => [
  ({ result }) => hiddenNeurons(result) <= most,
  hint,
];

export const challenges = {
  neverSettles: {
    figure: "perceptron",
    conditions: [SAME_KIND, [({ work }) => work.separable === false, "hint.stillSeparable"]],
  },
  slowPerceptron: {
    figure: "perceptron",
    conditions: [
      SAME_KIND,
      SEPARABLE,
      [({ result }) => result.outcome === "converged", "hint.notSettled"],
      [({ result }) => result.iterations >= 60, "hint.tooQuick"],
    ],
  },
  diverge: {
    figure: "rate",
    conditions: [
      [
        ({ result }) =>
          result.outcome === "diverged" || result.notices.some(({ code }) => code === "rateTooLarge"),
        "hint.notDiverging",
      ],
    ],
  },
  hurry: {
    figure: "rate",
    conditions: [
      [(attempt) => changesOnly("learningRate", attempt), "hint.onlyRate"],
      [({ result }) => result.loss < result.optimum![0] + 0.001, "hint.notAtBottom"],
      [({ result }) => result.iterations < 120, "hint.tooSlow"],
    ],
  },
  separateByHand: {
    figure: "hand",
    conditions: [BY_HAND, [({ result }) => result.misclassified === 0, "hint.lineWrong"]],
  },
  nearOptimum: {
    figure: "hand",
    conditions: [BY_HAND, [({ result }) => result.loss < 0.9, "hint.lossTooHigh"]],
  },
  breakAdaline: { figure: "breakIt", conditions: [SAME_KIND, KEEPS_SIX, SEPARABLE, ADALINE_FAILS] },
  breakWithBlue: {
    figure: "breakIt",
    conditions: [
      SAME_KIND,
      KEEPS_SIX,
      [(attempt) => addedPoints(attempt)!.every((point) => point.at(-1) === 1), "hint.onlyBlue"],
      SEPARABLE,
      ADALINE_FAILS,
    ],
  },
  plateau: {
    figure: "losses",
    conditions: [
      [(attempt) => changesOnly("startWeights", attempt), "hint.onlyStart"],
      [({ result }) => result.misclassified > 0, "hint.notStuck"],
    ],
  },
  escape: {
    figure: "losses",
    conditions: [
      [
        ({ model }) => model.kind !== "network" && startWeights(model).every((weight) => weight >= 10),
        "hint.startAtTen",
      ],
      ALL_RIGHT,
    ],
  },
  ring: { figure: "ring", conditions: [atMostNeurons(4, "hint.tooManyNeurons"), ALL_RIGHT] },
  ringWithoutLayer: { figure: "ring", conditions: [atMostNeurons(0, "hint.hasLayer"), ALL_RIGHT] },
  nearCeiling: {
    figure: "three",
    conditions: [
      atMostNeurons(3, "hint.tooManyNeurons"),
      HAS_NEIGHBOURHOODS,
      [({ result }) => result.epsilon!.certified >= 0.9 * result.epsilon!.ceiling, "hint.belowShare"],
    ],
  },
  falseClaim: {
    figure: "three",
    conditions: [
      HAS_NEIGHBOURHOODS,
      [({ model }) => model.neighbourhood!.method === "paper", "hint.notPaper"],
      [({ result }) => result.epsilon!.claimed >= 1.2 * result.epsilon!.ceiling, "hint.modestClaim"],
    ],
  },
  findTheRare: {
    figure: "rare",
    conditions: [
      [
        ({ points, result }) =>
          points.every((point, row) => point.at(-1)! < 0 || result.scores[row]! >= result.threshold),
        "hint.blueMissed",
      ],
      [({ result }) => result.misclassified <= 20, "hint.falseAlarms"],
    ],
  },
  screening: {
    figure: "threshold",
    conditions: [
      USES_FOLDS,
      IS_EVALUATED,
      finds(0, 0.8, "hint.lowSensitivity"),
      finds(1, 0.85, "hint.lowSpecificity"),
    ],
  },
  tameTheScale: {
    figure: "scaling",
    conditions: [[({ result }) => result.misclassified <= 5, "hint.manyPenguins"]],
  },
  bringData: {
    figure: "ownData",
    conditions: [
      [
        ({ work: { experiment } }) => experiment.data.names !== undefined && !experiment.data.credit,
        "hint.notOwn",
      ],
      USES_FOLDS,
      IS_EVALUATED,
      [beatsGuessing, "hint.noBetter"],
    ],
  },
  crossroads: {
    figure: "clusters",
    conditions: [
      [({ work }) => work.experiment.view?.probe !== undefined, "hint.noStar"],
      [
        ({ work, index }) =>
          work.predict(work.experiment.view!.probe!, index)!.probabilities.every((share) => share >= 0.25),
        "hint.notEven",
      ],
    ],
  },
  arms: { figure: "arms", conditions: [atMostNeurons(8, "hint.tooManyNeurons"), ALL_RIGHT] },
  fitByHand: {
    figure: "fitByHand",
    conditions: [BY_HAND, [({ result }) => result.loss < 1.3 - 1e-9, "hint.lineLoss"]],
  },
  tipTheLine: {
    figure: "fit",
    conditions: [
      [(attempt) => addedPoints(attempt) !== undefined, "hint.keepFive"],
      [(attempt) => addedPoints(attempt)!.length === 1, "hint.onePoint"],
      [({ result }) => result.optimum![1][1]! < -1e-9, "hint.stillRises"],
    ],
  },
  bestDegree: { figure: "overfitting", conditions: [IS_EVALUATED, SMALL_TEST_ERROR] },
  moreData: {
    figure: "folds",
    conditions: [
      [
        ({ work: { experiment }, original }) =>
          experiment.data.generate?.pattern === "wave" &&
          (experiment.data.generate.noise ?? 0) >= original.data.generate!.noise!,
        "hint.notWave",
      ],
      [({ model }) => model.degree === 12, "hint.notTwelve"],
      USES_FOLDS,
      IS_EVALUATED,
      SMALL_TEST_ERROR,
    ],
  },
  foolByHand: {
    figure: "fool",
    conditions: [
      [({ model }) => !model.neighbourhood, "hint.notRetouched"],
      [
        ({ work: { experiment } }) => Boolean(experiment.view?.retouched && pickedPicture(experiment)),
        "hint.notRetouched",
      ],
      [(attempt) => recognises(attempt, "original"), "hint.wrongAlready"],
      [
        ({ work: { experiment } }) =>
          largestChange(pickedPicture(experiment)!.pixels, experiment.view!.retouched!) <= 2,
        "hint.largeChange",
      ],
      [(attempt) => !recognises(attempt, "retouched"), "hint.notFooled"],
    ],
  },
} satisfies Record<string, Challenge>;

/**
 * Solved if any model meets every condition. Otherwise the hint is for the model that comes nearest.
 * Models that are still as the figure gave them come last, since the pupil is not working on those.
 */
export async function judge(
  { figure, conditions }: Challenge,
  work: Work,
): Promise<"solved" | Hint | undefined> {
  const original: Experiment = figures[figure];
  let nearest: { score: number; hint?: Hint } = { score: -1 };
  for (const [index, model] of work.experiment.models.entries()) {
    const result = work.finalState.models[index]!;
    const attempt = { work, index, model, result, original, points: work.experiment.data.points! };
    let met = 0;
    while (met < conditions.length && (await conditions[met]![0](attempt))) met++;
    if (met === conditions.length) return "solved";
    const touched =
      !model.pinned && !original.models.some((given) => isEqual({ ...given, label: model.label }, model));
    const score = met + (touched ? conditions.length : 0);
    if (score > nearest.score) nearest = { score, hint: conditions[met]![1] };
  }
  return nearest.hint;
}
