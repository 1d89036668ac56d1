// <neuron-lab>: the public interface, and the widget's life in a host page.
import type { Experiment, Language } from "./bindings";
import { type State, check, copyOf, stateOf } from "./engine/core";
import { Failure } from "./engine/failure";
import { Words, languageOf } from "./i18n/words";
import { withData } from "./store/edits";
import { programFor } from "./store/runner";
import { SOURCE_ATTRIBUTES, describedBy } from "./store/sources";
import { Store } from "./store/store";
import { Screen } from "./views/screen";

export interface ImportOptions {
  target?: string;
  features?: string[];
  positive?: string | number;
  sheet?: string;
  header?: boolean;
  decimal?: "comma" | "point";
}

/** Fired as `edit` as soon as the experiment has changed, and as `change` once it is trained. */
export type LabChangeEvent = CustomEvent<{ /** Whether the data changed. */ points: boolean }>;

const NOTHING_YET: State = { iteration: 0, iterations: 0, dropped: 0, features: 0, models: [] };

export class NeuronLab extends HTMLElement {
  static readonly observedAttributes: string[] = [...SOURCE_ATTRIBUTES, "lang", "link-page"];

  /** Earlier work to carry on with, once the widget starts. Reset still returns to the original. */
  draft?: Promise<Experiment | undefined>;

  readonly #store: Store = new Store({
    render: () => this.#screen.render(),
    tell: (event, points) =>
      this.dispatchEvent(new CustomEvent(event, { bubbles: true, detail: { points } })),
  });
  readonly #screen: Screen = new Screen(this, this.#store, () => void this.#start());
  /** Calls are numbered, so that one that is slow to arrive never replaces a later one. */
  #calls = 0;
  #latestApplied = 0;
  #latestLoad = 0;
  #latestSeek = { call: 0, iteration: 0 };
  /** Settles when every experiment asked for so far has been accepted or refused. */
  #arrivals?: Promise<unknown>;

  /** The current document, points inline. Changing it changes nothing until it is loaded. */
  get experiment(): Experiment | undefined {
    return this.#store.experiment && copyOf(this.#store.experiment);
  }

  /** The numbers of the shown iteration. */
  get state(): State {
    return this.#store.ready ? stateOf(this.#store.core.lab) : NOTHING_YET;
  }

  /** Whether a straight line separates the classes. Undefined with more than two features. */
  get separable(): boolean | undefined {
    return this.#store.runner.core?.lab.separable();
  }

  /** The size of this widget's WebAssembly memory, in bytes. */
  get memory(): number {
    return this.#store.runner.core?.memory.buffer.byteLength ?? 0;
  }

  /** Trains to the end and shows the result. If the experiment is refused, the old one stays. */
  load(experiment: Experiment): Promise<void> {
    return this.#answer(async () => {
      const call = (this.#latestLoad = ++this.#calls);
      const arrival = this.#begin(call, copyOf(experiment), false);
      this.#arrivals = Promise.allSettled([this.#arrivals, arrival.catch(() => this.#openOwnIfEmpty(call))]);
      await arrival;
    });
  }

  /** Shows the state after this many iterations. A model that stopped earlier shows its last. */
  seek(iteration: number): Promise<void> {
    return this.#answer(async () => {
      if (typeof iteration !== "number" || Number.isNaN(iteration))
        throw new Failure({ code: "notAnIteration" });
      const call = ++this.#calls;
      this.#latestSeek = { call, iteration: Math.min(Math.max(0, Math.floor(iteration)), 1e7) };
      await this.#started();
      if (call === this.#latestSeek.call && call > this.#latestApplied) this.#applyLatestSeek();
    });
  }

  /** Replaces the data with a spreadsheet's. Columns go by name, and what is left out is guessed. */
  importFile(file: Blob, options: ImportOptions = {}): Promise<void> {
    return this.#answer(async () => {
      const call = ++this.#calls;
      const [{ Workbook }] = await Promise.all([import("./engine/sheets"), this.#started()]);
      const data = await (await Workbook.open(file)).convert(options as Omit<ImportOptions, "positive">);
      if (call < this.#latestApplied) return;
      this.#store.change(withData(this.#store.doc, data));
      this.#latestApplied = call;
      if (this.#latestSeek.call > call) this.#applyLatestSeek();
    });
  }

  connectedCallback(): void {
    this.#screen.attach();
    void this.#chooseLanguage();
  }

  disconnectedCallback(): void {
    this.#screen.detach();
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (!this.isConnected) this.#store.release();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "lang") void this.#chooseLanguage();
    else if (name === "link-page") this.#store.linkPage = value ?? undefined;
    else if (this.#arrivals && before !== value) this.#arrivals = this.#openOwn(++this.#calls);
  }

  async #answer(work: () => Promise<void>): Promise<void> {
    try {
      await work();
      await this.#store.runner.settled();
      if (this.#store.trouble?.code === "crash") throw new Failure(this.#store.trouble);
    } catch (thrown) {
      throw this.#store.words.error(thrown);
    }
  }

  /** Opens the element's own experiment the first time, and brings back a core that was let go. */
  async #start(): Promise<void> {
    await (this.#arrivals ??= this.#openOwn(0));
    const { experiment, runner } = this.#store;
    if (!experiment || runner.core) return;
    this.#store.trouble = undefined;
    await this.#store.attempt(() => this.#store.provide(programFor(experiment)));
  }

  async #started(): Promise<void> {
    await this.#start();
    if (!this.#store.experiment || !this.#store.runner.core)
      throw new Failure(this.#store.trouble ?? { code: "notAnExperiment" });
  }

  #openOwnIfEmpty(call: number): Promise<void> | undefined {
    return this.#store.experiment || call < this.#latestLoad ? undefined : this.#openOwn(0);
  }

  #openOwn(call: number): Promise<void> {
    return this.#store.attempt(async () => {
      // The parser may not have reached the element's content yet.
      if (document.readyState === "loading") {
        await new Promise((resolve) =>
          document.addEventListener("DOMContentLoaded", resolve, { once: true }),
        );
      }
      await this.#begin(call, copyOf(await describedBy(this, this.#language)), call === 0);
      const draft = await this.draft;
      if (draft)
        await this.#store.withProgramFor(
          draft,
          () => call === this.#latestApplied && this.#store.change(draft),
        );
    });
  }

  async #begin(call: number, experiment: Experiment, quietly: boolean): Promise<void> {
    await this.#store.withProgramFor(experiment, () => {
      // An experiment that comes too late is still checked, so that its caller hears of a fault.
      if (call < this.#latestApplied) return check(this.#store.core, experiment);
      this.#store.begin(experiment, quietly);
      this.#latestApplied = call;
    });
    await this.#chooseLanguage();
  }

  #applyLatestSeek(): void {
    this.#store.setView({ iteration: this.#latestSeek.iteration });
  }

  get #language(): Language {
    const inherited = languageOf(this.closest("[lang]")?.getAttribute("lang"));
    return languageOf(this.getAttribute("lang")) ?? this.#store.experiment?.view?.lang ?? inherited ?? "en";
  }

  async #chooseLanguage(): Promise<void> {
    if (this.#language === this.#store.words.language) return;
    await this.#store.attempt(async () => {
      const words = await Words.load(this.#language);
      if (words.language === this.#language) this.#store.words = words;
    });
  }
}
