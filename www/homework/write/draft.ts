// An assignment while it is being written. Every change is saved, and a removal can be taken back.
import type { Experiment, ProposedQuestion } from "../../bindings";
import type { Assignment, Question } from "../common/assignment";
import { Examiner } from "../common/examiner";
import { keepAssignment } from "../common/library";
import type { Surface } from "../common/surface";

export class Draft {
  readonly examiner: Examiner;
  isUnsaved = false;
  /** As it was before the latest change, if that was a removal. */
  beforeRemoval?: Assignment;
  /** Two tabs that edit one assignment show each other's changes, or the one would write over the other. */
  private readonly tabs = new BroadcastChannel("neuron-lab assignments");

  constructor(
    readonly surface: Surface,
    assignment: Assignment,
    /** The course's own, if this is one of those or a correction of one. */
    readonly original?: Assignment,
  ) {
    this.examiner = new Examiner(surface.words, assignment);
    this.tabs.addEventListener(
      "message",
      ({ data }: MessageEvent<Assignment>) => data.id === this.assignment.id && this.show(data),
    );
  }

  dispose(): void {
    this.tabs.close();
    this.examiner.dispose();
  }

  get assignment(): Assignment {
    return this.examiner.assignment;
  }

  change(changes: Partial<Assignment>): void {
    // Each revision is later than the last, whatever the device's clock says.
    const revision = Math.max(Date.now(), this.assignment.revision + 1);
    this.show({ ...this.assignment, ...changes, revision });
    this.tabs.postMessage(this.assignment);
    this.keep();
  }

  /** Shows another assignment in place of this one, without saving anything. */
  show(assignment: Assignment): void {
    this.examiner.assignment = assignment;
    this.beforeRemoval = undefined;
    this.surface.update();
  }

  keep(): void {
    const settle = (isUnsaved: boolean) => {
      if (isUnsaved !== this.isUnsaved) this.surface.update();
      this.isUnsaved = isUnsaved;
    };
    keepAssignment(this.assignment).then(
      () => settle(false),
      () => settle(true),
    );
  }

  changeQuestion<Own extends Question>({ id }: Own, changes: Partial<Own>): void {
    this.change({
      questions: this.assignment.questions.map((own) => (own.id === id ? { ...own, ...changes } : own)),
    });
  }

  /** Takes the place of the question with its id, or else comes last. */
  accept({ question, figure }: ProposedQuestion): void {
    const { questions, figures } = this.assignment;
    const index = questions.findIndex(({ id }) => id === question.id);
    this.change({
      questions: index < 0 ? [...questions, question] : questions.with(index, question),
      figures: figure ? [...figures, figure] : figures,
    });
  }

  moveQuestion(from: number, to: number): void {
    const { questions } = this.assignment;
    this.change({ questions: questions.toSpliced(from, 1).toSpliced(to, 0, questions[from]!) });
  }

  removeQuestion(index: number): void {
    this.remove({ questions: this.assignment.questions.toSpliced(index, 1) });
  }

  changeFigure(index: number, figure: Experiment): void {
    this.change({ figures: this.assignment.figures.with(index, figure) });
  }

  removeFigure(index: number): void {
    const { figures, questions } = this.assignment;
    const moved = (own: number | undefined) =>
      own === undefined || own === index ? undefined : own - Number(own > index);
    this.remove({
      figures: figures.toSpliced(index, 1),
      questions: questions.map((own) => ({ ...own, figure: moved(own.figure) })),
    });
  }

  private remove(changes: Partial<Assignment>): void {
    const before = this.assignment;
    this.change(changes);
    this.beforeRemoval = before;
  }
}
