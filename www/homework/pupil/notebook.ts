// One pupil's name and answers, saved as they change.
import type { WorksheetPage } from "../../bindings";
import { toJson } from "../../engine/core";
import { Failure } from "../../i18n/failure";
import { newId } from "../../saved/database";
import {
  type Answer,
  type Assignment,
  type HandIn,
  type Question,
  type Value,
  blankWork,
} from "../common/assignment";
import { inOutline, rules, rulesOf } from "../common/rules";
import type { Sentences } from "../i18n";
import type { Place } from "./places";

export class Notebook {
  /** The other pupils' work that this browser holds. */
  others: HandIn[] = [];
  /** Whether the latest change could not be kept. */
  isUnsaved = false;
  /** Changes when the answers are replaced by others, and not when they are typed. */
  generation = 0;
  onChange = (): void => {};
  private shown!: { work: HandIn; pages: WorksheetPage[] };
  private readonly rules: ReturnType<typeof rulesOf>;

  private constructor(
    readonly assignment: Assignment,
    words: Sentences,
    private readonly place: Place,
  ) {
    this.rules = rulesOf(assignment, words);
  }

  static async open(assignment: Assignment, words: Sentences, place: Place): Promise<Notebook> {
    const notebook = new Notebook(assignment, words, place);
    const [first, ...others] = await place.recall().catch(() => ((notebook.isUnsaved = true), []));
    notebook.others = others;
    notebook.show(first ?? blankWork(assignment, newId()));
    return notebook;
  }

  get work(): HandIn {
    return this.shown.work;
  }

  get hasName(): boolean {
    return rules().plainName(this.work.name) !== "";
  }

  /** An earlier sheet that has the name which is typed. */
  get earlier(): HandIn | undefined {
    return this.others.find((own) => isSamePupil(own, this.work));
  }

  page(question: Question): WorksheetPage {
    return this.shown.pages[this.assignment.questions.indexOf(question)]!;
  }

  answerTo(id: string): Answer | undefined {
    return this.work.answers[id];
  }

  rename(name: string): void {
    void this.save({ ...this.work, name });
  }

  answer(id: string, changes: Partial<Answer>, isAnswer = true): void {
    const [changedAt, numbers] = rules().stamp(inOutline(this.work), id, isAnswer);
    const answer = { attempts: [], ...this.answerTo(id), ...changes, changedAt, numbers };
    void this.save({ ...this.work, answers: { ...this.work.answers, [id]: answer } });
  }

  /** The first attempts say most about a pupil's slips, so it is the latest that give way. */
  addAttempt(id: string, value: Value): void {
    const earlier = this.answerTo(id)?.attempts ?? [];
    this.answer(id, { attempts: [...earlier.slice(0, rules().assignmentLimits().attempts - 1), value] });
  }

  handIn(): Promise<void> {
    for (const question of this.assignment.questions)
      if (this.page(question).endsAtHandIn) this.answer(question.id, { isFinal: true });
    return this.save({ ...this.work, isHandedIn: true }, true);
  }

  /** Takes in what another tab has written meanwhile. */
  async catchUp(): Promise<void> {
    const stored = (await this.place.recall().catch(() => [])).find(({ id }) => id === this.work.id);
    if (!stored || stored.savedAt <= this.work.savedAt) return;
    this.generation++;
    this.show(this.joined(this.work, stored));
  }

  /**
   * Without `work`, a new pupil begins. What this browser has of the same pupil's is joined with it. Anyone else's
   * stays, and can be gone back to.
   */
  carryOn(work: HandIn = blankWork(this.assignment, newId())): void {
    if (work.assignment.id !== this.assignment.id) throw new Failure({ code: "otherAssignment" });
    const all = [this.work, ...this.others].filter(
      ({ name, answers }) => name || Object.keys(answers).length > 0,
    );
    const own = all.filter((each) => isSamePupil(each, work));
    this.others = all.filter((each) => !own.includes(each));
    const id = this.others.some((other) => other.id === work.id) ? newId() : work.id;
    const forget = () =>
      Promise.all(own.filter((each) => each.id !== id).map((each) => this.place.forget?.(each)));
    this.generation++;
    const whole = own.reduce((sofar, each) => this.joined(sofar, each), work);
    this.save({ ...whole, id })
      .then(() => (this.isUnsaved ? undefined : forget()))
      .catch(() => {});
  }

  private joined(own: HandIn, other: HandIn): HandIn {
    return this.rules.joined(toJson(own), toJson(other));
  }

  private show(work: HandIn): void {
    this.shown = { work, pages: this.rules.pages(inOutline(work)) };
    this.onChange();
  }

  private async save(work: HandIn, isUrgent = false): Promise<void> {
    const { assignment } = blankWork(this.assignment, work.id);
    const saved = { ...work, assignment, savedAt: Math.max(Date.now(), work.savedAt + 1) };
    this.show(saved);
    const isUnsaved = await this.place.keep(saved, isUrgent).then(
      () => false,
      () => true,
    );
    if (saved !== this.work || isUnsaved === this.isUnsaved) return;
    this.isUnsaved = isUnsaved;
    this.onChange();
  }
}

function isSamePupil(one: HandIn, other: HandIn): boolean {
  return rules().isSamePupil(inOutline(one), inOutline(other));
}
