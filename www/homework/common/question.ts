// The kinds of question, which the course and assignments share. src/assignment/format.rs describes them.
import type { AssignmentQuestion } from "../../bindings";

export type { Condition } from "../../bindings";
export type Question = AssignmentQuestion;
export type NumberQuestion = Extract<Question, { type: "number" }>;
export type StepQuestion = Extract<Question, { type: "step" }>;
export type GoalQuestion = Extract<Question, { type: "goal" }>;
export type ChoiceQuestion = Extract<Question, { type: "choice" }>;
