// How the picked network's loss and its derivative are written, for each kind of output.
import type { ChainRule } from "../bindings";
import type { Store } from "../store/store";
import { ofOutput } from "../views/notation";
import { sigmoidOf, working } from "./formulas";
import { marginSlopeLine } from "./margin-loss";

type Ending = "softmax" | "sigmoidSquared" | "sigmoidCrossEntropy" | "signCrossEntropy" | "squared";

const FORMULAS: Record<Ending, [loss: string, slope: string]> = {
  softmax: ["−Σ t·ln o", "o − t"],
  sigmoidSquared: ["½(t − o)²", "(o − t)·o·(1 − o)"],
  sigmoidCrossEntropy: ["−t·ln o − (1 − t)·ln(1 − o)", "o − t"],
  signCrossEntropy: ["−ln σ(t·y)", "−t·σ(−t·y)"],
  squared: ["½(t − y)²", "y − t"],
};

function endingOf({ spec }: Store): Ending {
  const { head } = spec!;
  if (head.name === "softmax") return "softmax";
  if (head.name === "sigmoid") return head.loss === "squared" ? "sigmoidSquared" : "sigmoidCrossEntropy";
  return head.name === "sign" && head.loss === "cross-entropy" ? "signCrossEntropy" : "squared";
}

/** One point's loss L, without neighbourhoods. */
export function lossFormula(store: Store): string {
  return FORMULAS[endingOf(store)][0];
}

/** ∂L/∂y for one output: the formula, its numbers, and `slope`, which is its result. */
export function slopeLine(store: Store, worked: ChainRule, output: number, slope: number): string {
  if (worked.delta !== undefined) return marginSlopeLine(store, worked, output, slope);
  const { z: y, target: t, output: o } = worked.terms[output]!;
  const ending = endingOf(store);
  const rule = FORMULAS[ending][1].replace(/[to]/g, (letter) => ofOutput(store, letter, output));
  if (ending === "signCrossEntropy") {
    const line = working(store, slope, (n) => -t * sigmoidOf(-t * n(y)), 1);
    return `${rule} = ${line.number(-t)}·σ(${line.product([-t, y])}) = ${line.result}`;
  }
  if (ending === "sigmoidSquared") {
    const line = working(store, slope, (n) => (n(o) - t) * n(o) * (1 - n(o)));
    return `${rule} = (${line.number(o)} − ${t})·${line.factor(o)}·(1 − ${line.factor(o)}) = ${line.result}`;
  }
  const line = working(store, slope, (n) => n(o) - n(t), Math.max(Math.abs(t), Math.abs(o)));
  return `${rule} = ${line.number(o)} − ${line.factor(t)} = ${line.result}`;
}
