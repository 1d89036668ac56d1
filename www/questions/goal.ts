// Judges a goal on a pupil's experiment.
import type { Experiment } from "../bindings";
import { isEqual } from "../store/compare";
import { type Attempt, CHECKS, type Work } from "./checks";
import type { Condition } from "./question";

async function firstUnmet(conditions: Condition[], attempt: Attempt): Promise<number> {
  for (const [index, { check, value = 0 }] of conditions.entries())
    if (!(await CHECKS[check](attempt, value))) return index;
  return conditions.length;
}

/**
 * Solved if any model meets every condition. Otherwise it gives the unmet condition of the model that comes nearest.
 * Models that are still as the figure gave them come last, since the pupil is not working on those.
 */
export async function judge(
  conditions: Condition[],
  original: Experiment,
  work: Work,
): Promise<"solved" | Condition | undefined> {
  let nearest: { score: number; unmet?: Condition } = { score: -1 };
  for (const [index, model] of work.experiment.models.entries()) {
    const result = work.finalState.models[index]!;
    const met = await firstUnmet(conditions, {
      work,
      index,
      model,
      result,
      original,
      points: work.experiment.data.points!,
    });
    if (met === conditions.length) return "solved";
    const touched =
      !model.pinned && !original.models.some((given) => isEqual({ ...given, label: model.label }, model));
    const score = met + (touched ? conditions.length : 0);
    if (score > nearest.score) nearest = { score, unmet: conditions[met] };
  }
  return nearest.unmet;
}
