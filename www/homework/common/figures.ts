// A question's figure: as the pupil left it.
import type { Experiment } from "../../bindings";
import { toJson } from "../../engine/core";
import { isEqual } from "../../widget/state/compare";
import type { Answer } from "./assignment";
import { rules } from "./rules";

/** What an answer keeps of a figure. Undefined if the pupil has changed nothing that could count. */
export function kept(own: Experiment, given: Experiment): Answer["experiment"] {
  const counts = ({ models, evaluation, view }: Experiment) => [
    models,
    evaluation,
    view?.probe,
    view?.retouched,
  ];
  const hasSameData = isEqual(own.data, given.data);
  if (hasSameData && isEqual(counts(own), counts(given))) return undefined;
  return { ...own, data: hasSameData ? undefined : own.data, view: { ...own.view, panels: undefined } };
}

/** The pupil's experiment, within the teacher's locks. */
export function restored(own: Answer["experiment"], given: Experiment): Experiment {
  return own ? rules().restored(toJson(own), toJson(given)) : given;
}
