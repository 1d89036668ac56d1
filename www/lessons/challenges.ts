// What each challenge asks, as the conditions of its sentence.
import type { Condition } from "../questions/question";
import type site from "./en/site.json";
import type { figures } from "./figures";

export interface Challenge {
  figure: keyof typeof figures;
  conditions: (Condition & { hint: Extract<keyof typeof site, `hint.${string}`> })[];
}

export const challenges = {
  neverSettles: {
    figure: "perceptron",
    conditions: [
      { check: "sameKind", hint: "hint.wrongKind" },
      { check: "inseparable", hint: "hint.stillSeparable" },
    ],
  },
  slowPerceptron: {
    figure: "perceptron",
    conditions: [
      { check: "sameKind", hint: "hint.wrongKind" },
      { check: "sameSettings", hint: "hint.onlyPoints" },
      { check: "separable", hint: "hint.notSeparable" },
      { check: "converges", hint: "hint.notSettled" },
      { check: "iterationsAtLeast", value: 60, hint: "hint.tooQuick" },
    ],
  },
  diverge: { figure: "rate", conditions: [{ check: "diverges", hint: "hint.notDiverging" }] },
  hurry: {
    figure: "rate",
    conditions: [
      { check: "onlyRate", hint: "hint.onlyRate" },
      { check: "atBottom", hint: "hint.notAtBottom" },
      { check: "iterationsBelow", value: 120, hint: "hint.tooSlow" },
    ],
  },
  separateByHand: {
    figure: "hand",
    conditions: [
      { check: "byHand", hint: "hint.noHandLine" },
      { check: "allRight", hint: "hint.lineWrong" },
    ],
  },
  nearOptimum: {
    figure: "hand",
    conditions: [
      { check: "byHand", hint: "hint.noHandLine" },
      { check: "lossBelow", value: 0.9, hint: "hint.lossTooHigh" },
    ],
  },
  breakAdaline: {
    figure: "breakIt",
    conditions: [
      { check: "sameKind", hint: "hint.wrongKind" },
      { check: "keepsPoints", hint: "hint.keepSix" },
      { check: "separable", hint: "hint.notSeparable" },
      { check: "someWrong", hint: "hint.adalineRight" },
    ],
  },
  breakWithBlue: {
    figure: "breakIt",
    conditions: [
      { check: "sameKind", hint: "hint.wrongKind" },
      { check: "keepsPoints", hint: "hint.keepSix" },
      { check: "addsOnlyBlue", hint: "hint.onlyBlue" },
      { check: "separable", hint: "hint.notSeparable" },
      { check: "someWrong", hint: "hint.adalineRight" },
    ],
  },
  plateau: {
    figure: "losses",
    conditions: [
      { check: "onlyStart", hint: "hint.onlyStart" },
      { check: "someWrong", hint: "hint.notStuck" },
    ],
  },
  escape: {
    figure: "losses",
    conditions: [
      { check: "startsFrom", value: 10, hint: "hint.startAtTen" },
      { check: "allRight", hint: "hint.someWrong" },
    ],
  },
  ring: {
    figure: "ring",
    conditions: [
      { check: "neuronsAtMost", value: 4, hint: "hint.tooManyNeurons" },
      { check: "allRight", hint: "hint.someWrong" },
    ],
  },
  ringWithoutLayer: {
    figure: "ring",
    conditions: [
      { check: "neuronsAtMost", value: 0, hint: "hint.hasLayer" },
      { check: "allRight", hint: "hint.someWrong" },
    ],
  },
  nearCeiling: {
    figure: "three",
    conditions: [
      { check: "neuronsAtMost", value: 3, hint: "hint.tooManyNeurons" },
      { check: "hasNeighbourhoods", hint: "hint.noNeighbourhoods" },
      { check: "certifiedShare", value: 0.9, hint: "hint.belowShare" },
    ],
  },
  falseClaim: {
    figure: "three",
    conditions: [
      { check: "hasNeighbourhoods", hint: "hint.noNeighbourhoods" },
      { check: "papersMethod", hint: "hint.notPaper" },
      { check: "claimedShare", value: 1.2, hint: "hint.modestClaim" },
    ],
  },
  findTheRare: {
    figure: "rare",
    conditions: [
      { check: "blueAllRight", hint: "hint.blueMissed" },
      { check: "wrongAtMost", value: 20, hint: "hint.falseAlarms" },
    ],
  },
  screening: {
    figure: "threshold",
    conditions: [
      { check: "usesFolds", hint: "hint.notFolds" },
      { check: "isEvaluated", hint: "hint.notEvaluated" },
      { check: "sensitivity", value: 0.8, hint: "hint.lowSensitivity" },
      { check: "specificity", value: 0.85, hint: "hint.lowSpecificity" },
    ],
  },
  tameTheScale: {
    figure: "scaling",
    conditions: [{ check: "wrongAtMost", value: 5, hint: "hint.manyPenguins" }],
  },
  bringData: {
    figure: "ownData",
    conditions: [
      { check: "ownTable", hint: "hint.notOwn" },
      { check: "usesFolds", hint: "hint.notFolds" },
      { check: "isEvaluated", hint: "hint.notEvaluated" },
      { check: "beatsGuessing", value: 0.75, hint: "hint.noBetter" },
    ],
  },
  crossroads: {
    figure: "clusters",
    conditions: [
      { check: "hasProbe", hint: "hint.noStar" },
      { check: "probeEven", value: 0.25, hint: "hint.notEven" },
    ],
  },
  arms: {
    figure: "arms",
    conditions: [
      { check: "neuronsAtMost", value: 8, hint: "hint.tooManyNeurons" },
      { check: "allRight", hint: "hint.someWrong" },
    ],
  },
  fitByHand: {
    figure: "fitByHand",
    conditions: [
      { check: "byHand", hint: "hint.noHandLine" },
      { check: "lossBelow", value: 1.3, hint: "hint.lineLoss" },
    ],
  },
  tipTheLine: {
    figure: "fit",
    conditions: [
      { check: "keepsPoints", hint: "hint.keepFive" },
      { check: "addsPoints", value: 1, hint: "hint.onePoint" },
      { check: "bestLineFalls", hint: "hint.stillRises" },
    ],
  },
  bestDegree: {
    figure: "overfitting",
    conditions: [
      { check: "isEvaluated", hint: "hint.notEvaluated" },
      { check: "testErrorBelow", value: 0.3, hint: "hint.testError" },
    ],
  },
  moreData: {
    figure: "folds",
    conditions: [
      { check: "samePattern", hint: "hint.notWave" },
      { check: "degree", value: 12, hint: "hint.notTwelve" },
      { check: "usesFolds", hint: "hint.notFolds" },
      { check: "isEvaluated", hint: "hint.notEvaluated" },
      { check: "testErrorBelow", value: 0.3, hint: "hint.testError" },
    ],
  },
  foolByHand: {
    figure: "fool",
    conditions: [
      { check: "noNeighbourhoods", hint: "hint.notRetouched" },
      { check: "isRetouched", hint: "hint.notRetouched" },
      { check: "knowsOriginal", hint: "hint.wrongAlready" },
      { check: "changeAtMost", value: 2, hint: "hint.largeChange" },
      { check: "mayBeFooled", hint: "hint.provedSafe" },
      { check: "isFooled", hint: "hint.notFooled" },
    ],
  },
} satisfies Record<string, Challenge>;
