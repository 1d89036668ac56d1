// Reads assignments and hand-ins, which may have been damaged or written by anyone. The core checks their experiments.
import * as v from "valibot";
import type { Experiment, Language } from "../bindings";
import { Failure } from "../engine/failure";
import { LANGUAGES } from "../i18n/words";
import { CHECKS, type CheckName } from "../questions/checks";
import type { Answer, Assignment, HandIn } from "./assignment";

export const MOST = {
  bytes: 20 * 2 ** 20,
  questions: 100,
  letters: 10_000,
  name: 100,
  attempts: 30,
  points: 100,
};

const whole = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
const index = whole(1e7);
/** An id becomes a key of an object, and so must not be a name that every object has. */
const id = v.pipe(
  v.string(),
  v.regex(/^[\w-]{1,80}$/),
  v.check((own) => !(own in {})),
);

const hasModels = (value: unknown) => Array.isArray((value as Experiment | null)?.models);
const common = {
  id,
  text: v.string(),
  figure: v.optional(index),
  points: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST.points)),
};
const condition = v.object({
  check: v.picklist(Object.keys(CHECKS) as CheckName[]),
  value: v.optional(v.number()),
  hint: v.optional(v.string()),
});

const question = v.variant("type", [
  v.object({
    ...common,
    type: v.literal("number"),
    model: index,
    steps: v.optional(index),
    asks: v.picklist(["weight", "loss", "output"]),
    index,
    at: v.array(v.number()),
    decimals: whole(9),
  }),
  v.object({ ...common, type: v.literal("step"), model: index, steps: index }),
  v.object({ ...common, type: v.literal("goal"), conditions: v.array(condition) }),
  v.object({
    ...common,
    type: v.literal("choice"),
    options: v.array(v.string()),
    right: index,
    explanation: v.string(),
  }),
  v.object({ ...common, type: v.picklist(["text", "read"]) }),
]);

const assignment: v.GenericSchema<unknown, Assignment> = v.object({
  format: v.literal("neuron-lab-assignment"),
  version: v.literal(1),
  id,
  lang: v.picklist(Object.keys(LANGUAGES) as Language[]),
  title: v.string(),
  instructions: v.string(),
  figures: v.array(v.custom<Experiment>((value) => hasModels(value) && Boolean((value as Experiment).data))),
  questions: v.pipe(v.array(question), v.minLength(1), v.maxLength(MOST.questions)),
  ownNumbers: v.boolean(),
  feedback: v.picklist(["immediate", "withheld"]),
});

const value = v.union([text(MOST.letters), v.pipe(v.array(text(100)), v.maxLength(100)), index]);
const time = whole(8.64e15);

const handIn: v.GenericSchema<unknown, HandIn> = v.object({
  format: v.literal("neuron-lab-hand-in"),
  version: v.literal(1),
  id,
  assignment: v.object({ id, title: v.string(), edition: v.string() }),
  name: text(MOST.name),
  savedAt: time,
  answers: v.record(
    id,
    v.object({
      value: v.optional(value),
      attempts: v.pipe(v.array(value), v.maxLength(MOST.attempts)),
      experiment: v.optional(v.custom<NonNullable<Answer["experiment"]>>(hasModels)),
      changedAt: time,
    }),
  ),
});

function read<Result>(
  schema: v.GenericSchema<unknown, Result>,
  json: string,
  code: "notAnAssignment" | "notAHandIn",
): Result {
  let parsed: { format?: unknown; version?: number } | null;
  try {
    parsed = JSON.parse(json) as typeof parsed;
  } catch {
    throw new Failure({ code });
  }
  if (String(parsed?.format).startsWith("neuron-lab") && parsed!.version! > 1)
    throw new Failure({ code: "newerFile" });
  const result = v.safeParse(schema, parsed, { abortEarly: true });
  if (!result.success) throw new Failure({ code });
  return result.output;
}

export function readAssignment(json: string): Assignment {
  return read(assignment, json, "notAnAssignment");
}

export function readHandIn(json: string): HandIn {
  return read(handIn, json, "notAHandIn");
}

export function textOf(file: File): Promise<string> {
  if (file.size > MOST.bytes) throw new Failure({ code: "experimentTooLarge", limit: MOST.bytes });
  return file.text();
}

/** The assignment inside a page that was handed out. Nothing in the page is run. */
export function readAssignmentPage(page: string): Assignment {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  return readAssignment(parsed.querySelector("neuron-lab-assignment > script")?.textContent ?? "");
}
