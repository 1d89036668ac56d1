// Changes to an experiment, as functions from one document to the next.
import type { Experiment, Kind, Model, View } from "../bindings";
import { trainsAlike } from "./compare";
import { withoutSourceRow } from "./source-rows";

export function withView(experiment: Experiment, changes: View): Experiment {
  return { ...experiment, view: { ...experiment.view, ...changes } };
}

/** Points that were changed no longer come from a recipe. */
export function withPoints(experiment: Experiment, points: number[][]): Experiment {
  return { ...experiment, data: { ...experiment.data, points, generate: undefined } };
}

export function withPoint(experiment: Experiment, row: number, point: number[]): Experiment {
  return withView(withPoints(experiment, experiment.data.points!.toSpliced(row, 1, point)), {
    point: row,
    retouched: undefined,
  });
}

export function withoutPoint(experiment: Experiment, row: number): Experiment {
  const removed = experiment.data.points![row] ?? [];
  const points = experiment.data.points!.toSpliced(row, 1);
  // Without points, only the names can say how many features there are.
  const features = removed.slice(1).map((_, i) => `x${i + 1}`);
  const names =
    points.length === 0 && features.length !== 2
      ? { features, ...experiment.data.names }
      : experiment.data.names;
  const sourceRows = experiment.data.sourceRows && withoutSourceRow(experiment.data.sourceRows, row);
  return withView(
    { ...experiment, data: { ...experiment.data, points, names, sourceRows, generate: undefined } },
    { point: undefined, retouched: undefined },
  );
}

/** The same point with another class or number at its end. */
export function withTarget(point: number[], target: number): number[] {
  return point.with(point.length - 1, target);
}

/** Gives the data `count` classes, whichever of them have points. An empty name is no name. */
export function withClasses(experiment: Experiment, count: number): Experiment {
  const { data } = experiment;
  const classes = Array.from({ length: count }, (_, index) => data.names?.classes?.[index] ?? "");
  return { ...experiment, data: { ...data, names: { ...data.names, classes } } };
}

export function withModel(experiment: Experiment, index: number, changes: Partial<Model>): Experiment {
  return {
    ...experiment,
    models: experiment.models.with(index, { ...experiment.models[index]!, ...changes }),
  };
}

export function withNewModel(experiment: Experiment, model: Model): Experiment {
  return withView(
    { ...experiment, models: [...experiment.models, model] },
    { model: experiment.models.length },
  );
}

/** Keeps a copy of a model to compare with, and leaves the original picked. */
export function withPinned(experiment: Experiment, index: number): Experiment {
  return withView(withNewModel(experiment, { ...experiment.models[index]!, pinned: true }), { model: index });
}

export function withoutModel(experiment: Experiment, index: number): Experiment {
  return withView({ ...experiment, models: experiment.models.toSpliced(index, 1) }, { model: undefined });
}

export function handPlaced(kind: Kind, startWeights: number[]): Model {
  return { kind, startWeights, maxIterations: 0, scale: false };
}

/** A stop belongs to one run. A model whose points or settings have changed trains to the end again. */
export function withoutStaleStops(before: Experiment, after: Experiment): Experiment {
  const isStale = (model: Model) =>
    model.stoppedAt !== undefined &&
    (after.data.points !== before.data.points || !before.models.some((old) => trainsAlike(old, model)));
  if (!after.models.some(isStale)) return after;
  return {
    ...after,
    models: after.models.map((model) => (isStale(model) ? { ...model, stoppedAt: undefined } : model)),
  };
}

/** Shows a model that a study found, at the end of its training, under the name of the one it replaces. */
export function withFoundModel(experiment: Experiment, index: number, found: Model): Experiment {
  const { label, pinned, threshold } = experiment.models[index]!;
  const models = experiment.models.with(index, {
    ...found,
    label,
    pinned,
    threshold: found.neighbourhood ? undefined : threshold,
  });
  return withView({ ...experiment, models }, { iteration: undefined, round: undefined });
}
