// The files that a class has handed in for one assignment: which are marked, and which need a remark.
import { type Assignment, type HandIn, editionOf, plainName } from "../assignment";
import type { Sentences } from "../i18n";

export interface Paper {
  file: string;
  work: HandIn;
}

export interface Remark {
  file: string;
  text: string;
}

/** The same pupil's work, perhaps handed in again. */
export function pupilKey({ id, name }: HandIn): string {
  return `${id} ${plainName(name)}`;
}

/** Of one pupil's files the latest is marked. Anything doubtful is marked too, and remarked on. */
export function sortOut(
  words: Sentences,
  assignment: Assignment,
  all: Paper[],
): { papers: Paper[]; remarks: Remark[] } {
  const { say } = words;
  const edition = editionOf(assignment);
  const remarks: Remark[] = [];
  const byPupil = new Map<string, Paper>();
  const byName = new Map<string, Paper>();
  const byId = new Map<string, Paper>();
  for (const paper of all.toSorted(
    (a, b) => b.work.savedAt - a.work.savedAt || a.file.length - b.file.length,
  )) {
    const { file, work } = paper;
    const remark = (text: string) => remarks.push({ file, text });
    const marked = byPupil.get(pupilKey(work));
    if (marked) {
      remark(
        say(marked.work.savedAt === work.savedAt ? "file.duplicate" : "file.older", { file: marked.file }),
      );
      continue;
    }
    const namesake = byName.get(plainName(work.name));
    const twin = byId.get(work.id);
    if (namesake) remark(say("file.sameName", { file: namesake.file }));
    if (twin) remark(say("file.copied", { file: twin.file }));
    if (work.assignment.edition !== edition) remark(say("file.otherEdition"));
    byPupil.set(pupilKey(work), paper);
    byName.set(plainName(work.name), paper);
    byId.set(work.id, paper);
  }
  const { compare } = new Intl.Collator(words.language, { numeric: true });
  return { papers: [...byPupil.values()].toSorted((a, b) => compare(a.work.name, b.work.name)), remarks };
}
