// <neuron-value>: a live number in the host's own sentence. The core writes it, and the figure says when it changes.
import { type TemplateResult, html, nothing, render } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { Dial, Point, Quote } from "../../bindings";
import { WORDS } from "../../i18n/languages";
import { type Words, languageOf } from "../../i18n/words";
import { clamp } from "../../controls/clamp";
import { keepKeysInside } from "../../controls/focus";
import { sheetOf } from "../../controls/sheets";
import styles from "../../style/value.css";
import { numberInput } from "../parts/number-field";
import { Dragging, type Grip } from "../plot/dragging";
import { Pacer } from "../plot/pacer";
import { listen } from "../plot/plot";
import { Player } from "../stage/transport";
import { VALUE_ATTRIBUTES } from "../state/attributes";
import type { Store } from "../state/store";
import { isSupported } from "../../engine/support";

const PIXELS_PER_STOP = 5;
const MOST_SPARE_LETTERS = 12;

const values = new Set<NeuronValue>();
const stores = new WeakMap<Element, Store>();

/** @internal */
export function tellValues(figure: Element, store: Store): void {
  stores.set(figure, store);
  for (const value of values) if (value.figure === figure) value.follow();
}

export class NeuronValue extends HTMLElement {
  static readonly observedAttributes: string[] = [...VALUE_ATTRIBUTES];

  readonly #root: ShadowRoot = this.attachShadow({ mode: "open" });
  /** A figure far from its numbers starts when one of them is seen. */
  readonly #sight: IntersectionObserver = new IntersectionObserver((entries) => {
    this.#isSeen = entries.at(-1)!.isIntersecting;
    this.follow();
  });
  #isSeen = false;
  #widest = "";
  /** For the figure that it follows, which the page may replace. */
  readonly #draggings: WeakMap<Store, Dragging> = new WeakMap();

  constructor() {
    super();
    if (isSupported()) this.#root.adoptedStyleSheets = [sheetOf(styles)];
    keepKeysInside(this.#root);
  }

  /** The `<neuron-lab>` that `for` names, or else the first. */
  get figure(): Element | null {
    const id = this.getAttribute("for");
    return (this.getRootNode() as ParentNode).querySelector(id ? `#${CSS.escape(id)}` : "neuron-lab");
  }

  connectedCallback(): void {
    values.add(this);
    this.#sight.observe(this);
    this.follow();
  }

  disconnectedCallback(): void {
    values.delete(this);
    this.#sight.disconnect();
  }

  attributeChangedCallback(): void {
    this.#widest = "";
    if (this.isConnected) this.follow();
  }

  /** @internal */
  follow(): void {
    const store = stores.get(this.figure!);
    if (store && this.#isSeen && !store.ready && !store.trouble.cause) store.host.restart();
    render(html`${store?.ready ? this.#live(store) : nothing}<slot></slot>`, this.#root);
  }

  get #show(): string {
    return this.getAttribute("show") ?? "";
  }

  get #model(): number {
    return Number(this.getAttribute("model"));
  }

  #live(store: Store): TemplateResult {
    const language = languageOf(this.closest("[lang]")?.getAttribute("lang"));
    const words = language ? WORDS[language] : store.words;
    const [model, decimals] = ["model", "decimals"].map((name) => this.getAttribute(name));
    let quote: Quote;
    try {
      quote = store.ask.quote(words, this.#show, model, decimals);
    } catch (thrown) {
      return html`<span class="live mistake">${words.error(thrown).message}</span>`;
    }
    // The room of an equation that has gone is given back.
    if (
      quote.widest.length > this.#widest.length ||
      this.#widest.length > quote.widest.length + MOST_SPARE_LETTERS
    )
      this.#widest = quote.widest;
    const text = store.concealed && quote.isResult ? "?" : quote.text;
    const isAdjustable = this.hasAttribute("adjustable") && quote.label && text === quote.text;
    return html`<span class="live ${this.textContent?.trim() ? "" : "printed"}" data-widest=${this.#widest}
      >${isAdjustable ? this.#field(store, words, quote) : html`<span>${text}</span>`}</span
    >`;
  }

  #field(store: Store, words: Words, { label, text }: Quote): TemplateResult {
    const dial = () => store.ask.dial(this.#show, this.#model)!;
    const isIteration = this.#show === "iteration";
    const step = (by: number) =>
      this.#set(store, isIteration ? dial().value! + by : beside(dial(), by), this);
    const take = (from: Point): Grip => {
      const start = dial();
      const left = this.getBoundingClientRect().left;
      const grip: Grip = {
        move: ({ x }) => {
          const moved = x - from.x + this.getBoundingClientRect().left - left;
          const value = beside(start, Math.round(moved / PIXELS_PER_STOP));
          void store.local(Pacer).whenFree(() => this.#set(store, value, grip));
        },
      };
      return grip;
    };
    if (!this.#draggings.has(store)) this.#draggings.set(store, new Dragging(store, take));
    const { listeners } = this.#draggings.get(store)!;
    const options = { words, text, step, whole: dial().stops.every(Number.isInteger) };
    return html`<span class="adjustable" ${ref((element) => listen(element, [listeners]))}
      >${numberInput(store, label!, dial().value, (typed) => this.#set(store, typed!), options)}</span
    >`;
  }

  #set(store: Store, value: number, gesture?: unknown): void {
    const view = { model: this.#model };
    if (this.#show === "iteration") store.local(Player).seek(value);
    else store.edit({ set: { key: this.#show, value } }, { gesture, view });
  }
}

function beside({ stops, stop }: Dial, by: number): number {
  return stops[clamp(stop + by, 0, stops.length - 1)]!;
}
