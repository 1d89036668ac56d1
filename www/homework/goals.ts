// The conditions that a teacher can choose from, and what each says.
import type { Check, Experiment } from "../bindings";
import type { Condition } from "../questions/question";
import type { Sentences } from "./i18n";

/** Each with the value that it starts with, if it takes one. */
export const GOAL_MENU = {
  allRight: undefined,
  someWrong: undefined,
  wrongAtMost: 1,
  lossBelow: 1,
  converges: undefined,
  diverges: undefined,
  iterationsBelow: 100,
  neuronsAtMost: 4,
  certifiedShare: 0.8,
  usesFolds: undefined,
  testAccuracy: 0.9,
  testErrorBelow: 1,
  separable: undefined,
  inseparable: undefined,
  samePoints: undefined,
  keepsPoints: undefined,
  addsPoints: 1,
  sameKind: undefined,
  sameSettings: undefined,
  onlyRate: undefined,
  onlyStart: undefined,
  byHand: undefined,
} satisfies Partial<Record<Check, number | undefined>>;

export type MenuCheck = keyof typeof GOAL_MENU;

const FOR_CLASSES: Check[] = [
  "allRight",
  "someWrong",
  "wrongAtMost",
  "certifiedShare",
  "testAccuracy",
  "separable",
  "inseparable",
];

export function fitsTask(check: Check, figure: Experiment | undefined): boolean {
  return figure?.data.task === "number" ? !FOR_CLASSES.includes(check) : check !== "testErrorBelow";
}

export function isOnMenu(check: Check): check is MenuCheck {
  return check in GOAL_MENU;
}

/** Undefined for a condition that only lessons use. Their own sentences say what those ask. */
export function conditionText(words: Sentences, { check, value }: Condition): string | undefined {
  return isOnMenu(check) ? words.say(`goal.${check}`, { value }) : undefined;
}

export function hintFor(words: Sentences, condition: Condition): string {
  return condition.hint ?? words.say("goal.unmet", { condition: conditionText(words, condition) });
}
