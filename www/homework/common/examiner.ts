// Has the core put a question to one pupil and mark an answer, one at a time, and gives up on what takes too long.
import type { ExplainedMark, Experiment, QuestionPreview, QuestionTask } from "../../bindings";
import { type Core, carriedOut, startCore, toJson } from "../../engine/core";
import { withDigits } from "../../engine/digits";
import type { Errand, Posed } from "../../generated/lab.js";
import { Failure, causeOf, isTrap } from "../../i18n/failure";
import type { Answer, Assignment } from "./assignment";
import type { Sentences } from "../i18n";
import type { Question } from "./question";

/** How long the teacher's own figure may train. */
const PATIENCE_SECONDS = 60;

export interface Verdict extends Omit<ExplainedMark, "status"> {
  /** `open` is for the teacher to judge. `slow` and `failed` could not be marked, and say why in `slip`. */
  status: ExplainedMark["status"] | "slow";
}

export class Examiner {
  /** One of its own, so that what a pupil's experiment does to it is over when it is let go. */
  private core?: Core;
  private queue: Promise<unknown> = Promise.resolve();
  private isDisposed = false;

  constructor(
    private readonly words: Sentences,
    public assignment: Assignment,
  ) {}

  /** With its points, and for a pupil without what would give the answer away. */
  figureFor(question: Question, name: string, isForPupil: boolean): Promise<Experiment> {
    return this.pose(question, name, async (posed) => posed.figure(isForPupil));
  }

  taskFor(question: Question, name: string): Promise<QuestionTask> {
    return this.pose(question, name, (posed) =>
      this.within(PATIENCE_SECONDS, (deliver) => posed.task(deliver)),
    );
  }

  preview(question: Question): Promise<QuestionPreview> {
    return this.pose(question, "", (posed) =>
      this.within(PATIENCE_SECONDS, (deliver) => posed.preview(deliver)),
    );
  }

  /** Never rejects. A pupil's own experiment may train for so many `seconds`. */
  async mark(
    question: Question,
    answer: Answer | undefined,
    name: string,
    seconds: number,
  ): Promise<Verdict> {
    const none = { slips: [], fields: [] };
    if (!answer) return { status: "blank", ...none };
    const needsFigure = question.type !== "choice" && question.type !== "text";
    const patience = question.type === "goal" ? seconds : PATIENCE_SECONDS;
    try {
      return await this.pose(needsFigure ? question : { ...question, figure: undefined }, name, (posed) =>
        this.within<ExplainedMark>(patience, (deliver) => posed.mark(toJson(answer), deliver)),
      );
    } catch (thrown) {
      const cause = causeOf(thrown);
      return {
        status: cause.code === "tooSlow" ? "slow" : "failed",
        slip: this.words.explain(cause),
        ...none,
      };
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.core = undefined;
  }

  /** The core gets the question alone, with only its own figure. */
  private pose<Result>(
    question: Question,
    name: string,
    use: (posed: Posed) => Promise<Result>,
  ): Promise<Result> {
    const { assignment } = this;
    const figure = assignment.figures[question.figure ?? -1];
    const result = this.queue.then(async () => {
      const figures = figure ? [await withDigits(figure)] : [];
      const alone = { ...assignment, figures, questions: [{ ...question, figure: figure && 0 }] };
      const posed = new (this.core ??= await startCore()).Posed(toJson(alone), name, this.words);
      const found = await use(posed);
      posed.free();
      return found;
    });
    this.queue = result.catch((thrown: unknown) => isTrap(thrown) && (this.core = undefined));
    return result;
  }

  private async within<Result>(
    seconds: number,
    begin: (deliver: (result: Result) => void) => Errand,
  ): Promise<Result> {
    const deadline = performance.now() + 1000 * seconds;
    const found = await carriedOut(begin, () => !this.isDisposed && performance.now() < deadline);
    if (!found) throw new Failure({ code: "tooSlow" });
    return found;
  }
}
