// Pieces of the worked formulas. Every line can be typed into a calculator, and gives the printed result.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { clamp } from "../views/clamp";

type Highlight = NonNullable<Store["highlight"]>;
type Rounding = (value: number) => number;

/** Without the thin spaces, the dot is easily taken for a decimal point. */
const TIMES = "\u202f·\u202f";
const ALL_DIGITS = 17;
const LARGEST_EXPONENT = 100;
/** The core's eˣ stops falling near here, where a calculator has long shown 0. */
const UNDERFLOW = 1e-300;

function magnitude(value: number): number {
  return value === 0 || !Number.isFinite(value) ? 0 : Math.floor(Math.log10(Math.abs(value)));
}

/** Six decimals, but at least five and at most nine significant digits. */
function usualDigits(value: number): number {
  return clamp(magnitude(value) + 7, 5, 9);
}

function rounded(value: number, extraDigits: number): number {
  if (Math.abs(value) < UNDERFLOW) return 0;
  return Number(value.toPrecision(Math.min(usualDigits(value) + extraDigits, ALL_DIGITS)));
}

/** A number that stands alone. */
export function written(store: Store, value: number, extraDigits = 0): string {
  return store.words.shortest(rounded(value, extraDigits));
}

/** How one line of working writes its numbers. */
export interface Working {
  result: string;
  number(value: number): string;
  /** In brackets if it is negative. */
  factor(value: number): string;
  product(values: number[]): string;
}

/**
 * Gives the line's numbers as many digits as it takes for `calculate`, fed with the printed ones, to
 * round to the printed result. `largestTerm` says how much of a sum's result is only rounding noise.
 */
export function working(
  store: Store,
  result: number,
  calculate: (printed: Rounding) => number,
  largestTerm = 0,
): Working {
  if (result !== 0 && Math.abs(result) < UNDERFLOW) return working(store, 0, calculate, largestTerm);
  const usualPlace = magnitude(result) + 1 - usualDigits(result);
  const noisePlace = Math.max(Math.min(magnitude(largestTerm) - 6, -6), magnitude(largestTerm) - 11);
  // What is not zero must not be printed as zero, since the next line goes on from it.
  const coarsestPlace = result === 0 ? Infinity : magnitude(result) - 1;
  const place = largestTerm > 0 ? clamp(noisePlace, usualPlace, coarsestPlace) : usualPlace;
  const unit = 10 ** place;
  const printedResult =
    Number.isFinite(result) && unit > 0 ? Number(`${Math.round(result / unit)}e${place}`) : result;
  const misses = (extra: number) =>
    Math.abs(calculate((value) => rounded(value, extra)) - printedResult) >= 0.499 * unit;
  let extraDigits = 0;
  while (extraDigits < ALL_DIGITS && misses(extraDigits) && !isExact(extraDigits)) extraDigits++;

  function isExact(extra: number): boolean {
    return Math.abs(calculate((value) => rounded(value, extra)) - calculate((value) => value)) <= 1e-6 * unit;
  }
  const number = (value: number) => store.words.shortest(rounded(value, extraDigits));
  const factor = (value: number) => (/^−|·/.test(number(value)) ? `(${number(value)})` : number(value));
  return {
    result: store.words.shortest(printedResult),
    number,
    factor,
    product: (values) => values.map(factor).join(TIMES),
  };
}

function productOf(factors: number[], printed: Rounding): number {
  return factors.reduce((product, value) => product * printed(value), 1);
}

export function sumOf(terms: number[][], printed: Rounding): number {
  return terms.reduce((sum, factors) => sum + productOf(factors, printed), 0);
}

/** "a + b·c + … = total", where each term is a list of factors. `highlightOf` says what a term lights up. */
export function workedSum(
  store: Store,
  terms: number[][],
  total: number,
  highlightOf: (index: number) => Highlight | undefined = () => undefined,
): { sum: unknown[]; result: string } {
  const largest = Math.max(...terms.map((factors) => Math.abs(productOf(factors, (value) => value))));
  const line = working(store, total, (printed) => sumOf(terms, printed), largest);
  const parts = terms.map((factors, index) => {
    const text = index === 0 && factors.length === 1 ? line.number(factors[0]!) : line.product(factors);
    const highlight = highlightOf(index);
    return highlight ? term(store, text, highlight) : text;
  });
  return { sum: plus(parts), result: line.result };
}

/**
 * A sum over `count` points, of which `terms` lists some, from `firstRow` on. Each term lights up its point.
 * The points that are not listed are gathered into one last term.
 */
export function sumOverPoints(
  store: Store,
  terms: number[][],
  total: number,
  { count, firstRow }: { count: number; firstRow: number },
): { sum: unknown[]; result: string } {
  const rest = terms.reduce((left, factors) => left - productOf(factors, (value) => value), total);
  return workedSum(store, count > terms.length ? [...terms, [rest]] : terms, total, (i) =>
    i < terms.length ? { point: firstRow + i } : undefined,
  );
}

export function plus(terms: unknown[]): unknown[] {
  return terms.flatMap((part, i) => (i === 0 ? [part] : [" + ", part]));
}

export function sigmoidOf(z: number): number {
  return 1 / (1 + Math.exp(-z));
}

/** "σ(z) = output", with its numbers. */
export function workedSigmoid(store: Store, z: number, output: number): string {
  const line = working(store, output, (n) => sigmoidOf(n(z)));
  return `σ(${line.number(z)}) = ${line.result}`;
}

/** A listener that lights up a point or an edge, or with undefined puts the light out. */
export function pointAt(store: Store, highlight: Highlight | undefined): () => void {
  return () => {
    store.highlight = highlight;
    store.update();
  };
}

/** A term that lights up its point or edge when it is pointed at or tapped. */
export function term(store: Store, text: string, highlight: Highlight): TemplateResult {
  const lit = JSON.stringify(highlight) === JSON.stringify(store.highlight);
  // A finger that is only scrolling past lights nothing, and a tap's light outlasts the finger.
  const byMouse = (act: () => void) => (event: PointerEvent) => event.pointerType === "mouse" && act();
  return html`<span
    class="term ${lit ? "lit" : ""}"
    @click=${pointAt(store, highlight)}
    @pointerenter=${byMouse(pointAt(store, highlight))}
    @pointerleave=${byMouse(pointAt(store, undefined))}
    >${text}</span
  >`;
}

export function formula(...parts: unknown[]): TemplateResult {
  return html`<p class="formula">${parts}</p>`;
}

/** oⱼ = e^zⱼ / Σ e^zᵢ with its numbers. Scores that would overflow a calculator are measured from the largest. */
export function softmaxLine(
  store: Store,
  name: string,
  scores: number[],
  index: number,
  output: number,
): TemplateResult {
  const largest = Math.max(...scores);
  const shift = Math.abs(largest) > LARGEST_EXPONENT ? largest : 0;
  const exponents = scores.map((score) => score - shift);
  const line = working(
    store,
    output,
    (n) => Math.exp(n(exponents[index]!)) / exponents.reduce((sum, z) => sum + Math.exp(n(z)), 0),
  );
  const power = (z: number) => html`e<span class="unseen">^</span><sup>${line.number(z)}</sup>`;
  return html`${formula(`${name} = `, power(exponents[index]!), " / (", plus(exponents.map(power)), `) = ${line.result}`)}
  ${shift === 0 ? nothing : html`<p class="note">${store.words.say("arithmetic.shifted", { shift: written(store, shift) })}</p>`}`;
}
