// What a teacher hands out, and what a pupil hands in. Both are stored formats: see docs/assignments.md.
import type * as Core from "../../bindings";
import type { Assignment, Experiment, Language } from "../../bindings";

export type { Assignment, Condition, Typed as Value } from "../../bindings";
export type Question = Core.AssignmentQuestion;
export type GoalQuestion = Extract<Question, { type: "goal" }>;
export type ChoiceQuestion = Extract<Question, { type: "choice" }>;

export interface Answer extends Omit<Core.Answer, "experiment"> {
  /** Without `data`, that is still the teacher's. */
  experiment?: Omit<Experiment, "data"> & Partial<Pick<Experiment, "data">>;
}

export interface HandIn extends Omit<Core.HandIn, "answers"> {
  answers: Record<string, Answer>;
}

export function newAssignment(id: string, lang: Language): Assignment {
  return {
    format: "neuron-lab-assignment",
    version: 2,
    id,
    revision: 0,
    lang,
    title: "",
    instructions: "",
    figures: [],
    questions: [],
    ownNumbers: false,
    feedback: "immediate",
  };
}

export function blankWork({ id, title, revision }: Assignment, sheet: string, name = ""): HandIn {
  const assignment = { id, title, revision };
  return { format: "neuron-lab-hand-in", version: 2, id: sheet, assignment, name, savedAt: 0, answers: {} };
}

/** The questions that ask something, in the order that they are numbered. */
export function asked({ questions }: Assignment): Question[] {
  return questions.filter(({ type }) => type !== "read");
}

/** Counted from 1. A page that is only to be read has no number, and gets 0. */
export function numberOf(assignment: Assignment, question: Question): number {
  return asked(assignment).indexOf(question) + 1;
}
