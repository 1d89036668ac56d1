// Choosing a pattern or a known data set, changing its recipe, and starting again without points.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Pattern, Recipe, TaskChoice } from "../bindings";
import { withClasses, withPoints, withView } from "../store/edits";
import { preset } from "../store/sources";
import type { Store } from "../store/store";
import { newWork } from "../store/work";
import { type Group, button, groupedSelect } from "../views/controls";
import { featureNames } from "../views/names";
import { PointEditor } from "../views/point-editor";
import { numberField } from "../views/number-field";

/** Each pattern as it is first offered. */
const PATTERNS: Record<Pattern, { size: number; noise: number; task?: Data["task"] }> = {
  blobs: { size: 60, noise: 0.05 },
  xor: { size: 80, noise: 0.02 },
  moons: { size: 100, noise: 0.05 },
  circles: { size: 100, noise: 0.05 },
  spiral: { size: 120, noise: 0.01 },
  rare: { size: 200, noise: 0.14 },
  clusters: { size: 60, noise: 0.08, task: "classes" },
  arms: { size: 120, noise: 0.02, task: "classes" },
  line: { size: 12, noise: 0.15, task: "number" },
  wave: { size: 20, noise: 0.25, task: "number" },
  hills: { size: 150, noise: 0.05, task: "number" },
};

type Source =
  Pattern | "outlier" | "iris" | "penguins" | "iris-species" | "penguin-species" | "penguin-mass" | "digits";

const SOURCES: Record<TaskChoice, Source[]> = {
  two: ["blobs", "xor", "moons", "circles", "spiral", "rare", "outlier", "iris", "penguins"],
  classes: ["clusters", "arms", "iris-species", "penguin-species", "digits"],
  number: ["line", "wave", "hills", "penguin-mass"],
};

export function readyMade(store: Store): TemplateResult {
  const { say, exact } = store.words;
  const recipe = store.doc.data.generate;
  const { task } = store.doc.data;
  const { classes, most, recipe: usual } = store.outline;
  const replace = (next: Data) => store.attempt(() => store.replaceData(next));
  const choose = (source: Source | "") => {
    if (source === "") return;
    if (!(source in PATTERNS))
      return void store.attempt(async () =>
        store.replaceData((await preset(source, store.words.language)).data),
      );
    const { task: own, size, noise } = PATTERNS[source as Pattern];
    void replace({ task: own, generate: { pattern: source as Pattern, size, noise, seed: 1 } });
  };
  const regenerate = (changes: Partial<Recipe>) =>
    store.edit({
      ...store.doc,
      data: { ...store.doc.data, points: undefined, generate: { ...recipe!, ...changes } },
      view: { ...store.view, bounds: undefined, zoom: undefined, landscapeZoom: undefined },
    });
  const groups = Object.entries(SOURCES).map(([name, sources]): Group<Source> => [
    say(`task.${name as TaskChoice}`),
    sources.map((source) => [source, say(`data.${source}`)]),
  ]);
  // With one or two features the models and the axes stay, ready for new points. With more, it counts as new data.
  const clear = () => {
    const unnamed = store.features === 1 ? { features: featureNames(store) } : undefined;
    const { names } = store.doc.data;
    const hasUnits = store.features <= 2 && names?.features !== undefined;
    const world = hasUnits ? store.local(PointEditor).layout?.frame.world : undefined;
    const emptied = withView(
      { ...store.doc, data: { task, points: [], names: hasUnits ? names : unnamed } },
      world ? { bounds: [world.min.x, world.max.x, world.min.y, world.max.y] } : {},
    );
    const whole = task === "classes" ? withClasses(emptied, classes.length) : emptied;
    if (store.features > 2) return replace(whole.data);
    return store.attempt(() => store.replace(newWork(whole, store.work!.handout)));
  };
  const addClass = () => {
    store.edit(withClasses(withPoints(store.doc, store.points), classes.length + 1));
    store.local(PointEditor).tool = classes.length;
    store.host.reveal();
  };
  return html`<div class="row">
      ${groupedSelect(say("data.ready"), recipe?.pattern ?? "", `${say("data.choose")}…`, groups, choose)}
      ${button(say("data.clear"), clear)}
      ${task === "classes" ? button(say("data.addClass"), addClass, { disabled: classes.length >= most.classes }) : nothing}
    </div>
    ${
      recipe
        ? html`<div class="tiles">
            ${numberField(store, say("data.size"), recipe.size, (size) => regenerate({ size }), { whole: true, usual: exact(usual!.size!) })}
            ${numberField(store, say("data.noise"), recipe.noise, (noise) => regenerate({ noise }), { usual: exact(usual!.noise!) })}
            ${numberField(store, say("setting.seed"), recipe.seed, (seed) => regenerate({ seed }), { whole: true, usual: exact(usual!.seed!) })}
          </div>`
        : nothing
    }`;
}
