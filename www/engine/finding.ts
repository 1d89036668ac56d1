// Carries out a job of the core's that has one finding, in slices.
import type { Study } from "../generated/lab.js";
import { SLICE_MS, yieldToBrowser } from "./slices";

/** Undefined if the job stopped being wanted. */
export async function findingOf<Finding>(job: Study, isWanted: () => boolean): Promise<Finding | undefined> {
  while (isWanted() && !job.work(SLICE_MS)) await yieldToBrowser();
  const [finding]: (Finding | undefined)[] = job.findings();
  job.free();
  return finding;
}
