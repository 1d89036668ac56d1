// The sentence that asks for a number.
import { Failure } from "../engine/failure";
import type { NumberQuestion } from "../questions/question";
import type { Store } from "../store/store";
import { className, featureNames, modelName } from "../views/names";
import { ofOutput, weightName } from "../views/notation";
import type { Sentences } from "./i18n";

export interface Sought {
  /** Its symbol. */
  name: string;
  sentence: string;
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
  if (question.asks === "loss") return { name: "E", sentence: sentence(say("ask.loss", { when })) };
  if (question.asks === "weight") {
    const weight = store.core.lab.weights(store.picked)?.find(({ position }) => position === question.index);
    if (!weight) throw new Failure({ code: "notAnAssignment" });
    const name = weightName(store, weight);
    return { name, sentence: sentence(say("ask.weight", { name, when })) };
  }
  const output = store.task === "classes" ? question.index : 0;
  if (question.at.length !== store.features || output >= store.spec!.outputs)
    throw new Failure({ code: "notAnAssignment" });
  const symbol = ofOutput(store, "o", output);
  const point = featureNames(store)
    .map((name, i) => `${name}\u00a0=\u00a0${shortest(question.at[i]!)}`)
    .join("; ");
  const name = store.task === "classes" ? `${symbol} (${className(store, question.index)})` : symbol;
  return { name: symbol, sentence: sentence(say("ask.output", { name, point, when })) };
}
