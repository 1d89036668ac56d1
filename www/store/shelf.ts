// Settings that do not fit a model for the moment. They are set aside, and come back when they fit again.
import type { Data, Experiment, Model } from "../bindings";
import { causeOf } from "../engine/failure";
import { isEqual } from "./compare";

/** Settings by their path in a model, such as "startWeights" or "neighbourhood.semiAxes". */
type Settings = Record<string, unknown>;

export interface Aside {
  misfits: Settings;
  /** What a control has replaced, and brings back itself. */
  replaced: {
    otherTasks?: Model[];
    otherFamily?: Model;
    neighbourhood?: Model["neighbourhood"];
    beforeSchoolbook?: Model;
  };
}

const NOTHING_ASIDE: Aside = { misfits: {}, replaced: {} };

function read(model: Model | undefined, path: string): unknown {
  return path.split(".").reduce<unknown>((inner, key) => (inner as Settings | undefined)?.[key], model);
}

function written(model: Model, path: string, value: unknown): Model {
  const [key = "", inner] = path.split(".");
  return { ...model, [key]: inner ? { ...(read(model, key) as Settings), [inner]: value } : value };
}

/** The least data with the same task, features and classes, which is all that decides whether a setting fits. */
function shapeOf({ task, points = [], test = [], names, image }: Data): Data {
  const countsClasses = task === "classes" && !names?.classes;
  const target = countsClasses
    ? points.concat(test).reduce((highest, point) => Math.max(highest, point.at(-1)!), 1)
    : 1;
  const row = points[0] && [...points[0].slice(1).map(() => 1), target];
  const blank = (list?: string[]) => list?.map(() => "");
  return {
    task,
    image,
    points: row ? [row] : [],
    names: { features: row ? undefined : blank(names?.features), classes: blank(names?.classes) },
  };
}

export class Shelf {
  /** Models are never changed in place, so Undo also brings back what was aside at the time. */
  private readonly asides = new WeakMap<Model, Aside>();
  /** Models that a control has put together from earlier settings, which may have been for other data. */
  private readonly recalled = new WeakSet<Model>();

  /** `check` throws the core's refusal of an experiment, so that no rule is repeated here. */
  constructor(private readonly check: (experiment: Experiment) => unknown) {}

  recall(model: Model): Aside["replaced"] {
    return this.asideOf(model).replaced;
  }

  /** Returns `next`, which takes over from `model` and also remembers `replaced`. */
  remember(model: Model, next: Model, replaced: Aside["replaced"]): Model {
    const aside = this.asideOf(model);
    this.asides.set(next, { ...aside, replaced: { ...aside.replaced, ...replaced } });
    this.recalled.add(next);
    return next;
  }

  /** What is aside for each model, to be saved with it. */
  contents(models: Model[]): Aside[] {
    return models.map((model) => this.asideOf(model));
  }

  /** Gives each model these contents, or none. */
  stock(models: Model[], contents: Aside[] = []): void {
    models.forEach((model, index) => this.asides.set(model, contents[index] ?? NOTHING_ASIDE));
  }

  /** Makes each model of `after` fit. `setAside` names the settings that had to go. */
  fit(before: Experiment, after: Experiment): { experiment: Experiment; setAside: string[] } {
    const setAside: string[] = [];
    const data = shapeOf(after.data);
    const sameShape = isEqual(shapeOf(before.data), data);
    const models = after.models.map((model, index) => {
      if (sameShape && before.models.includes(model)) return model;
      const earlier = after.models.length === before.models.length ? before.models[index] : undefined;
      const aside = this.asides.get(model) ?? this.asideOf(earlier);
      const misfits = { ...aside.misfits };
      const mayBeTyped = sameShape && !this.recalled.has(model);
      const misfitOf = (trial: Model) => this.misfitOf({ version: 2, data, models: [trial] });

      // First, take out what no longer fits. What the user has just set is refused in the ordinary way.
      for (let path = misfitOf(model); path; path = misfitOf(model)) {
        if (mayBeTyped && !isEqual(read(model, path), read(earlier, path))) break;
        misfits[path] = read(model, path);
        model = written(model, path, undefined);
        setAside.push(path.split(".").at(-1)!);
      }
      // Then put back what fits again, unless the user has set something else in its place.
      for (const [path, value] of Object.entries(misfits)) {
        const isReplaced = read(model, path) !== undefined;
        const hasHome = !path.includes(".") || model.neighbourhood !== undefined;
        const fitsAgain = !isReplaced && hasHome && !misfitOf(written(model, path, value));
        if (fitsAgain) model = written(model, path, value);
        if (isReplaced || fitsAgain) delete misfits[path];
      }
      this.asides.set(model, { ...aside, misfits });
      return model;
    });
    return { experiment: { ...after, models }, setAside };
  }

  private asideOf(model: Model | undefined): Aside {
    return (model && this.asides.get(model)) ?? NOTHING_ASIDE;
  }

  /** The path of a setting that does not go with the rest of the experiment's one model. */
  private misfitOf(experiment: Experiment): string | undefined {
    try {
      this.check(experiment);
    } catch (thrown) {
      const cause = causeOf(thrown);
      if (cause.code === "doesNotApply" || cause.code === "wrongLength")
        return /^models\[0]\.(.*)/.exec(cause.path)?.[1];
    }
    return undefined;
  }
}
