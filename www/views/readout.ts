// What the picked model has found, in symbols and in words.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Metrics, ModelReport } from "../bindings";
import { type Words, superscript } from "../i18n/words";
import type { Store } from "../store/store";
import { swatch } from "./classes";
import { featureNames, inputNames, symbolFor } from "./names";
import { ofOutput, scoreLetter } from "./notation";
import { sizes } from "./sizes";

const MOST_TERMS = 6;
const MOST_EQUATIONS = 4;
/** The layers that write a number beside each point. */
const CAPTIONS = ["outputs", "contributions", "distances"] as const;

/** Writes a·p + b·q + … as at school: no zero terms, no factor 1, and minus signs where they belong. */
function sum(words: Words, terms: [number, string][], digits = 4): string {
  const term = ([factor, name]: [number, string], i: number) => {
    const size = words.digits(Math.abs(factor), digits);
    const sign = i === 0 ? (factor < 0 ? "−" : "") : factor < 0 ? "−\u00a0" : "+\u00a0";
    return sign + (size === "1" && name ? name.replace(/^·/, "") : size + name);
  };
  return (
    terms
      .filter(([factor]) => factor !== 0)
      .map(term)
      .join(" ") || "0"
  );
}

function isCurve(store: Store): boolean {
  return store.task === "number" && store.features === 1;
}

/** w₀ + w₁x₁ + …, for one neuron's weights in the data's own units. */
function weightedSum(store: Store, weights: number[], digits?: number, inputs?: string[]): string {
  const isNamed = store.doc.data.names?.features !== undefined;
  const names = inputs ?? inputNames(store).map((name) => (isNamed ? `·${symbolFor(name)}` : name));
  const terms = weights.map((weight, i): [number, string] => [weight, i === 0 ? "" : (names[i - 1] ?? "")]);
  const most = isCurve(store) ? terms.length : MOST_TERMS;
  return sum(store.words, terms.slice(0, most), digits) + (terms.length > most ? " + …" : "");
}

/** Where large terms nearly cancel, the weights need more digits to give the output. */
function digitsNeeded(store: Store, weights: number[], largestInputs: number[]): number {
  const largest = Math.max(...weights.map((weight, i) => Math.abs(weight * (largestInputs[i - 1] ?? 1))));
  const typical = largestOf(store, (point) => point.at(-1)!);
  return 4 + Math.min(Math.max(Math.ceil(Math.log10(largest / typical) - 0.5) || 0, 0), 12);
}

function largestOf(store: Store, value: (point: number[]) => number): number {
  return store.points.reduce((largest, point) => Math.max(largest, Math.abs(value(point))), 0);
}

/** The linear neuron's output. A polynomial far from zero is written in powers of x − centre. */
function fittedFormula(store: Store, result: ModelReport): string {
  const { centre, weights } = result.centred ?? { centre: 0, weights: result.weights };
  const farthest = largestOf(store, ([x]) => x! - centre);
  const largestInputs = weights
    .slice(1)
    .map((_, i) => (isCurve(store) ? farthest ** (i + 1) : (store.points[0]?.[i] ?? 0)));
  const sign = centre < 0 ? "+" : "−";
  const shifted = `·(${featureNames(store)[0]}\u00a0${sign}\u00a0${store.words.shortest(Math.abs(centre))})`;
  const powers = weights.slice(1).map((_, i) => shifted + (i > 0 ? superscript(i + 1) : ""));
  return weightedSum(store, weights, digitsNeeded(store, weights, largestInputs), result.centred && powers);
}

/** A neuron's boundary, its curve, or each class's sum. */
export function equations(store: Store, result: ModelReport): string[] {
  const { weights } = result;
  const { classes } = store.outline;
  if (store.task === "two")
    return [`${weightedSum(store, weights)}\u00a0=\u00a0${store.words.digits(result.threshold)}`];
  if (store.task === "number") return [`o = ${fittedFormula(store, result)}`];
  const width = weights.length / classes.length;
  const own = (index: number) => weights.slice(index * width, (index + 1) * width);
  return classes.length > MOST_EQUATIONS || store.features > 2
    ? []
    : classes.map((_, index) => `${ofOutput(store, "z", index)} = ${weightedSum(store, own(index))}`);
}

/** From where the answer is the positive class: a probability if the model gives one, and the score. */
export function thresholdText(store: Store, threshold: number): string {
  const score = `${scoreLetter(store)}\u00a0≥\u00a0${store.words.digits(threshold)}`;
  return store.spec?.givesProbability
    ? `${store.words.percent(1 / (1 + Math.exp(-threshold)))} (${score})`
    : score;
}

/** Only a perfect fit has R² = 1. */
export function r2Text({ digits, fixed }: Words, { r2 }: Metrics): string {
  if (r2 === undefined) return "–";
  return r2 < -10 ? digits(r2, 3) : fixed(r2, r2 > 0.9995 && r2 < 1 - 5e-7 ? 6 : 3);
}

/** How well a model fits, in a few words. */
export function fitText(
  { words, task, doc: { data } }: Store,
  { metrics, misclassified }: ModelReport,
): string {
  return task === "number"
    ? `RMSE = ${words.digits(metrics?.rmse ?? NaN)}`
    : words.say(data.image && data.test?.length ? "gallery.wrongInTraining" : "wrong", {
        count: misclassified,
      });
}

export function readout(store: Store): TemplateResult | typeof nothing {
  const { result, words } = store;
  if (result?.epsilon) return sizes(store, result.epsilon, result.test);
  if (store.outline.image && !result?.metrics) return nothing;
  if (!result?.metrics && (!result?.rule || equations(store, result).length === 0)) return nothing;
  const { line, metrics } = result;
  const captions = CAPTIONS.filter(
    (layer) => store.outline.overlays.includes(layer) && store.outline.overlaysOnOffer.includes(layer),
  );
  const hasCaptions =
    captions.length > 0 && store.points.length <= store.core.mostCaptions() && store.outline.showsFeatures;
  const layers = captions.map((layer) => words.say(`layer.${layer}`).toLowerCase());
  const equation = (text: string, index: number) => {
    // A polynomial keeps to one line, so that the slider for its degree stays under the finger.
    if (isCurve(store))
      return html`<span
        class="scroll curve"
        role="group"
        tabindex="0"
        aria-label=${words.say("plot.equation")}
        >${text}</span
      >`;
    return html`<span
      >${store.task === "classes" ? swatch(store, store.outline.classes[index]!) : nothing}${text}</span
    >`;
  };
  const asAtSchool =
    line &&
    sum(words, [
      [line[0], "x"],
      [line[1], ""],
    ]);
  return html`<p class="equation">
    ${result.rule ? equations(store, result).map(equation) : nothing}
    ${asAtSchool ? html`<span class="note">y = ${asAtSchool}</span>` : nothing}
    ${metrics ? html`<span class="note">MAE = ${words.digits(metrics.mae)}</span><span class="note">R² = ${r2Text(words, metrics)}</span>` : nothing}
    ${hasCaptions ? html`<span class="key">${words.say("plot.captions", { layers })}</span>` : nothing}
  </p>`;
}
