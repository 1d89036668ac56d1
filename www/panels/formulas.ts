// Pieces of the worked formulas.
import { type TemplateResult, html } from "lit-html";
import type { Store } from "../store/store";

type Highlight = NonNullable<Store["highlight"]>;

/** Without the thin spaces, the dot is easily taken for a decimal point. */
const TIMES = "\u202f·\u202f";

/** Six decimals, so that the terms of a sum and its total are equally exact. */
export function written(store: Store, value: number): string {
  const size = Math.abs(value);
  return size < 1e-5
    ? store.words.digits(value, 2)
    : store.words.digits(Number(value.toFixed(6)), size < 100 ? 8 : 7);
}

/** A number inside a product: in brackets if it is negative. */
export function factor(store: Store, value: number): string {
  const text = written(store, value);
  return text.startsWith("−") || text.includes("·") ? `(${text})` : text;
}

export function product(store: Store, ...values: number[]): string {
  return values.map((value) => factor(store, value)).join(TIMES);
}

export function plus(terms: unknown[], more = false): unknown[] {
  return [...terms, ...(more ? ["…"] : [])].flatMap((part, i) => (i === 0 ? [part] : [" + ", part]));
}

export function pointAt(store: Store, highlight: Highlight | undefined): () => void {
  return () => {
    store.highlight = highlight;
    store.update();
  };
}

/** A term that lights up its point or edge when it is pointed at or tapped. */
export function term(store: Store, text: string, highlight: Highlight): TemplateResult {
  const lit = JSON.stringify(highlight) === JSON.stringify(store.highlight);
  // A finger leaves as soon as it lifts, and the light should outlast that.
  const leave = (event: PointerEvent) => event.pointerType === "mouse" && pointAt(store, undefined)();
  return html`<span
    class="term ${lit ? "lit" : ""}"
    @pointerenter=${pointAt(store, highlight)}
    @pointerleave=${leave}
    >${text}</span
  >`;
}

export function formula(...parts: unknown[]): TemplateResult {
  return html`<p class="formula">${parts}</p>`;
}
