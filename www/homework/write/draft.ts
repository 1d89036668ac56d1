// An assignment while it is being written. Every change is saved, and a removal can be taken back.
import type { Experiment } from "../../bindings";
import type { Question } from "../common/question";
import { newId } from "../../saved/database";
import type { Assignment } from "../common/assignment";
import { Examiner } from "../common/examiner";
import { keepAssignment } from "../common/library";
import type { Surface } from "../common/surface";

export class Draft {
  readonly examiner: Examiner;
  isUnsaved = false;
  /** As it was before the latest change, if that was a removal. */
  beforeRemoval?: Assignment;
  /** Whether it is a ready-made one, which an edit turns into the teacher's own copy. */
  private isBorrowed: boolean;
  /** Two tabs that edit one assignment show each other's changes, or the one would write over the other. */
  private readonly tabs = new BroadcastChannel("neuron-lab assignments");

  constructor(
    readonly surface: Surface,
    assignment: Assignment,
    isBorrowed: boolean,
  ) {
    this.examiner = new Examiner(surface.words, assignment);
    this.isBorrowed = isBorrowed;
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
    this.show({ ...this.assignment, ...changes, ...(this.isBorrowed && { id: newId() }) });
    this.isBorrowed = false;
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
    this.beforeRemoval = { ...before, id: this.assignment.id };
  }
}
