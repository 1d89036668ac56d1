// What is claimed, proved and possible for the neighbourhoods, and how the test points fare with them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { HeldOut, Sizes } from "../bindings";
import type { Words } from "../i18n/words";
import type { Store } from "../store/store";

function toFourDigits(words: Words, size: number, round: (units: number) => number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 3);
  return words.digits(size > 0 ? round(size / unit) * unit : 0);
}

/** A proved size is rounded down, so that the printed digits are proved too. */
export function provedText(words: Words, size: number): string {
  return toFourDigits(words, size, (units) => Math.floor(units + 1e-9));
}

function refutedText(words: Words, size: number): string {
  return toFourDigits(words, size, (units) => Math.ceil(units - 1e-9));
}

function shareText(words: Words, share: number): string {
  return words.percent(Math.floor(1000 * share) / 1000);
}

/** A number over a bar. The bar goes on faintly as far as `undecided`. Both lengths are shares of the full width. */
function measure(
  name: string,
  label: string,
  text: string,
  length: number,
  undecided = length,
): TemplateResult {
  const width = (share: number) => `width:${100 * Math.min(1, share)}%`;
  return html`<div class=${name}>
    <dt>${label}</dt>
    <dd>
      ${text}<i .style=${width(length)}></i
      >${undecided > length ? html`<i class="undecided" .style=${width(undecided)}></i>` : nothing}
    </dd>
  </div>`;
}

export function sizes(store: Store, found: Sizes, test: HeldOut | undefined): TemplateResult {
  // Among thousands of pictures one is nearly always wrong, and then all the sizes are 0.
  const saysNothing = store.outline.image && test && found.certified === 0;
  return html`${saysNothing ? nothing : bracket(store, found)}
  ${test ? heldOut(store, test, found.shown) : nothing}`;
}

function bracket(
  store: Store,
  { claimed, certified, refuted, ceiling, shown, share }: Sizes,
): TemplateResult {
  const { words } = store;
  const { say, digits } = words;
  const longest = Math.min(Math.max(claimed, ceiling), 3 * ceiling) || 1;
  const proved = provedText(words, certified);
  return html`<dl class="sizes">
      ${measure("claimed", say("epsilon.claimed"), digits(claimed), claimed / longest)}
      ${measure("certified", say("epsilon.certified"), proved, certified / longest, refuted / longest)}
      ${measure("ceiling", say("epsilon.ceiling"), digits(ceiling), ceiling / longest)}
    </dl>
    <p class="note">
      ${refuted > 0 ? say("epsilon.bracket", { proved, refuted: refutedText(words, refuted) }) : nothing}
      ${ceiling > 0 ? say("epsilon.ratio", { ratio: shareText(words, certified / ceiling) }) : nothing}
      ${store.spec?.network?.neighbourhood?.method === "paper" ? nothing : falseClaim(store)}
      ${share < 1 || shown !== certified ? say("epsilon.share", { epsilon: digits(shown), share: shareText(words, share) }) : nothing}
    </p>`;
}

function heldOut({ words }: Store, test: HeldOut, epsilon: number): TemplateResult {
  const share = (name: keyof HeldOut) =>
    measure(name, words.say(`heldOut.${name}`), words.percent(test[name]), test[name]);
  return html`<dl class="sizes">${share("right")}${share("survived")}${share("certified")}</dl>
    <p class="note">${words.say("heldOut.about", { epsilon })}</p>`;
}

/** The sentence that the claimed ε has been refuted, or an empty list. */
export function falseClaim(store: Store): string[] {
  const { claimed, counterExample: found } = store.result?.epsilon ?? {};
  return found
    ? [
        store.words.say("notice.claimFalse", {
          claimed,
          number: found.row + 1,
          epsilon: refutedText(store.words, found.epsilon),
        }),
      ]
    : [];
}
