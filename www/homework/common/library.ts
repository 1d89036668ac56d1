// The teacher's own assignments, as this browser keeps them.
import { toJson } from "../../engine/core";
import { readAll, write } from "../../saved/database";
import type { Assignment } from "./assignment";
import { rules } from "./rules";

interface Stored {
  assignment: Assignment;
  savedAt: number;
}

/** Newest first. */
export async function ownAssignments(): Promise<Assignment[]> {
  const stored = await readAll<Stored>("assignment");
  return stored
    .toSorted((a, b) => b.savedAt - a.savedAt)
    .map(({ assignment }) => rules().readAssignment(toJson(assignment), true));
}

export function keepAssignment(assignment: Assignment): Promise<void> {
  return write([["assignment", assignment.id], { assignment, savedAt: Date.now() } satisfies Stored]);
}

export function forgetAssignment({ id }: Assignment): Promise<void> {
  return write([["assignment", id], undefined]);
}
