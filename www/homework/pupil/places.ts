// Where a pupil's answers are kept while they are worked on: in the browser, or nowhere.
import { toJson } from "../../engine/core";
import { readAll, write } from "../../saved/database";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import type { Answer, Assignment, HandIn } from "../common/assignment";
import { rules } from "../common/rules";

export interface Place {
  /** Every pupil's work that may be carried on here, with the one to open first. */
  recall(): Promise<HandIn[]>;
  /** Rejects unless all of it is kept. */
  keep(work: HandIn, isUrgent?: boolean): Promise<void>;
  /** For a sheet that has become part of another. */
  forget?(work: HandIn): Promise<void>;
}

export const nowhere: Place = { recall: async () => [], keep: async () => {} };

/** Each answer has a key of its own, and a tab writes only those that it has changed. */
export function inBrowser({ id }: Assignment): Place {
  const tabKey = `answers ${id}`;
  const stored = new Set<string>();
  const stampOf = (work: HandIn, [question, { changedAt }]: [string, Answer]) =>
    `${work.id} ${question} ${changedAt}`;
  const withAnswers = async (head: HandIn): Promise<HandIn> => {
    const entries = await readAll<[string, Answer]>("answer", id, head.id);
    const work = rules().readHandIn(toJson({ ...head, answers: Object.fromEntries(entries) }));
    // Answers that had to be migrated are not stored as they are now.
    if (work.version === head.version) entries.forEach((entry) => stored.add(stampOf(head, entry)));
    return work;
  };
  return {
    async recall() {
      const order = (work: HandIn) =>
        work.id === recallInTab(tabKey) ? Number.MAX_SAFE_INTEGER : work.savedAt;
      const all = await Promise.allSettled((await readAll<HandIn>("pupil", id)).map(withAnswers));
      return all.flatMap((own) => ("value" in own ? own.value : [])).toSorted((a, b) => order(b) - order(a));
    },
    async keep(work) {
      rememberInTab(tabKey, work.id);
      const changed = Object.entries(work.answers).filter((entry) => !stored.has(stampOf(work, entry)));
      await write(
        [["pupil", id, work.id], { ...work, answers: {} }],
        ...changed.map((entry): [string[], unknown] => [["answer", id, work.id, entry[0]], entry]),
      );
      changed.forEach((entry) => stored.add(stampOf(work, entry)));
    },
    forget: (work) =>
      write(
        [["pupil", id, work.id], undefined],
        ...Object.keys(work.answers).map((own): [string[], undefined] => [
          ["answer", id, work.id, own],
          undefined,
        ]),
      ),
  };
}
