// One pupil's name and answers, saved as they change.
import { Failure } from "../../i18n/failure";
import type { Question } from "../common/question";
import { newId } from "../../saved/database";
import {
  type Answer,
  type Assignment,
  type HandIn,
  type Value,
  editionOf,
  plainName,
} from "../common/assignment";
import { usesOwnNumbers } from "../common/figures";
import { type Place, blankWork, merged } from "./places";
import { rules } from "../common/rules";

export class Notebook {
  work: HandIn;
  /** The other pupils' work that this browser holds. */
  others: HandIn[] = [];
  /** Whether the latest change could not be kept. */
  isUnsaved = false;
  /** Changes when the answers are replaced by others, and not when they are typed. */
  revision = 0;
  onChange = (): void => {};
  private edition?: string;

  private constructor(
    readonly assignment: Assignment,
    private readonly place: Place,
  ) {
    this.work = blankWork(assignment, newId());
  }

  static async open(assignment: Assignment, place: Place): Promise<Notebook> {
    const notebook = new Notebook(assignment, place);
    try {
      const [first, ...others] = await place.recall();
      Object.assign(notebook, { work: first ?? notebook.work, others });
    } catch {
      notebook.isUnsaved = true;
    }
    return notebook;
  }

  answerTo(id: string): Answer | undefined {
    return this.work.answers[id];
  }

  /** The name that decides the question's numbers. It is empty where every pupil gets the same. */
  nameFor(question: Question): string {
    return usesOwnNumbers(this.assignment, question) ? plainName(this.work.name) : "";
  }

  rename(name: string): void {
    this.save({ ...this.work, name });
  }

  answer(id: string, changes: Partial<Answer>): void {
    const before = this.answerTo(id);
    // Each change is later than the last, whatever the device's clock says.
    const changedAt = Math.max(Date.now(), (before?.changedAt ?? 0) + 2);
    const answer = { attempts: [], ...before, ...changes, changedAt };
    this.save({ ...this.work, answers: { ...this.work.answers, [id]: answer } });
  }

  /** The first attempts say most about a pupil's slips, so it is the latest that give way. */
  addAttempt(id: string, value: Value): void {
    const earlier = this.answerTo(id)?.attempts ?? [];
    this.answer(id, { attempts: [...earlier.slice(0, rules().assignmentLimits().attempts - 1), value] });
  }

  /** Takes in what another tab has written meanwhile. */
  async catchUp(): Promise<void> {
    const stored = (await this.place.recall().catch(() => [])).find(({ id }) => id === this.work.id);
    if (!stored || stored.savedAt <= this.work.savedAt) return;
    this.work = merged(this.work, stored);
    this.revision++;
    this.onChange();
  }

  /** Without `work`, a new pupil begins. The present work stays, and can be gone back to. */
  carryOn(work: HandIn = blankWork(this.assignment, newId())): void {
    if (work.assignment.id !== this.assignment.id) throw new Failure({ code: "otherAssignment" });
    const all = [this.work, ...this.others].filter(
      ({ name, answers }) => name || Object.keys(answers).length > 0,
    );
    const earlier = all.find(({ id }) => id === work.id);
    // Work under another name is another pupil's, although it began as the same.
    const isSame = !earlier || plainName(earlier.name) === plainName(work.name);
    this.others = all.filter((own) => !isSame || own !== earlier);
    this.revision++;
    this.save(isSame ? merged(work, earlier) : { ...work, id: newId() });
  }

  private save(work: HandIn): void {
    const { id, title } = this.assignment;
    this.edition ??= editionOf(this.assignment);
    const saved = (this.work = {
      ...work,
      assignment: { id, title, edition: this.edition },
      savedAt: Math.max(Date.now(), work.savedAt + 1),
    });
    const settle = (isUnsaved: boolean) => {
      if (saved !== this.work || isUnsaved === this.isUnsaved) return;
      this.isUnsaved = isUnsaved;
      this.onChange();
    };
    this.place.keep(saved).then(
      () => settle(false),
      () => settle(true),
    );
    this.onChange();
  }
}
