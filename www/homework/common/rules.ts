// The core that reads for this page's assignments. It is started before any of them is shown.
import { type Core, startCore, toJson } from "../../engine/core";
import type { Exam } from "../../generated/lab.js";
import type { Sentences } from "../i18n";
import type { Assignment, HandIn } from "./assignment";

let core: Core | undefined;

export async function loadRules(): Promise<void> {
  core ??= await startCore();
}

export function rules(): Core {
  return core!;
}

/** For what can be asked about sheets at once, without the figures. */
export function rulesOf(
  assignment: Assignment,
  words: Sentences,
): Pick<Exam, "pages" | "joined" | "sortOut" | "tally"> {
  return new core!.Exam(toJson({ ...assignment, figures: [] }), words);
}

/** As JSON that only says of each experiment that it is there, since one may hold a large table. */
export function inOutline(work: HandIn): string {
  const answers = Object.entries(work.answers).map(([id, own]) => [
    id,
    { ...own, experiment: own.experiment && { models: [] } },
  ]);
  return toJson({ ...work, answers: Object.fromEntries(answers) });
}
