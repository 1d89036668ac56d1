// What the picked model has found, in symbols and in words.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ModelReport, Sizes } from "../bindings";
import { type Words, subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { symbolFor } from "./names";

const MOST_TERMS = 6;
/** The layers that write a number beside each point, up to this many points. */
const CAPTIONS = ["outputs", "contributions", "distances"] as const;
const MOST_CAPTIONS = 40;

/** Writes a·p + b·q + … as at school: no zero terms, no factor 1, and minus signs where they belong. */
function sum(words: Words, terms: [number, string][]): string {
  const term = ([factor, name]: [number, string], i: number) => {
    const size = words.digits(Math.abs(factor));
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

export function equation(store: Store, { weights }: ModelReport): string {
  const named = store.doc.data.names?.features;
  const terms = weights.map((weight, i): [number, string] => [
    weight,
    i === 0 ? "" : named ? `·${symbolFor(named[i - 1] ?? "")}` : subscript("x", i),
  ]);
  return `${sum(store.words, terms.slice(0, MOST_TERMS))}${terms.length > MOST_TERMS ? " + …" : ""}\u00a0=\u00a00`;
}

/** A proved size is rounded down, so that the printed digits are proved too. */
export function provedText(words: Words, size: number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 3);
  return words.digits(size > 0 ? Math.floor(size / unit + 1e-9) * unit : 0);
}

function sizes(store: Store, { claimed, certified, ceiling, shown, share }: Sizes): TemplateResult {
  const { say, digits, percent } = store.words;
  const longest = Math.min(Math.max(claimed, ceiling), 3 * ceiling) || 1;
  const size = (name: "claimed" | "certified" | "ceiling", value: number, text: string) =>
    html`<div class=${name}>
      <dt>${say(`epsilon.${name}`)}</dt>
      <dd>${text}<i .style=${`width:${100 * Math.min(1, value / longest)}%`}></i></dd>
    </div>`;
  const floor = (part: number) => percent(Math.floor(1000 * part) / 1000);
  return html`<dl class="sizes">
      ${size("claimed", claimed, digits(claimed))}${size("certified", certified, provedText(store.words, certified))}
      ${size("ceiling", ceiling, digits(ceiling))}
    </dl>
    <p class="note">
      ${ceiling > 0 ? say("epsilon.ratio", { ratio: floor(certified / ceiling) }) : nothing}
      ${store.model?.neighbourhood?.method === "paper" ? nothing : falseClaim(store)}
      ${share < 1 || shown !== certified ? say("epsilon.share", { epsilon: digits(shown), share: floor(share) }) : nothing}
    </p>`;
}

export function readout(store: Store): TemplateResult | typeof nothing {
  const { result, words } = store;
  if (result?.epsilon) return sizes(store, result.epsilon);
  if (!result?.rule) return nothing;
  const { line } = result;
  const captions = CAPTIONS.filter(
    (layer) => store.view.layers?.includes(layer) && store.points.length <= MOST_CAPTIONS,
  );
  const layers = captions.map((layer) => words.say(`layer.${layer}`).toLowerCase());
  return html`<p class="equation">
    <span>${equation(store, result)}</span>
    ${
      line
        ? html`<span class="note"
            >y =
            ${sum(words, [
              [line[0], "x"],
              [line[1], ""],
            ])}</span
          >`
        : nothing
    }
    ${layers.length > 0 ? html`<span class="key">${words.say("plot.captions", { layers })}</span>` : nothing}
  </p>`;
}

export function falseClaim(store: Store): string[] {
  const { claimed, counterExample: found } = store.result?.epsilon ?? {};
  return found
    ? [store.words.say("notice.claimFalse", { claimed, number: found.row + 1, epsilon: found.epsilon })]
    : [];
}
