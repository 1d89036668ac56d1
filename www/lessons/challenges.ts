// What each challenge asks of the pupil's own experiment, and in which figure.
import type { Experiment } from "../bindings";
import type { ModelState, State } from "../engine/core";
import type { figures } from "./figures";

export interface Work {
  experiment: Experiment;
  state: State;
  separable: boolean | undefined;
}

export interface Challenge {
  figure: keyof typeof figures;
  isSolved(work: Work): boolean;
}

function anyModel(
  test: (result: ModelState, model: Experiment["models"][number], work: Work) => boolean,
): Challenge["isSolved"] {
  return (work) =>
    work.state.models.some(
      (result, i) => work.experiment.models[i] !== undefined && test(result, work.experiment.models[i], work),
    );
}

const hasNotice = (result: ModelState, code: string): boolean =>
  result.notices.some((notice) => notice.code === code);
const hasEnded = (result: ModelState): boolean => result.iteration === result.iterations;
const neurons = (result: ModelState): number => result.hidden.reduce((sum, size) => sum + size, 0);
const points = (work: Work): number[][] => work.experiment.data.points ?? [];
const failsOnSeparable = (result: ModelState, work: Work): boolean =>
  result.kind === "adaline" &&
  hasEnded(result) &&
  result.misclassified > 0 &&
  work.separable === true &&
  points(work).length === 7;
const ceilingShare = ({ epsilon }: ModelState): number =>
  epsilon && epsilon.ceiling > 0 ? epsilon.certified / epsilon.ceiling : 0;

export const challenges = {
  neverSettles: { figure: "perceptron", isSolved: anyModel((result) => hasNotice(result, "inseparable")) },
  slowPerceptron: {
    figure: "perceptron",
    isSolved: anyModel((result) => result.outcome === "converged" && result.iterations >= 60),
  },
  diverge: { figure: "rate", isSolved: anyModel((result) => result.outcome === "diverged") },
  hurry: {
    figure: "rate",
    isSolved: anyModel(
      (result, model) =>
        result.optimum !== undefined &&
        result.iterations < 120 &&
        result.loss < result.optimum[0] + 0.001 &&
        model.scale === false &&
        [model.startWeights ?? 0].flat().every((weight) => weight === 0),
    ),
  },
  separateByHand: {
    figure: "hand",
    isSolved: anyModel((result) => result.iterations === 0 && result.misclassified === 0),
  },
  nearOptimum: {
    figure: "hand",
    isSolved: anyModel((result) => result.kind === "adaline" && result.iterations === 0 && result.loss < 0.9),
  },
  breakAdaline: {
    figure: "breakIt",
    isSolved: anyModel((result, _, work) => failsOnSeparable(result, work)),
  },
  breakWithBlue: {
    figure: "breakIt",
    isSolved: anyModel(
      (result, _, work) =>
        failsOnSeparable(result, work) && points(work).filter((point) => point.at(-1) === 1).length === 4,
    ),
  },
  plateau: {
    figure: "losses",
    isSolved: anyModel((result) => result.rule === "sigmoidSquared" && hasNotice(result, "plateau")),
  },
  escape: {
    figure: "losses",
    isSolved: anyModel(
      (result, model) =>
        result.kind === "sigmoid" &&
        result.misclassified === 0 &&
        [model.startWeights ?? 0].flat().every((weight) => weight >= 10),
    ),
  },
  ring: {
    figure: "ring",
    isSolved: anyModel(
      (result, model) => result.misclassified === 0 && neurons(result) <= 4 && !model.extraInputs?.length,
    ),
  },
  ringWithoutLayer: {
    figure: "ring",
    isSolved: anyModel((result) => result.misclassified === 0 && neurons(result) === 0),
  },
  nearCeiling: {
    figure: "three",
    isSolved: anyModel((result) => neurons(result) <= 3 && ceilingShare(result) >= 0.9),
  },
  falseClaim: {
    figure: "three",
    isSolved: anyModel(
      ({ epsilon }, model) =>
        model.neighbourhood?.method === "paper" &&
        epsilon !== undefined &&
        epsilon.claimed >= 1.2 * epsilon.ceiling,
    ),
  },
  findTheRare: {
    figure: "rare",
    isSolved: anyModel(
      (result, _, work) =>
        result.misclassified <= 20 &&
        points(work).every((point, row) => point.at(-1)! < 0 || result.scores[row]! >= 0),
    ),
  },
  tameTheScale: { figure: "scaling", isSolved: anyModel((result) => result.misclassified <= 5) },
  bringData: {
    figure: "ownData",
    isSolved: anyModel((result, _, work) => {
      const positives = points(work).filter((point) => point.at(-1) === 1).length;
      const { names, credit } = work.experiment.data;
      return (
        names !== undefined &&
        credit === undefined &&
        result.misclassified < Math.min(positives, points(work).length - positives)
      );
    }),
  },
} satisfies Record<string, Challenge>;
