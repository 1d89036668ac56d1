// The assignments that come with the course: its lessons, and lessons/ready-made.json, whose texts are keys in site.json.
import type { Language } from "../bindings";
import { type Assignment, type Question, newAssignment } from "../homework/common/assignment";
import all from "../lessons/ready-made.json" with { type: "json" };
import { FIGURES, core, expanded } from "./figures";
import { type Block, type SiteStrings, known } from "./lesson";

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

export function assignmentOf(name: string, blocks: Block[], language: Language): Assignment {
  const lesson = core.assignedLesson(JSON.stringify(blocks));
  const figures = lesson.figures.map((figure) => expanded(FIGURES[known(FIGURES, figure)], language));
  return { ...newAssignment(`lesson-${name}-${language}`, language), ...lesson, figures };
}
