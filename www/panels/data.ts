// Where the points come from, and where the results go.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Pattern, Recipe } from "../bindings";
import { preset } from "../store/sources";
import type { Store } from "../store/store";
import { newWork } from "../store/work";
import { button, select } from "../views/controls";
import { numberField } from "../views/number-field";
import { saveResults } from "./exports";
import { importView } from "./importer";

const PATTERNS: Pattern[] = ["blobs", "xor", "moons", "circles", "spiral", "rare"];
const SETS = ["outlier", "iris", "penguins"] as const;
const USUAL: Record<Pattern, [size: number, noise: number]> = {
  blobs: [60, 0.05],
  xor: [80, 0.02],
  moons: [100, 0.05],
  circles: [100, 0.05],
  spiral: [120, 0.01],
  rare: [200, 0.14],
};

export function data(store: Store): unknown {
  const { say } = store.words;
  const { dropped } = store.doc.data;
  return html`<fieldset ?disabled=${!store.allows("points")}>${importView(store)}</fieldset>
    <fieldset ?disabled=${!store.allows("points")}>
      <legend>${say("data.ready")}</legend>
      ${readyMade(store)}
    </fieldset>
    ${
      dropped?.length
        ? html`<details>
            <summary>${say("data.dropped")}</summary>
            <p class="note">${dropped.join(", ")}</p>
          </details>`
        : nothing
    }
    <div class="row">
      ${button(say("export.results"), () => store.attempt(() => saveResults(store)), { disabled: !store.result })}
    </div>`;
}

function readyMade(store: Store): TemplateResult {
  const { say } = store.words;
  const recipe = store.doc.data.generate;
  type Source = Pattern | (typeof SETS)[number] | "";
  const replace = (next: Data) => store.attempt(() => store.replaceData(next));
  const choose = (source: Source) => {
    const pattern = PATTERNS.find((name) => name === source);
    if (pattern)
      void replace({ generate: { pattern, size: USUAL[pattern][0], noise: USUAL[pattern][1], seed: 1 } });
    else if (source) void replace(preset(source, store.words.language).data);
  };
  const regenerate = (changes: Partial<Recipe>) =>
    store.edit({
      ...store.doc,
      data: { ...store.doc.data, points: undefined, generate: { ...recipe!, ...changes } },
      view: { ...store.view, bounds: undefined },
    });
  const sources = [...PATTERNS, ...SETS].map((source): [Source, string] => [source, say(`data.${source}`)]);
  // In the same plane, the settings stay for the points that are to come.
  const clear = () =>
    store.features === 2
      ? store.attempt(() =>
          store.replace(newWork({ ...store.doc, data: { points: [] } }, store.work!.handout)),
        )
      : replace({ points: [] });
  return html`<div class="row">
      ${select(say("data.ready"), recipe?.pattern ?? "", [["", `${say("data.choose")}…`], ...sources], choose)}
      ${button(say("data.clear"), clear)}
    </div>
    ${
      recipe
        ? html`<div class="tiles">
            ${numberField(store, say("data.size"), recipe.size, (size) => regenerate({ size }), { whole: true, usual: "100" })}
            ${numberField(store, say("data.noise"), recipe.noise, (noise) => regenerate({ noise }), { usual: "0" })}
            ${numberField(store, say("setting.seed"), recipe.seed, (seed) => regenerate({ seed }), { whole: true, usual: "0" })}
          </div>`
        : nothing
    }`;
}
