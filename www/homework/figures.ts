// A question's figure: as the teacher gave it, with a pupil's own numbers, and as the pupil left it.
import type { Control, Experiment } from "../bindings";
import { fromJson, toJson } from "../engine/core";
import { flatten } from "../engine/rows";
import type { Question } from "../questions/question";
import { isEqual } from "../store/compare";
import { withPoints } from "../store/edits";
import { PANELS } from "../store/handout";
import { type Answer, type Assignment, plainName } from "./assignment";
import { rules } from "./rules";

/** A goal keeps the teacher's points, since moving them could put it out of reach. */
export function usesOwnNumbers({ ownNumbers }: Assignment, { type }: Question): boolean {
  return ownNumbers && (type === "number" || type === "step");
}

/** Pictures stay as they are. */
export function withOwnNumbers(figure: Experiment, assignmentId: string, name: string): Experiment {
  const { points = [], image } = figure.data;
  if (image || points.length === 0) return figure;
  return withPoints(
    figure,
    rules().ownNumbers(flatten(points)[0], points[0]!.length, assignmentId, plainName(name)),
  );
}

/** Whether the teacher has locked or hidden a control. */
function isFixed({ view }: Experiment, control: Control): boolean {
  return [view?.locked, view?.hidden].flat().includes(control);
}

/** A figure whose slider is held at the very step that is asked about would show the answer, so it shows only its points. */
export function withoutAnswer(figure: Experiment, question: Question): Experiment {
  const iteration = figure.view?.iteration;
  const showsIt = question.type === "number" && question.asks !== "output" && question.steps === iteration;
  return isFixed(figure, "transport") && showsIt ? { ...figure, models: [] } : figure;
}

/** Through Share, a pupil could take the locks out. */
export function forPupil(figure: Experiment): Experiment {
  const panels = (figure.view?.panels ?? PANELS).filter((panel) => panel !== "share");
  return { ...figure, view: { ...figure.view, panels } };
}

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
  return own ? fromJson(rules().restored(toJson(own), toJson(given))) : given;
}
