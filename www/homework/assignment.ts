// What a teacher hands out, and what a pupil hands in. Both are stored formats: see docs/assignments.md.
import type * as Core from "../bindings";
import type { Assignment, Experiment, Language } from "../bindings";
import type { Question } from "../questions/question";

export type { Assignment, Typed as Value } from "../bindings";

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

/** The name without differences in case, spacing or commas, so that two ways of typing it are equal. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s,]+/g, " ")
    .trim();
}

/** 32-bit FNV-1a. Editions and the keys of marks depend on it, so it is part of the format. */
export function hashOf(text: string): number {
  return new TextEncoder()
    .encode(text)
    .reduce((hash, byte) => Math.imul(hash ^ byte, 16_777_619) >>> 0, 2_166_136_261);
}

/** Changes with anything that can change a right answer, but not with the wording. */
export function editionOf({ figures, questions, ownNumbers }: Assignment): string {
  const sorted = (_: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const tasks = questions.map((question) => ({ ...question, text: "", explanation: "", points: 0 }));
  return hashOf(
    JSON.stringify([figures.map(({ data, models }) => [data, models]), tasks, ownNumbers], sorted),
  ).toString(36);
}
