// A number that is asked for: its sentence, its right value, and the slips that lead to other values.
import type { Weight } from "../bindings";
import { Failure } from "../engine/failure";
import { slipText } from "../panels/exercise";
import type { NumberQuestion } from "../questions/question";
import type { Store } from "../store/store";
import { className, featureNames, modelName } from "../views/names";
import { ofOutput, weightName } from "../views/notation";
import type { Sentences } from "./i18n";

export interface Sought {
  /** Its symbol. */
  name: string;
  sentence: string;
  value: number;
  /** Wrong values that have a known cause. */
  slips: [value: number, slip: string][];
}

function weightsOf(store: Store): Weight[] {
  return store.core.lab.weights(store.picked)!;
}

function output(store: Store, words: Sentences, { at, index }: NumberQuestion): Omit<Sought, "sentence"> {
  const found = store.core.lab.predict(store.picked, Float64Array.from(at), "shown");
  const own = store.task === "classes" ? index : 0;
  const score = found?.scores[own];
  if (!found || score === undefined) throw new Failure({ code: "notAnAssignment" });
  const value = store.spec!.head.name === "threshold" ? found.answer : (found.probabilities[own] ?? score);
  return {
    name: ofOutput(store, "o", own),
    value,
    slips: value === score ? [] : [[score, words.say("slip.scoreForOutput")]],
  };
}

/** Where the figure has several models, a question begins with the name of the one that it is about. */
export function modelPrefix(store: Store): string {
  return store.doc.models.length > 1 ? `${modelName(store, store.picked)}: ` : "";
}

/** `store` shows the question's model after its steps. */
export function sought(store: Store, words: Sentences, question: NumberQuestion): Sought {
  const { say, shortest } = words;
  const { steps, decimals } = question;
  const when =
    steps === undefined
      ? say("ask.atEnd")
      : steps === 0
        ? say("ask.atStart")
        : say("ask.afterSteps", { count: steps });
  const sentence = (what: string) =>
    `${modelPrefix(store)}${what} ${say("ask.decimals", { count: decimals })}`;
  if (question.asks === "loss") {
    const { loss } = store.result!;
    const slips: Sought["slips"] = [
      [2 * loss, say("slip.twiceTheLoss")],
      [loss / store.points.length, say("slip.meanLoss")],
    ];
    return { name: "E", sentence: sentence(say("ask.loss", { when })), value: loss, slips };
  }
  if (question.asks === "weight") {
    const weight = weightsOf(store).find(({ position }) => position === question.index);
    if (!weight) throw new Failure({ code: "notAnAssignment" });
    const name = weightName(store, weight);
    return { name, sentence: sentence(say("ask.weight", { name, when })), value: weight.own, slips: [] };
  }
  const found = output(store, words, question);
  const point = featureNames(store)
    .map((name, i) => `${name}\u00a0=\u00a0${shortest(question.at[i]!)}`)
    .join("; ");
  const name = store.task === "classes" ? `${found.name} (${className(store, question.index)})` : found.name;
  return { ...found, sentence: sentence(say("ask.output", { name, point, when })) };
}

/** Right if it is the value correctly rounded, to the decimals that were asked for or to more. */
export function isNear(typed: number, value: number, decimals: number): boolean {
  return Math.abs(typed - value) <= 0.500_001 * 10 ** -decimals;
}

export function numberSlip(
  words: Sentences,
  { value, slips }: Sought,
  typed: number,
  decimals: number,
): string | undefined {
  if (Number.isNaN(typed)) return words.say("input.number");
  const known = slips.find(([slipped]) => isNear(typed, slipped, decimals));
  if (known) return known[1];
  if (isNear(typed, -value, decimals)) return words.say("slip.sign");
  return Math.abs(typed - value) <= 1.5 * 10 ** -decimals ? words.say("slip.rounding") : undefined;
}

/** `store` shows the iteration before the weight that was asked for, whose last step the core can take apart. */
export function weightSlip(store: Store, { index }: NumberQuestion, typed: number): string | undefined {
  const { status } = store.core.lab.exercise(store.picked)!;
  if (status !== "ready" || store.result!.scaling) return undefined;
  const answer = Float64Array.from(weightsOf(store), ({ position }) => (position === index ? typed : NaN));
  const { slip } = store.core.lab.mark(store.picked, answer)!;
  return slip && slipText(store, slip);
}
