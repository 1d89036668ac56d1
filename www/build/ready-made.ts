// The assignments that come with the course, from lessons/ready-made.json. Its texts are keys in each site.json.
import type { Language } from "../bindings";
import { type Assignment, newAssignment } from "../homework/common/assignment";
import type { Question } from "../homework/common/assignment";
import all from "../lessons/ready-made.json" with { type: "json" };
import { FIGURES, expanded } from "./figures";
import { type SiteStrings, known } from "./lesson";

export function readyMade(language: Language, site: SiteStrings): Assignment[] {
  const say = (key: string) => key && site[known(site, key)];
  const worded = (question: Question): Question => ({
    ...question,
    text: say(question.text),
    ...(question.type === "choice" && {
      options: question.options.map(({ id, text }) => ({ id, text: say(text) })),
    }),
  });
  return Object.entries(all).map(([name, { figures, questions }]) => ({
    ...newAssignment(`ready-${name}-${language}`, language),
    title: say(`task.${name}`),
    instructions: say(`task.${name}.about`),
    figures: figures.map((own) =>
      expanded(typeof own === "string" ? FIGURES[known(FIGURES, own)] : own, language),
    ),
    questions: (questions as Question[]).map(worded),
    ownNumbers: true,
  }));
}
