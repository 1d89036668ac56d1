// How a point's features become the inputs that training sees.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { inputNames, symbolFor } from "../views/names";
import { formula, working, written } from "./formulas";

const MOST_UNFOLDED = 4;

/** `scaled` holds the point's inputs after scaling. */
export function scalingOf(store: Store, row: number, scaled: number[]): TemplateResult | typeof nothing {
  const scaling = store.result?.scaling;
  const point = store.points[row];
  if (!scaling || !point) return nothing;
  const { say } = store.words;
  if (store.result?.decorrelated) return html`<p class="note">${say("scaling.decorrelated")}</p>`;
  const names = inputNames(store);
  const line = (input: number, i: number) => {
    const mean = scaling.means[i]!;
    const spread = scaling.spreads[i]!;
    const own = i < store.features ? point[i]! : mean + input * spread;
    const isCapped = Math.abs(input) === scaling.cap;
    const worked = workedScaling(store, own, mean, spread, isCapped ? (own - mean) / spread : input);
    return formula(`${symbolFor(names[i] ?? "")}: ${worked}${isCapped ? ` → ${written(store, input)}` : ""}`);
  };
  return html`<details ?open=${scaled.length <= MOST_UNFOLDED}>
    <summary>${say("scaling.title", { number: row + 1 })}</summary>
    <p class="note">
      ${say(store.outline.image ? "scaling.pixels" : store.result?.robust ? "scaling.robust" : "scaling.about")}
      ${scaling.cap ? say("scaling.capped", { cap: scaling.cap }) : nothing}
      ${store.result?.targetScaling ? say("scaling.target") : nothing}
    </p>
    <div>${scaled.map(line)} ${scaledTarget(store, point.at(-1)!)}</div>
  </details>`;
}

function scaledTarget(store: Store, own: number): TemplateResult | typeof nothing {
  const [mean] = store.result?.targetScaling?.means ?? [];
  const [spread] = store.result?.targetScaling?.spreads ?? [];
  if (mean === undefined || spread === undefined) return nothing;
  return formula(`t: ${workedScaling(store, own, mean, spread, (own - mean) / spread)}`);
}

/** "(own − mean) / spread = scaled", with its numbers. */
function workedScaling(store: Store, own: number, mean: number, spread: number, scaled: number): string {
  const { number, factor, result } = working(store, scaled, (n) => (n(own) - n(mean)) / n(spread), 1);
  return `(${number(own)} − ${factor(mean)}) / ${factor(spread)} = ${result}`;
}
