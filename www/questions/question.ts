// The kinds of question, which the course and assignments share. All texts are Markdown with $formulas$.
import type { CheckName } from "./checks";

interface Common {
  /** Stays the same when the assignment is edited. */
  id: string;
  text: string;
  /** Which of the assignment's figures it is about, counted from 0. */
  figure?: number;
  points: number;
}

/** About one model of the teacher's figure, after so many steps. Without `steps`, at the end of training. */
export interface NumberQuestion extends Common {
  type: "number";
  model: number;
  steps?: number;
  asks: "weight" | "loss" | "output";
  /** Which weight, as the state lists them, or with many classes whose output. */
  index: number;
  /** The features of the point whose output is asked for. */
  at: number[];
  decimals: number;
}

/** All the weights after one more step. */
export interface StepQuestion extends Common {
  type: "step";
  model: number;
  /** How many have been taken before it. */
  steps: number;
}

export interface Condition {
  check: CheckName;
  value?: number;
  /** What to say while it does not hold. */
  hint?: string;
}

/** Some model of the pupil's own experiment must meet every condition at the end of training. */
export interface GoalQuestion extends Common {
  type: "goal";
  conditions: Condition[];
}

export interface ChoiceQuestion extends Common {
  type: "choice";
  options: string[];
  right: number;
  /** Shown once an option has been tried. */
  explanation: string;
}

/** `text` is answered in words and marked by the teacher. `read` asks nothing. */
export interface OpenQuestion extends Common {
  type: "text" | "read";
}

export type Question = NumberQuestion | StepQuestion | GoalQuestion | ChoiceQuestion | OpenQuestion;

export function isRightChoice({ right }: Pick<ChoiceQuestion, "right">, choice: unknown): boolean {
  return choice === right;
}
