// Works out what a question asks of one pupil, and marks an answer. Pupils' feedback and teachers' marks both come from here.
import type { TemplateResult } from "lit-html";
import type { Experiment } from "../bindings";
import { check, stateOf } from "../engine/core";
import { Failure, causeOf } from "../engine/failure";
import { parseDecimal } from "../i18n/typed";
import { givens, slipText, weightNames } from "../panels/exercise";
import { withDigits } from "../presets/digits";
import { judge } from "../questions/goal";
import {
  type ChoiceQuestion,
  type GoalQuestion,
  type NumberQuestion,
  type Question,
  type StepQuestion,
  isRightChoice,
} from "../questions/question";
import { withView } from "../store/edits";
import { evaluated } from "../store/evaluated";
import type { Store } from "../store/store";
import { type Answer, type Assignment, type Value, isBlank } from "./assignment";
import { Bench } from "./bench";
import { restored, usesOwnNumbers, withOwnNumbers } from "./figures";
import { hintFor } from "./goals";
import type { Sentences } from "./i18n";
import { isNear, modelPrefix, numberSlip, sought, weightSlip } from "./numbers";

/** How long the teacher's own figure may train. */
const PATIENCE_SECONDS = 60;

/** A number or a step, as one pupil gets it. */
export interface Task {
  sentence: string;
  /** One for each field. */
  names: string[];
  /** The rule, the weights and the points, where it can be worked by hand. */
  givens?: TemplateResult;
}

export interface Verdict {
  /** `open` is for the teacher to judge. `slow` and `failed` could not be marked, and say why in `slip`. */
  status: "right" | "wrong" | "blank" | "open" | "slow" | "failed";
  /** What is wrong with the answer, where that can be told. */
  slip?: string;
  /** The slips in the answer and in the attempts before it, each once. */
  slips: string[];
  /** For a step, which of its fields are right. */
  fields?: boolean[];
  expected?: string;
}

/** One value, marked. */
type Mark = Pick<Verdict, "slip" | "fields"> & { isRight: boolean };

export class Examiner {
  private readonly bench: Bench;
  private readonly figures = new Map<Experiment, Promise<Experiment>>();

  constructor(
    private readonly words: Sentences,
    public assignment: Assignment,
  ) {
    this.bench = new Bench(words);
  }

  /** The question's figure for this pupil, with its points fetched or generated. Undefined if it has none. */
  async figureFor(question: Question, name: string): Promise<Experiment | undefined> {
    const { assignment } = this;
    const given = assignment.figures[question.figure ?? -1];
    if (!given) return undefined;
    if (!this.figures.has(given)) {
      const whole = withDigits(given).then((own) => this.bench.withCore(({ core }) => check(core, own)));
      this.figures.set(given, whole);
      whole.catch(() => this.figures.delete(given));
    }
    const figure = await this.figures.get(given)!;
    return usesOwnNumbers(assignment, question) ? withOwnNumbers(figure, assignment.id, name) : figure;
  }

  /** `use` gets a store that shows the question's model after so many steps. */
  async look<Result>(
    question: NumberQuestion | StepQuestion,
    name: string,
    steps: number | undefined,
    use: (store: Store) => Result,
  ): Promise<Result> {
    const figure = await this.figureFor(question, name);
    if (!figure?.models[question.model]) throw new Failure({ code: "notAnAssignment" });
    const shown = withView(figure, {
      model: question.model,
      iteration: steps,
      round: undefined,
      point: undefined,
    });
    return this.bench.run(shown, PATIENCE_SECONDS, use);
  }

  async taskFor(question: NumberQuestion | StepQuestion, name: string): Promise<Task> {
    const byHand = (store: Store) => {
      const found = store.core.lab.exercise(store.picked)!;
      return found.status === "ready" ? givens(store, found) : undefined;
    };
    if (question.type === "step") {
      return this.look(question, name, question.steps, (store) => {
        const task = this.words.say("exercise.task", {
          iteration: store.result!.iteration + 1,
          decimals: decimalsOfStep(store),
        });
        return { sentence: modelPrefix(store) + task, names: weightNames(store), givens: byHand(store) };
      });
    }
    const found = await this.look(question, name, question.steps, (store) =>
      sought(store, this.words, question),
    );
    // A perceptron's step has only one of the points, and scaled weights are not those that are asked for.
    const isWorkable = (store: Store) => store.spec!.head.name !== "threshold" && !store.result!.scaling;
    const start =
      question.steps === undefined
        ? undefined
        : await this.look(question, name, 0, (store) => (isWorkable(store) ? byHand(store) : undefined));
    return { sentence: found.sentence, names: [found.name], givens: start };
  }

