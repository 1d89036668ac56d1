// What becomes of the models and the view when the data is replaced.
import type { Data, Experiment, Kind, Model, Outline, View } from "../bindings";
import { isEqual, trainsAlike } from "./compare";

/** A figure's author tunes these to its data. On other data they would often make training diverge. */
const TUNED = ["learningRate", "startWeights", "scale", "tolerance", "maxIterations"] as const;
/** With more features, the few neurons that suit a figure in the plane are too few. */
const MANY_FEATURES = 10;
const TUNED_SIZES = ["epsilon", "semiAxes", "negativeSemiAxes"] as const;

/** The ready-made patterns and the lessons' points all lie in one plane, without units. */
function isSamePlane(a: Data, b: Data): boolean {
  return [a, b].every(({ names, points, task }) => !names && !task && (points?.[0]?.length ?? 3) === 3);
}

function isSameTable(a: Data, b: Data): boolean {
  return a.task === b.task && (a.names?.features?.some((name) => b.names?.features?.includes(name)) ?? false);
}

/** Takes from `settings` those of `keys` that still have the author's values, and notes their names. */
function withoutAuthors<Settings extends object>(
  settings: Settings,
  authors: (Settings | undefined)[],
  keys: readonly (keyof Settings & string)[],
  reset: Set<string>,
): Settings {
  const kept = { ...settings };
  for (const key of keys) {
    // A tolerance of 0 and the largest ε mean the same on any data.
    const suitsAnyData = [undefined, true, "max", ...(key === "tolerance" ? [0] : [])].includes(
      kept[key] as never,
    );
    if (suitsAnyData || !authors.some((author) => isEqual(author?.[key], kept[key]))) continue;
    delete kept[key];
    reset.add(key);
  }
  return kept;
}

/** So many models of one kind have given way to its counterpart. */
export interface Swap {
  from: Kind;
  to: Kind;
  count: number;
}

/** What `withData` needs to know beside the two experiments. */
export interface Circumstances {
  original: Experiment;
  /** Of the experiment as it is now. */
  outline: Outline;
  /** Whether the new data is known to be another reading of the same table. */
  isRevision: boolean;
  /** The features to plot, if not the first two. */
  axes?: View["axes"];
  /** The model that takes its place on the new data. One that stood there before comes back. */
  counterpart(model: Model): Model;
}

/**
 * What the user has typed or pinned stays. What came with the original goes back to its default, unless
 * the new data is from the same table, and `reset` names it. `swapped` lists the kinds that had to go.
 */
export function withData(
  experiment: Experiment,
  data: Data,
  { original, outline, isRevision, axes, counterpart }: Circumstances,
): { experiment: Experiment; reset: string[]; swapped: Swap[] } {
  const reset = new Set<string>();
  const swapped = new Map<Kind, Swap>();
  const samePlane = isSamePlane(experiment.data, data);
  const sameTable = isRevision || isSameTable(experiment.data, data);
  const sameClasses = (["target", "positive"] as const).every(
    (key) => experiment.data.names?.[key] === data.names?.[key],
  );
  const isHandPlaced = (index: number) => outline.models[index]!.handPlaced;
  const sizes = original.models.map((model) => model.neighbourhood);
  const carriedOver = (model: Model, index: number): Model => {
    const other = counterpart(model);
    const { kind } = other;
    if (kind !== model.kind) {
      swapped.set(model.kind, {
        from: model.kind,
        to: kind,
        count: (swapped.get(model.kind)?.count ?? 0) + 1,
      });
      // One that comes back gives up what was made for its old data, like any other.
      return isEqual(other, { kind }) ? other : carriedOver(other, index);
    }
    if (isHandPlaced(index) && !samePlane) {
      reset.add("startWeights");
      return { kind: model.kind, loss: model.loss };
    }
    // A threshold was a bargain between two kinds of mistake, and means nothing for other classes.
    if (model.threshold !== undefined && !(sameTable && sameClasses)) {
      reset.add("threshold");
      return carriedOver({ ...model, threshold: undefined }, index);
    }
    if (model.pinned || isHandPlaced(index) || sameTable) return model;
    const isWide = (data.points?.[0]?.length ?? 0) > MANY_FEATURES + 1;
    const carried = withoutAuthors(model, original.models, isWide ? [...TUNED, "hidden"] : TUNED, reset);
    if (model.neighbourhood && !samePlane)
      carried.neighbourhood = withoutAuthors(model.neighbourhood, sizes, TUNED_SIZES, reset);
    return carried;
  };
  // A line placed by hand means nothing among other features. If it is all there is, it becomes a neuron.
  const trained = experiment.models.filter((_, index) => samePlane || !isHandPlaced(index));
  if (trained.length > 0 && trained.length < experiment.models.length) reset.add("hand");
  // Two neurons may have the same counterpart.
  const models = (trained.length > 0 ? trained : experiment.models)
    .map((model) => carriedOver(model, experiment.models.indexOf(model)))
    .filter(
      (model, index, all) =>
        swapped.size === 0 ||
        model.pinned ||
        all.findIndex((other) => !other.pinned && trainsAlike(other, model)) === index,
    );

  const { layers, panel, turn, panels, hidden, locked, lang, model, colours } = experiment.view ?? {};
  const view: View = {
    layers: data.task === experiment.data.task ? layers : undefined,
    colours: sameTable && sameClasses ? colours : undefined,
    axes,
    panel,
    turn,
    panels,
    hidden,
    locked,
    lang,
  };
  if (models.length === experiment.models.length) view.model = model;
  const evaluation = { ...experiment.evaluation };
  if (evaluation.method === "test") delete evaluation.method;
  return {
    experiment: { ...experiment, data, models, evaluation: experiment.evaluation && evaluation, view },
    reset: [...reset],
    swapped: [...swapped.values()],
  };
}
