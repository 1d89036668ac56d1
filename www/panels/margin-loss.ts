// How the loss of a network with neighbourhoods, and its derivative, are written at the point itself.
import type { ChainRule } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { sigmoidOf, working } from "./formulas";

function ownClass({ terms }: ChainRule): number {
  return terms.findIndex(({ target }) => target === 1);
}

export function marginLossFormula(store: Store, worked: ChainRule): string {
  const technique = store.result!.technique!;
  if (store.task === "two") return technique === "intervals" ? "−ln σ(t·y − δ)" : "max(0; δ − t·y)²";
  const own = subscript("y", ownClass(worked));
  const others = `(j ≠ ${ownClass(worked)})`;
  return {
    intervals: `ln(1 + Σ${others} exp(δ − ${own} + yⱼ))`,
    tangents: `Σ${others} max(0; δ − ${own} + yⱼ)²`,
    adversary: `max(0; δ − ${own} + max${others} yⱼ)²`,
  }[technique];
}

/** ∂L/∂y for one output: the formula, its numbers, and `slope`, which is its result. */
export function marginSlopeLine(store: Store, worked: ChainRule, output: number, slope: number): string {
  const isLogLoss = store.result!.technique === "intervals";
  const delta = worked.delta!;
  const { z: y, target: t } = worked.terms[output]!;
  if (store.task === "two" && isLogLoss) {
    const line = working(store, slope, (n) => -t * sigmoidOf(n(delta) - t * n(y)), 1);
    return `−t·σ(δ − t·y) = ${line.number(-t)}·σ(${line.number(delta)} − ${line.product([t, y])}) = ${line.result}`;
  }
  if (store.task === "two") {
    const line = working(store, slope, (n) => -2 * t * Math.max(0, n(delta) - t * n(y)), delta);
    return `−2t·max(0; δ − t·y) = −2·${line.factor(t)}·max(0; ${line.number(delta)} − ${line.product([t, y])}) = ${line.result}`;
  }

  const own = ownClass(worked);
  if (output === own) {
    const others = worked.backward.d.at(-1)!.filter((_, j) => j !== own);
    const line = working(store, slope, (n) => -others.reduce((sum, other) => sum + n(other), 0));
    return `−Σ ∂L/∂yⱼ = −(${others.map(line.number).join(" + ")}) = ${line.result}`;
  }
  if (!isLogLoss && slope === 0) return "0";
  const ownScore = worked.terms[own]!.z;
  const shortfall = (n: (value: number) => number) => n(delta) - n(ownScore) + n(y);
  const line = working(store, slope, (n) =>
    isLogLoss ? Math.exp(shortfall(n) - n(worked.loss)) : 2 * shortfall(n),
  );
  const letters = `δ − ${subscript("y", own)} + ${subscript("y", output)}`;
  const numbers = `${line.number(delta)} − ${line.factor(ownScore)} + ${line.factor(y)}`;
  return isLogLoss
    ? `exp(${letters} − L) = exp(${numbers} − ${line.factor(worked.loss)}) = ${line.result}`
    : `2·(${letters}) = 2·(${numbers}) = ${line.result}`;
}
