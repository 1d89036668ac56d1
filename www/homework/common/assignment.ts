// What a teacher hands out, and what a pupil hands in. Both are stored formats: see docs/assignments.md.
import type * as Core from "../../bindings";
import type { Assignment, Experiment, Language } from "../../bindings";
import type { Question } from "./question";
import { toJson } from "../../engine/core";
import { rules } from "./rules";

export type { Assignment, Typed as Value } from "../../bindings";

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
    version: 1,
    id,
    lang,
    title: "",
    instructions: "",
    figures: [],
    questions: [],
    ownNumbers: false,
    feedback: "immediate",
  };
}

/** The questions that ask something, in the order that they are numbered. */
export function asked({ questions }: Assignment): Question[] {
  return questions.filter(({ type }) => type !== "read");
}

/** Counted from 1. A page that is only to be read has no number, and gets 0. */
export function numberOf(assignment: Assignment, question: Question): number {
  return asked(assignment).indexOf(question) + 1;
}

export function isBlank(question: Question, answer: Answer | undefined): boolean {
  if (question.type === "goal") return !answer?.experiment;
  return [answer?.value ?? []].flat().every((part) => String(part).trim() === "");
}

export function editionOf(assignment: Assignment): string {
  return rules().edition(toJson(assignment));
}

export function plainName(name: string): string {
  return rules().plainName(name);
}
