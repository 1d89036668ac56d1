// Puts a question to one pupil in words, and has the core mark an answer.
import type { TemplateResult } from "lit-html";
import type { AnswerStatus, Experiment, MarkedAnswer, Mistake, Problem } from "../bindings";
import { check, toJson } from "../engine/core";
import { Failure, causeOf } from "../engine/failure";
import { findingOf } from "../engine/finding";
import { givens, slipText, weightNames } from "../panels/exercise";
import { withDigits } from "../presets/digits";
import type { NumberQuestion, Question, StepQuestion } from "../questions/question";
import { withView } from "../store/edits";
import type { Store } from "../store/store";
import { type Answer, type Assignment, plainName } from "./assignment";
import { Bench } from "./bench";
import { usesOwnNumbers, withOwnNumbers } from "./figures";
import { hintFor } from "./goals";
import type { Sentences } from "./i18n";
import { modelPrefix, sought } from "./numbers";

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
  status: AnswerStatus | "slow";
  /** What is wrong with the answer, where that can be told. */
  slip?: string;
  /** The slips in the answer and in the attempts before it, each once. */
  slips: string[];
  /** For a step, which of its fields are right. */
  fields?: boolean[];
  expected?: string;
}

/** A browser writes no more decimals than this. */
const MOST_DECIMALS = 20;

export class Examiner {
  private readonly bench: Bench;
  private isDisposed = false;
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
    if (!answer) return { status: "blank", slips: [] };
    try {
      const found = await this.marked(question, answer, name, seconds);
      const { words } = this;
      const textOf = (mistake: Mistake) => this.mistakeText(question, mistake);
      const [numbers, decimals = 0] = found.expected ?? [];
      const expected = numbers
        ?.map((value) => words.fixed(value, Math.min(decimals, MOST_DECIMALS)))
        .join("; ");
      return {
        status: found.status,
        slip: found.mistake && textOf(found.mistake),
        slips: [...new Set(found.mistakes.flatMap((mistake) => textOf(mistake) ?? []))],
        fields: found.fields,
        expected: question.type === "choice" ? question.options[question.right] : expected,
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

  /** The right answer, for a pupil without a name. */
  async expected(question: NumberQuestion): Promise<string | undefined> {
    return (await this.mark(question, { attempts: [""], changedAt: 0 }, "", PATIENCE_SECONDS)).expected;
  }

  dispose(): void {
    this.isDisposed = true;
    this.bench.discard();
  }

  private async marked(
    question: Question,
    answer: Answer,
    name: string,
    seconds: number,
  ): Promise<MarkedAnswer> {
    // The core gets the question alone, with only its own figure.
    const figure = this.assignment.figures[question.figure ?? -1];
    const needsFigure = figure && question.type !== "choice" && question.type !== "text";
    const figures = needsFigure ? [await withDigits(figure)] : [];
    const alone = {
      ...this.assignment,
      figures,
      questions: [{ ...question, figure: needsFigure ? 0 : undefined }],
    };
    const found = await this.bench.withCore(({ core }) => {
      const deadline = performance.now() + 1000 * (question.type === "goal" ? seconds : PATIENCE_SECONDS);
      const job = core.markAnswer(toJson(alone), toJson(answer), plainName(name));
      return findingOf<MarkedAnswer | Problem>(job, () => !this.isDisposed && performance.now() < deadline);
    });
    if (!found || "code" in found) throw new Failure(found ?? { code: "tooSlow" });
    return found;
  }

  /** For a choice it is the wrong option, so that the teacher sees which ones were chosen most. */
  private mistakeText(question: Question, mistake: Mistake): string | undefined {
    const { words } = this;
    switch (mistake.code) {
      case "notANumber":
        return words.say("input.number");
      case "option":
        return question.type === "choice" ? question.options[mistake.index] : undefined;
      case "unmet":
        return question.type === "goal" ? hintFor(words, question.conditions[mistake.index]!) : undefined;
      case "step": {
        const { models } = this.assignment.figures[question.figure!]!;
        return slipText(words, mistake.slip, "model" in question ? models[question.model] : undefined);
      }
      default:
        return words.say(`slip.${mistake.code}`);
    }
  }
}

function decimalsOfStep(store: Store): number {
  const found = store.core.lab.exercise(store.picked)!;
  return found.status === "ready" ? found.decimals : 3;
}
