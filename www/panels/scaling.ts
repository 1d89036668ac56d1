// How a point's features become the inputs that training sees.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { symbolFor } from "../views/names";
import { formula, working } from "./formulas";
import { inputNames } from "./network";

const MOST_UNFOLDED = 4;

/** `scaled` holds the point's inputs after scaling. */
export function scalingOf(store: Store, row: number, scaled: number[]): TemplateResult | typeof nothing {
  const scaling = store.result?.scaling;
  const point = store.points[row];
  if (!scaling || !point) return nothing;
  const names = inputNames(store);
  const line = (input: number, i: number) => {
    const mean = scaling.means[i]!;
    const spread = scaling.spreads[i]!;
    const own = i < store.features ? point[i]! : mean + input * spread;
    const { number, factor, result } = working(store, input, (n) => (n(own) - n(mean)) / n(spread), 1);
    return formula(
      `${symbolFor(names[i] ?? "")}: (${number(own)} − ${factor(mean)}) / ${factor(spread)} = ${result}`,
    );
  };
  return html`<details ?open=${scaled.length <= MOST_UNFOLDED}>
    <summary>${store.words.say("scaling.title", { number: row + 1 })}</summary>
    <p class="note">${store.words.say("scaling.about")}</p>
    <div>${scaled.map(line)}</div>
  </details>`;
}
