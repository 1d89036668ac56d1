// A class as it looks on the plot, and each class's probability as a bar.
import { type SVGTemplateResult, type TemplateResult, html, nothing, svg } from "lit-html";
import type { Colour, Prediction } from "../bindings";
import type { Store } from "../store/store";
import { classColours, cssColour } from "../style/palette";
import { clamp } from "./clamp";
import { select } from "./controls";
import { className } from "./names";

/** The shape of class number `index`, with this centre and radius. */
export function classShape(
  store: Store,
  index: number,
  x: number,
  y: number,
  radius: number,
): SVGTemplateResult {
  const { corners, hollow, ink } = store.core.classSymbol(index);
  const circle = (size: number) =>
    `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
  const places = corners.map(
    (corner) => `${(x + radius * corner.x).toFixed(1)} ${(y + radius * corner.y).toFixed(1)}`,
  );
  const outline = corners.length > 0 ? `M${places.join(" ")}z` : circle(radius);
  return svg`<path d=${outline + (hollow ? circle(0.42 * radius) : "")} fill=${cssColour(ink, store.view.colours)} fill-rule="evenodd" stroke="none"/>`;
}

/** The class's shape, as a small icon. `written` is the class as the last number of a point gives it. */
export function swatch(store: Store, written: number): TemplateResult {
  const shape = classShape(store, Math.max(store.outline.classes.indexOf(written), 0), 7, 7, 5);
  return html`<svg class="swatch" viewBox="0 0 14 14" aria-hidden="true">${shape}</svg>`;
}

/** Pictures are not plotted, so their classes have no shapes. */
export function namedSwatch(store: Store, written: number): TemplateResult {
  return html`<span class="named"
    >${store.outline.image ? nothing : swatch(store, written)}${className(store, written)}</span
  >`;
}

/** A class in the legend. Pressing it opens a list of colours, and a class that has the chosen one swaps. */
export function legendKey(store: Store, index: number): TemplateResult {
  const { say } = store.words;
  const { classes } = store.outline;
  const key = namedSwatch(store, classes[index]!);
  const colours = classColours(store.view.colours);
  const own = colours[index];
  if (!own) return key;
  const choose = (chosen: Colour) => {
    const swapped = colours.with(colours.indexOf(chosen), own).with(index, chosen);
    store.setView({ colours: swapped.slice(0, classes.length) });
  };
  const options = classColours().map((colour): [Colour, string] => [colour, say(`colour.${colour}`)]);
  const label = say("colour.of", { name: className(store, classes[index]!) });
  return html`<span class="key" title=${label}>${key}${select(label, own, options, choose)}</span>`;
}

/** Never 0% or 100%. A true probability reaches neither, although rounding can make the computed one do so. */
export function probabilityText(store: Store, probability: number): string {
  return store.words.percent(clamp(probability, Number.EPSILON, 1 - Number.EPSILON));
}

export function predictionFor(store: Store, features: number[]): Prediction | undefined {
  return store.result && store.core.lab.predict(store.picked, Float64Array.from(features), "shown");
}

/** With `most`, only so many of the likeliest classes are shown. "blank" gives an empty bar for every class. */
export function probabilityBars(
  store: Store,
  found: Prediction | "blank" | undefined,
  most = Infinity,
): TemplateResult | typeof nothing {
  const { probabilities = [], answer }: Partial<Prediction> =
    found === "blank" ? { probabilities: store.outline.classes.map(() => NaN) } : (found ?? {});
  if (probabilities.length === 0) return nothing;
  const likeliest = [...probabilities.entries()].toSorted(([, a], [, b]) => b - a).slice(0, most);
  const bar = ([index, probability]: [number, number]) => {
    const written = store.outline.classes[index]!;
    const { ink } = store.core.classSymbol(store.outline.image ? 0 : index);
    return html`<div class=${written === answer ? "answer" : ""}>
      <dt>${namedSwatch(store, written)}</dt>
      <dd>
        <span class="track"
          ><i .style=${`width:${100 * probability || 0}%;color:${cssColour(ink, store.view.colours)}`}></i
        ></span>
        <span>${probabilityText(store, probability)}</span>
      </dd>
    </div>`;
  };
  return html`<dl class="bars" aria-label=${store.words.say("predict.bars")}>
    ${likeliest.toSorted(([a], [b]) => a - b).map(bar)}
  </dl>`;
}
