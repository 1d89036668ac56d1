// The steps that Undo and Redo go through.
import type { Data } from "../../bindings";
import type { Work } from "./work";

const MOST_STEPS = 100;
/** The tables that only Undo still holds may take this much. The latest step is kept whatever it takes. */
const MOST_BYTES = 32 * 2 ** 20;

/** What a table takes beyond what it shares with the next. Editing a point shares all the other rows. */
function ownBytes(data: Data, next: Data): number {
  const bytes = (rows: number[][] = [], nextRows: number[][] = []) => {
    if (rows === nextRows) return 0;
    const sharesRows = rows[0] === nextRows[0] || rows.at(-1) === nextRows.at(-1);
    return rows.length * (sharesRows ? 8 : 48 + 8 * (rows[0]?.length ?? 0));
  };
  return bytes(data.points, next.points) + bytes(data.test, next.test);
}

export class UndoHistory {
  private past: Work[] = [];
  private future: Work[] = [];
  private gesture?: unknown;

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  holds(identity: symbol): boolean {
    return [...this.past, ...this.future].some((work) => work.identity === identity);
  }

  /** Changes in a row with the same `gesture` are undone together. */
  record(before: Work, after: Work, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.gesture) this.past.push(before);
    this.gesture = gesture;
    this.future = [];
    this.forgetOldest(after);
  }

  undo(current: Work): Work | undefined {
    return this.move(current, this.past, this.future);
  }

  redo(current: Work): Work | undefined {
    return this.move(current, this.future, this.past);
  }

  clear(): void {
    this.past = [];
    this.future = [];
    this.gesture = undefined;
  }

  private move(current: Work, from: Work[], to: Work[]): Work | undefined {
    if (from.length > 0) to.push(current);
    this.gesture = undefined;
    return from.pop();
  }

  private forgetOldest(current: Work): void {
    let bytes = 0;
    const firstTooMany = this.past.findLastIndex((step, i) => {
      bytes += ownBytes(step.experiment.data, (this.past[i + 1] ?? current).experiment.data);
      const age = this.past.length - i;
      return age > MOST_STEPS || (age > 1 && bytes > MOST_BYTES);
    });
    this.past.splice(0, firstTooMany + 1);
  }
}
