import type { Problem, TableProblem } from "../bindings";

export type Cause =
  | Problem
  | TableProblem
  | { code: "wasmBlocked" | "brokenLink" | "newerLink" | "notAnExperiment" | "notAnIteration" }
  | { code: "network" | "gone" | "oldBrowser" }
  | { code: "tooSlow" }
  | { code: "download" | "crash"; detail: string }
  | { code: "experimentTooLarge"; limit: number };

/** An error that can be told in the reader's language. */
export class Failure extends Error {
  constructor(
    readonly reason: Cause,
    message: string = reason.code,
  ) {
    super(message);
  }
}

/** WebAssembly throws its problems as plain objects. Anything else is a fault of ours. */
export function causeOf(thrown: unknown): Cause {
  if (thrown instanceof Failure) return thrown.reason;
  if (!(thrown instanceof Error) && typeof thrown === "object" && thrown && "code" in thrown)
    return thrown as Cause;
  return { code: "crash", detail: String(thrown) };
}

/** Reports a failure of `loading` as one of the network. */
export function fetched<Result>(loading: Promise<Result>): Promise<Result> {
  return loading.catch((thrown: unknown) => {
    throw thrown instanceof Failure ? thrown : new Failure({ code: "network" });
  });
}

/** Whether doing the same again may well succeed. */
export function isPassing({ code }: Cause): boolean {
  return ["network", "gone", "download"].includes(code);
}

/** After this, the instance's memory cannot be trusted. */
export function isTrap(thrown: unknown): thrown is Error {
  return typeof WebAssembly !== "undefined" && thrown instanceof WebAssembly.RuntimeError;
}
