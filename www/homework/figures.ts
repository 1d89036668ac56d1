// A question's figure: as the teacher gave it, with a pupil's own numbers, and as the pupil left it.
import type { Control, Experiment } from "../bindings";
import type { Question } from "../questions/question";
import { isEqual } from "../store/compare";
import { withPoints } from "../store/edits";
import { PANELS } from "../store/handout";
import { type Answer, type Assignment, hashOf, plainName } from "./assignment";

/** A goal keeps the teacher's points, since moving them could put it out of reach. */
export function usesOwnNumbers({ ownNumbers }: Assignment, { type }: Question): boolean {
  return ownNumbers && (type === "number" || type === "step");
}

/** Park and Miller's generator, as −1, 0 or 1. */
function nudges(seed: number): () => number {
  let state = (seed % 2_147_483_646) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((3 * state) / 2_147_483_647) - 1;
  };
}

/** The power of ten that is between a fiftieth and a fifth of a column's range, so that numbers stay short. */
function stepFor(values: number[], isInTable: boolean): number {
  if (isInTable && values.every((value) => value === 0 || value === 1)) return 0;
  const range =
    values.reduce((a, b) => Math.max(a, b), -Infinity) - values.reduce((a, b) => Math.min(a, b), Infinity);
  const [, power] = (range / 5).toExponential(6).split("e");
  return range > 0 ? Number(`1e${power}`) : 0;
}

/** Moves each feature of each point one step up, one down, or not at all. Pictures stay as they are. */
export function withOwnNumbers(figure: Experiment, assignmentId: string, name: string): Experiment {
  const { points = [], image } = figure.data;
  if (image || points.length === 0) return figure;
  const features = points[0]!.slice(0, -1);
  const steps = features.map((_, column) =>
    stepFor(
      points.map((point) => point[column]!),
      features.length > 2,
    ),
  );
  const nudge = nudges(hashOf(`${assignmentId} ${plainName(name)}`));
  const moved = (value: number, column: number) => {
    const step = steps[column];
    // Counting in steps keeps 0.1 + 0.2 from getting stray digits.
    return step ? Number((Number((value / step + nudge()).toFixed(9)) * step).toPrecision(14)) : value;
  };
  return withPoints(
    figure,
    points.map((point) => point.map(moved)),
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

/** The pupil's experiment. Whatever the teacher has locked is the teacher's, whatever the pupil's file says. */
export function restored(own: Answer["experiment"], given: Experiment): Experiment {
  if (!own) return given;
  const { locked, hidden, panels } = given.view ?? {};
  const added = isFixed(given, "models") ? [] : own.models.slice(given.models.length);
  const free = isFixed(given, "models") ? own.models.slice(0, given.models.length) : own.models;
  return {
    ...own,
    title: given.title,
    data: isFixed(given, "points") ? given.data : (own.data ?? given.data),
    models: isFixed(given, "settings") ? [...given.models, ...added] : free,
    view: { ...own.view, locked, hidden, panels },
  };
}
