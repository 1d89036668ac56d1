// The files that a class has handed in for one assignment: which are marked, and which need a remark.
import type { Remark } from "../../bindings";
import { rules } from "../common/rules";
import { type Assignment, type HandIn, editionOf, plainName } from "../common/assignment";
import type { Sentences } from "../i18n";

export interface Paper {
  file: string;
  work: HandIn;
}

export type { Remark };

/** The same pupil's work, perhaps handed in again. */
export function pupilKey({ id, name }: HandIn): string {
  return `${id} ${plainName(name)}`;
}

/** Those to be marked come in the order of their names. */
export function sortOut(
  words: Sentences,
  assignment: Assignment,
  all: Paper[],
): { papers: Paper[]; remarks: Remark[] } {
  const head = ({
    file,
    work: {
      id,
      name,
      savedAt,
      assignment: { edition },
    },
  }: Paper) => ({ file, id, pupil: plainName(name), savedAt, edition });
  const { marked, remarks } = rules().sortOut(words, editionOf(assignment), all.map(head));
  const { compare } = new Intl.Collator(words.language, { numeric: true });
  return {
    papers: marked.map((index) => all[index]!).toSorted((a, b) => compare(a.work.name, b.work.name)),
    remarks,
  };
}
