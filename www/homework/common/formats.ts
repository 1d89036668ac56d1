// Reads assignments and hand-ins, which may have been damaged or written by anyone. The core checks them.
import { fromJson, toJson } from "../../engine/core";
import { Failure } from "../../i18n/failure";
import type { Assignment, HandIn } from "./assignment";
import { rules } from "./rules";

const MOST_BYTES = 20 * 2 ** 20;

function parsed<Result>(json: string, code: "notAnAssignment" | "notAHandIn"): Result {
  try {
    return fromJson(json);
  } catch {
    throw new Failure({ code });
  }
}

export function readAssignment(json: string): Assignment {
  const assignment = parsed<Assignment>(json, "notAnAssignment");
  rules().checkAssignment(toJson(assignment ?? null));
  return assignment;
}

export function readHandIn(json: string): HandIn {
  const handIn = parsed<HandIn>(json, "notAHandIn");
  rules().checkHandIn(toJson(handIn ?? null));
  return handIn;
}

export function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Failure({ code: "experimentTooLarge", limit: MOST_BYTES });
  return file.text();
}

/** The assignment inside a page that was handed out. Nothing in the page is run. */
export function readAssignmentPage(page: string): Assignment {
  const inert = new DOMParser().parseFromString(page, "text/html");
  return readAssignment(inert.querySelector("neuron-lab-assignment > script")?.textContent ?? "");
}