  /** Never rejects. A pupil's own experiment may train for so many `seconds`. */
  async mark(
    question: Question,
    answer: Answer | undefined,
    name: string,
    seconds: number,
  ): Promise<Verdict> {
    if (!answer || (isBlank(question, answer) && answer.attempts.length === 0))
      return { status: "blank", slips: [] };
    try {
      const values = [...answer.attempts, answer.value ?? ""];
      const { marks, expected } = await this.markAll(question, answer, values, name, seconds);
      const slips = [...new Set(marks.flatMap(({ slip }) => slip ?? []))];
      if (isBlank(question, answer)) return { status: "blank", slips, expected };
      const last = marks.at(-1);
      return {
        status: last ? (last.isRight ? "right" : "wrong") : "open",
        slip: last?.slip,
        fields: last?.fields,
        slips,
        expected,
      };
    } catch (thrown) {
      const cause = causeOf(thrown);
      return {
        status: cause.code === "tooSlow" ? "slow" : "failed",
        slip: this.words.explain(cause),
        slips: [],
      };
    }
  }

  dispose(): void {
    this.bench.discard();
  }

  private async markAll(
    question: Question,
    answer: Answer,
    values: Value[],
    name: string,
    seconds: number,
  ): Promise<{ marks: Mark[]; expected?: string }> {
    switch (question.type) {
      case "number":
        return this.markNumbers(question, values, name);
      case "step":
        return this.markSteps(question, values, name);
      case "choice":
        return {
          marks: values.map((value) => markChoice(question, value)),
          expected: question.options[question.right],
        };
      case "goal":
        return { marks: [await this.markGoal(question, answer, seconds)] };
      default:
        return { marks: [] };
    }
  }

  private async markNumbers(
    question: NumberQuestion,
    values: Value[],
    name: string,
  ): Promise<{ marks: Mark[]; expected: string }> {
    const { steps, decimals } = question;
    const found = await this.look(question, name, steps, (store) => sought(store, this.words, question));
    const numbers = values.map((value) => parseDecimal(String(value)));
    const isRight = numbers.map((typed) => isNear(typed, found.value, decimals));
    const hasStep = question.asks === "weight" && steps !== undefined && steps > 0 && isRight.includes(false);
    const inStep = hasStep
      ? await this.look(question, name, steps - 1, (store) =>
          numbers.map((typed) => weightSlip(store, question, typed)),
        )
      : [];
    const marks = numbers.map((typed, i) =>
      isRight[i]
        ? { isRight: true }
        : { isRight: false, slip: inStep[i] ?? numberSlip(this.words, found, typed, decimals) },
    );
    return { marks, expected: this.words.fixed(found.value, decimals) };
  }

  private markSteps(
    question: StepQuestion,
    values: Value[],
    name: string,
  ): Promise<{ marks: Mark[]; expected: string }> {
    return this.look(question, name, question.steps, (store) => {
      const markOne = (value: Value) =>
        store.core.lab.mark(
          store.picked,
          Float64Array.from([value].flat(), (typed) => parseDecimal(String(typed))),
        )!;
      const marks = values.map(markOne).map(({ right, slip }) => ({
        isRight: right.every(Boolean),
        fields: right,
        slip: slip && slipText(store, slip),
      }));
      return {
        marks,
        expected: store.core.lab
          .exerciseAnswer(store.picked)!
          .map((weight) => this.words.fixed(weight, Math.min(decimalsOfStep(store), 20)))
          .join("; "),
      };
    });
  }

  private async markGoal(question: GoalQuestion, answer: Answer, seconds: number): Promise<Mark> {
    const given = await this.figureFor(question, "");
    if (!given) throw new Failure({ code: "notAnAssignment" });
    const own = withView(restored(answer.experiment, given), { iteration: undefined, round: undefined });
    const verdict = await this.bench.run(own, seconds, (store) => {
      const { lab } = store.core;
      return judge(question.conditions, given, {
        experiment: store.doc,
        finalState: stateOf(lab, "end"),
        separable: lab.separable(),
        predict: (features, model) => lab.predict(model, Float64Array.from(features), "end"),
        evaluate: (model) => evaluated(store, model),
      });
    });
    return verdict === "solved"
      ? { isRight: true }
      : { isRight: false, slip: verdict && hintFor(this.words, verdict) };
  }
}

function decimalsOfStep(store: Store): number {
  const found = store.core.lab.exercise(store.picked)!;
  return found.status === "ready" ? found.decimals : 3;
}

/** The slip is the text of the wrong option, so that the teacher sees which ones were chosen most. */
function markChoice(question: ChoiceQuestion, value: Value): Mark {
  const isRight = isRightChoice(question, value);
  return { isRight, slip: isRight || typeof value !== "number" ? undefined : question.options[value] };
}
