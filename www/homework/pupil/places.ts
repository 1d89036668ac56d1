// Where a pupil's answers are kept while they are worked on: in the browser, on a learning platform, or nowhere.
import { readAll, write } from "../../saved/database";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import { pack, unpack } from "../../share/link";
import { MOST_KEPT, type Platform } from "../../share/platform";
import { type Answer, type Assignment, type HandIn, editionOf } from "../common/assignment";
import { readHandIn } from "../common/formats";
import { rules } from "../common/rules";

export interface Place {
  /** Every pupil's work that may be carried on here, with the one to open first. */
  recall(): Promise<HandIn[]>;
  /** Rejects unless all of it is kept. */
  keep(work: HandIn): Promise<void>;
}

export function blankWork(assignment: Assignment, id: string, name = ""): HandIn {
  const about = { id: assignment.id, title: assignment.title, edition: editionOf(assignment) };
  return { format: "neuron-lab-hand-in", version: 1, id, assignment: about, name, savedAt: 0, answers: {} };
}

/** Each question gets the later of its two answers, so that two tabs or two devices lose nothing. */
export function merged(own: HandIn, other: HandIn | undefined): HandIn {
  const answers = { ...other?.answers };
  for (const [id, answer] of Object.entries(own.answers))
    if (answer.changedAt >= (answers[id]?.changedAt ?? 0)) answers[id] = answer;
  return { ...(other && other.savedAt > own.savedAt ? other : own), answers };
}

export const nowhere: Place = { recall: async () => [], keep: async () => {} };

/** Each answer has a key of its own, and a tab writes only those that it has changed. */
export function inBrowser({ id }: Assignment): Place {
  const tabKey = `answers ${id}`;
  const stored = new WeakSet<Answer>();
  const withAnswers = async (work: HandIn): Promise<HandIn> => {
    const entries = await readAll<[string, Answer]>("answer", id, work.id);
    entries.forEach(([, answer]) => stored.add(answer));
    return { ...work, answers: Object.fromEntries(entries) };
  };
  return {
    async recall() {
      const order = (work: HandIn) =>
        work.id === recallInTab(tabKey) ? Number.MAX_SAFE_INTEGER : work.savedAt;
      const all = await Promise.all((await readAll<HandIn>("pupil", id)).map(withAnswers));
      return all.toSorted((a, b) => order(b) - order(a));
    },
    async keep(work) {
      rememberInTab(tabKey, work.id);
      const changed = Object.entries(work.answers).filter(([, answer]) => !stored.has(answer));
      await write(
        [["pupil", id, work.id], { ...work, answers: {} }],
        ...changed.map((entry): [string[], unknown] => [["answer", id, work.id, entry[0]], entry]),
      );
      changed.forEach(([, answer]) => stored.add(answer));
    },
  };
}

/** As much as fits. The attempts go first, and then the longest answers. */
async function abridged(work: HandIn): Promise<{ kept: string; isWhole: boolean }> {
  const size = ([, answer]: [string, Answer]) => JSON.stringify(answer).length;
  // An abridged answer is dated a moment earlier, so that the browser's whole one is taken where there is one.
  const shorter = Object.entries(work.answers)
    .map(([id, answer]): [string, Answer] => [
      id,
      { ...answer, attempts: [], changedAt: Math.max(answer.changedAt - 1, 0) },
    ])
    .toSorted((a, b) => size(a) - size(b));
  let kept = await pack(work);
  let count = shorter.length + 1;
  while (kept.length > MOST_KEPT && count > 0)
    kept = await pack({ ...work, answers: Object.fromEntries(shorter.slice(0, --count)) });
  return { kept, isWhole: count >= shorter.length };
}

/** The browser keeps a copy too, under the platform's name for the pupil. */
export function onPlatform(assignment: Assignment, platform: Platform): Place {
  const browser = inBrowser(assignment);
  const blank = blankWork(
    assignment,
    `platform-${rules().hash(platform.pupilId || platform.pupilName)}`,
    platform.pupilName,
  );
  let latest: HandIn | undefined;
  return {
    async recall() {
      const local = (await browser.recall().catch(() => [])).find(({ id }) => id === blank.id);
      const remote = platform.kept
        ? await unpack(platform.kept)
            .then(readHandIn)
            .catch(() => undefined)
        : undefined;
      const work = merged(remote ?? blank, local);
      return [{ ...work, id: blank.id, name: blank.name || work.name }];
    },
    async keep(work) {
      latest = work;
      browser.keep(work).catch(() => {});
      const { kept, isWhole } = await abridged(work);
      if (work === latest && !(platform.report({ kept }) && isWhole))
        throw new Error("The platform did not keep it all");
    },
  };
}
