// Has the core put a question to one pupil and mark an answer, one at a time, and gives up on what takes too long.
import type {
  ExplainedMark,
  Experiment,
  Judged,
  ProposedQuestion,
  QuestionPreview,
  QuestionTask,
  QuestionType,
} from "../../bindings";
import { type Core, carriedOut, startCore, toJson } from "../../engine/core";
import { withDigits } from "../../engine/digits";
import type { Errand, Exam } from "../../generated/lab.js";
import { Failure, causeOf, isTrap } from "../../i18n/failure";
import type { Sentences } from "../i18n";
import type { Answer, Assignment, Question } from "./assignment";

/** How long a figure may train, unless the teacher is marking a whole class. */
const PATIENCE_SECONDS = 60;

export interface Verdict extends Omit<ExplainedMark, "status"> {
  /** `open` is for the teacher to judge. `slow` and `failed` could not be marked, and say why in `slip`. */
  status: ExplainedMark["status"] | "slow";
}

/** An answer that took too long has not been marked. */
export function judged(verdict?: Verdict, given?: number): Judged {
  return { status: verdict?.status === "slow" ? undefined : verdict?.status, given };
}

/** `numbers` is the name that decides a pupil's own numbers. */
export class Examiner {
  /** One of its own, so that what a pupil's experiment does to it is over when it is let go. */
  private core?: Core;
  private read?: { assignment: Assignment; exam: Exam };
  private queue: Promise<unknown> = Promise.resolve();
  private isDisposed = false;

  constructor(
    private readonly words: Sentences,
    public assignment: Assignment,
  ) {}

  /** With its points, and for a pupil without what would give an answer away. */
  figureFor({ id }: Question, numbers: string, isForPupil: boolean): Promise<Experiment> {
    return this.inTurn((exam) => exam.figure(id, numbers, isForPupil));
  }

  taskFor({ id }: Question, numbers: string): Promise<QuestionTask> {
    return this.errand((exam, deliver) => exam.task(id, numbers, deliver));
  }

  preview({ id }: Question): Promise<QuestionPreview> {
    return this.errand((exam, deliver) => exam.preview(id, deliver));
  }

  newQuestion(type: QuestionType, id: string): Promise<ProposedQuestion> {
    return this.errand((exam, deliver) => exam.newQuestion(type, id, deliver));
  }

  byHand({ id }: Question): Promise<ProposedQuestion> {
    return this.inTurn((exam) => exam.byHand(id));
  }

  /** Never rejects. A pupil's own experiment may train for so many `seconds`. */
  async mark(
    { id, type }: Question,
    answer: Answer | undefined,
    numbers = "",
    seconds?: number,
  ): Promise<Verdict> {
    const none = { slips: [], fields: [] };
    if (!answer) return { status: "blank", ...none };
    try {
      return await this.errand<ExplainedMark>(
        (exam, deliver) => exam.mark(id, numbers, toJson(answer), deliver),
        type === "goal" ? seconds : undefined,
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
    this.core = this.read = undefined;
  }

  private inTurn<Result>(use: (exam: Exam) => Result | Promise<Result>): Promise<Result> {
    const { assignment } = this;
    const result = this.queue.then(async () => {
      if (this.read?.assignment !== assignment) {
        const figures = await Promise.all(assignment.figures.map(withDigits));
        const exam = new (this.core ??= await startCore()).Exam(
          toJson({ ...assignment, figures }),
          this.words,
        );
        this.read?.exam.free();
        this.read = { assignment, exam };
      }
      return use(this.read.exam);
    });
    this.queue = result.catch((thrown: unknown) => isTrap(thrown) && (this.core = this.read = undefined));
    return result;
  }

  private errand<Result>(
    begin: (exam: Exam, deliver: (result: Result) => void) => Errand,
    seconds = PATIENCE_SECONDS,
  ): Promise<Result> {
    return this.inTurn(async (exam) => {
      const deadline = performance.now() + 1000 * seconds;
      const isWanted = () => !this.isDisposed && performance.now() < deadline;
      const found = await carriedOut<Result>((deliver) => begin(exam, deliver), isWanted);
      if (!found) throw new Failure({ code: "tooSlow" });
      return found;
    });
  }
}
