// <neuron-lab>: the public interface, and the widget's life in a host page.
import type {
  Choices,
  Condition,
  Experiment,
  Format,
  Judgement,
  Language,
  Prediction,
  TestResult,
} from "../bindings";
import {
  type Moment,
  type State,
  carriedOut,
  copyInSlices,
  copyOf,
  send,
  stateOf,
  toJson,
} from "../engine/core";
import { Failure } from "../i18n/failure";
import { withoutDigits } from "../engine/digits";
import { compile } from "../engine/programs";
import { isSupported } from "../engine/support";
import { WORDS } from "../i18n/languages";
import { type Words, languageOf } from "../i18n/words";
import { Screen, explainOldBrowser } from "./frame/screen";
import { evaluationOf } from "./data/results";
import { readTable, readersLanguage } from "./data/bench";
import { Importer } from "./data/importer";
import { modelFile } from "./numbers/model-exports";
import { Keeper } from "./state/keeper";
import { framePath } from "../saved/tabs";
import { Calls, type Turn } from "./state/calls";
import { isSameAttempt } from "./state/compare";
import { describedBy } from "./state/sources";
import { LAB_ATTRIBUTES, STAGING_ATTRIBUTES } from "./state/attributes";
import { Store } from "./state/store";
import { newWork } from "./state/work";
import { Player } from "./stage/transport";
import { Filming } from "./plot/filming";
import { tellValues } from "./value/value";

let widgetsMade = 0;

export interface ImportOptions extends Omit<Choices, "positive" | "unlabelled"> {
  /** The label that becomes class 1. Giving it means two classes. */
  positive?: string | number;
  /** Of a text file, such as "windows-1251". Guessed from its bytes and the widget's language. */
  encoding?: string;
}

/** Fired as `edit` as soon as the experiment has changed, and as `change` once it is trained. */
export type LabChangeEvent = CustomEvent<{ /** Whether the data changed. */ points: boolean }>;

const NOTHING_YET: State = { iteration: 0, iterations: 0, dropped: 0, features: 0, models: [] };

export class NeuronLab extends HTMLElement {
  static readonly observedAttributes: string[] = LAB_ATTRIBUTES.filter((name) => name !== "keep");

  /**
   * Opens the editor for assignments. That is built on this element, so the script that defines both sets it.
   * @internal
   */
  static makeAssignment: (opener: HTMLElement, words: Words, figure: Experiment) => Promise<void>;

  /** Earlier work to carry on with, once the widget starts. Reset still returns to the original. */
  draft?: Promise<Experiment | undefined>;

  readonly #number: number = widgetsMade++;
  readonly #store: Store = new Store({
    render: () => {
      this.#screen?.render(this.#keeper);
      tellValues(this, this.#store);
    },
    tell: (event, points) =>
      this.dispatchEvent(new CustomEvent(event, { bubbles: true, detail: { points } })),
    save: () => this.#keeper?.save(),
    place: () =>
      `${this.getAttribute("keep") ?? `${location.pathname} ${this.#number}`} ${framePath(window)}`,
    restart: () => void this.#start(),
    reveal: () => this.#screen?.reveal(),
    makeAssignment: (figure) => NeuronLab.makeAssignment(this, this.#store.words, figure),
    setFullScreen: (on) => this.#screen?.fullScreen.set(on),
    unconceal: () => {
      this.removeAttribute("concealed");
      this.dispatchEvent(new Event("reveal", { bubbles: true }));
    },
    preview: (experiment) => this.#screen!.preview(experiment),
  });
  /** A browser that is too old gets a message in its place. */
  readonly #screen: Screen | undefined = isSupported() ? new Screen(this, this.#store) : undefined;
  readonly #calls: Calls = new Calls();
  #keeper?: Keeper;
  /** Earlier work that the widget began with, until something else has been judged. */
  #opened?: Experiment;
  /** The latest opening of the element's own experiment, while it lasts. */
  #opening?: Promise<void>;
  /** Until the widget is seen or called, its attributes can change without any work being done. */
  #wanted = false;

  /** The current document, points inline. Changing it changes nothing until it is loaded. */
  get experiment(): Experiment | undefined {
    return this.#store.experiment && copyOf(this.#store.experiment);
  }

  /** The numbers of the shown iteration. */
  get state(): State {
    return this.#stateAt("shown");
  }

  /** The numbers at the end of training, wherever the slider is. */
  get finalState(): State {
    return this.#stateAt("end");
  }

  /** Whether a straight line separates the classes. Undefined with more than two features. */
  get separable(): boolean | undefined {
    return this.#store.runner.lab?.separable();
  }

  /** The size of this widget's WebAssembly memory, in bytes. */
  get memory(): number {
    return this.#store.runner.core?.memory.buffer.byteLength ?? 0;
  }

  /** Trains to the end and shows the result. If the experiment is refused, the old one stays. */
  load(experiment: Experiment): Promise<void> {
    return this.#answer(() => {
      const copying = copyInSlices(experiment);
      this.#wake();
      return this.#calls.run(async ({ signal, overtake }) => {
        const [copy] = await Promise.all([copying, this.#store.start()]);
        // An experiment that comes too late is still checked, so that its caller hears of a fault.
        if (signal.aborted) return void send(new this.#store.rules.Lab(this.#store.words), copy);
        this.#store.begin(copy, false);
        overtake();
        this.#chooseLanguage();
      });
    });
  }

  /** Shows the state after this many iterations. A model that stopped earlier shows its last. */
  seek(iteration: number): Promise<void> {
    return this.#answer(() => {
      if (typeof iteration !== "number" || Number.isNaN(iteration))
        throw new Failure({ code: "notAnIteration" });
      return this.#inTurn(Promise.resolve(), () => this.#store.showIteration(Math.floor(iteration)));
    });
  }

  /** Moves the slider by so many iterations, as its buttons do. */
  step(iterations: number): void {
    if (this.#store.ready) this.#store.local(Player).step(iterations);
  }

  /** Does what the button for play and pause does. */
  togglePlay(): void {
    if (this.#store.ready) this.#store.local(Player).toggle();
  }

  /** Replaces the data with a spreadsheet's. Columns go by name, and what is left out is guessed. */
  importFile(file: Blob, options: ImportOptions = {}): Promise<void> {
    return this.#answer(() => {
      const { encoding, ...choices } = options;
      const store = this.#store;
      const read = async () => {
        const table = await readTable(
          file,
          { encoding, language: readersLanguage(store) },
          choices as Choices,
        );
        return () => store.local(Importer).use(table);
      };
      return this.#inTurn(read(), (use) => use());
    });
  }

  /**
   * Tests a model as the experiment's `evaluation` says. Undefined if there is nothing to test on, if the
   * user has stopped the test, or if the model or the data changes meanwhile.
   */
  async evaluate(model = 0): Promise<TestResult | undefined> {
    await this.#answer(() => this.#afterEarlierCalls());
    const store = this.#store;
    await store.runner.settled();
    const { evaluation, ended } = evaluationOf(store, model, false) ?? {};
    await ended;
    const result = store.ready ? evaluation?.result(store.doc.models[model]?.threshold) : undefined;
    evaluation?.free();
    return result;
  }

  /**
   * The element's own experiment, whatever has been loaded since.
   * @internal
   */
  given?: Experiment;

  /**
   * Judges a challenge of the course. Undefined if the experiment changes meanwhile, or is still as it was opened.
   * @internal
   */
  async judge(conditions: Condition[], original: Experiment): Promise<Judgement | undefined> {
    const store = this.#store;
    await store.runner.settled();
    const asked = store.experiment;
    if (!store.ready || isSameAttempt(asked!, this.#opened)) return undefined;
    this.#opened = undefined;
    return carriedOut<Judgement>(
      (deliver) => store.ask.judge(toJson(conditions), toJson(withoutDigits(original)), deliver),
      () => store.ready && isSameAttempt(store.doc, asked),
    );
  }

  /** What a model makes of a new point at the end of its training. Undefined while it trains. */
  predict(features: number[], model = 0): Prediction | undefined {
    const { ready, ask } = this.#store;
    return ready && ask.progress() === undefined ? ask.predict(model, features, "end") : undefined;
  }

  /**
   * The picked model, at the shown iteration, as a file, or the figure's training as a GIF. Undefined for VNN-LIB
   * without upright boxes, and for a GIF that is stopped.
   */
  async export(format: Format | { format: "gif"; signal?: AbortSignal }): Promise<File | undefined> {
    let file: File | undefined;
    await this.#answer(async () => {
      await this.#afterEarlierCalls();
      if (format?.format !== "gif") file = await modelFile(this.#store, format);
      else file = await this.#store.local(Filming).film(await this.#screen!.mainPlot(), format.signal);
    });
    return file;
  }

  connectedCallback(): void {
    this.#chooseLanguage();
    if (!this.#screen) return;
    this.#screen.attach();
    addEventListener("pagehide", this.#leave);
    document.addEventListener("visibilitychange", this.#saveMidway);
    // With the core at hand, the widget can start without a network, and at once when the page is printed.
    compile("lab").catch(() => {});
  }

  disconnectedCallback(): void {
    this.#screen?.detach();
    removeEventListener("pagehide", this.#leave);
    document.removeEventListener("visibilitychange", this.#saveMidway);
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#leave();
      this.#store.release();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const staging = STAGING_ATTRIBUTES.find((own) => own === name);
    if (staging) {
      this.#store.staging[staging] = value !== null;
      this.#store.update();
    } else if (name === "lang") this.#chooseLanguage();
    else if (name === "link-page") this.#store.linkPage = value ?? undefined;
    else if (this.#wanted && before !== value) void this.#openOwn((turn) => this.#reopen(turn));
  }

  /** A drag or playback may never end in a hidden tab. */
  readonly #saveMidway = (): void => {
    if (this.#store.active) this.#keeper?.save();
  };

  readonly #leave = (): void => {
    this.#saveMidway();
    this.#keeper?.leave();
  };

  #stateAt(moment: Moment): State {
    return this.#store.ready ? stateOf(this.#store.runner.lab!, moment) : NOTHING_YET;
  }

  async #answer(work: () => Promise<void>): Promise<void> {
    const { runner, trouble } = this.#store;
    try {
      if (!this.#screen) throw new Failure({ code: "oldBrowser" });
      await work();
      await runner.settled();
      if (trouble.cause?.code === "crash") throw new Failure(trouble.cause);
    } catch (thrown) {
      throw this.#store.words.error(thrown);
    }
  }

  /** Applies what was prepared to the experiment that the earlier calls leave. */
  #inTurn<Prepared>(preparing: Promise<Prepared>, apply: (prepared: Prepared) => void): Promise<void> {
    this.#store.staging.autoplay = false;
    this.#store.showGlimpse(undefined);
    void this.#start();
    return this.#calls.run(async ({ signal, earlier }) => {
      const [prepared] = await Promise.all([preparing, earlier]);
      if (signal.aborted) return;
      await this.#store.start();
      if (!this.#store.experiment)
        throw new Failure(this.#store.trouble.cause ?? { code: "notAnExperiment" });
      if (!signal.aborted) apply(prepared);
    });
  }

  #afterEarlierCalls(): Promise<void> {
    return this.#inTurn(Promise.resolve(), () => {});
  }

  #wake(): void {
    this.#wanted = true;
    const place = this.getAttribute("keep");
    if (place) this.#keeper ??= new Keeper(place, this.#store);
  }

  /** Opens the element's own experiment if nothing else is open, and brings back a core that was let go. */
  #start(): Promise<void> {
    this.#wake();
    const store = this.#store;
    if (!store.experiment) return this.#opening ?? this.#openOwn((turn) => this.#openFirst(turn));
    // An attempt ends in rendering, which would be wasted before every call on a widget that is running.
    return store.runner.core ? Promise.resolve() : store.attempt(() => store.start());
  }

  #openOwn(open: (turn: Turn) => Promise<void>): Promise<void> {
    const store = this.#store;
    const opening = this.#calls.run(async (turn) => {
      try {
        await open(turn);
        this.#chooseLanguage();
      } catch (thrown) {
        if (!turn.signal.aborted) store.trouble.show(thrown, () => this.#openOwn(open));
      }
      if (this.#opening === opening) this.#opening = undefined;
      store.update();
    });
    return (this.#opening = opening);
  }

  /** Only here does earlier work count. Whatever the page asks for later takes its place. */
  async #openFirst({ signal, earlier }: Turn): Promise<void> {
    const store = this.#store;
    await earlier;
    if (store.experiment) return;
    const [own, draft, restore] = await Promise.all([
      this.#own(),
      this.draft,
      this.#keeper?.recall(),
      store.start(),
    ]);
    if (signal.aborted) return;
    store.begin(own, true);
    this.given = store.doc;
    restore?.();
    if (draft && !store.changed) store.resume(newWork(copyOf(draft)));
    this.#opened = store.changed || store.view.probe || store.view.retouched ? store.doc : undefined;
  }

  async #reopen({ signal, overtake }: Turn): Promise<void> {
    const [own] = await Promise.all([this.#own(), this.#store.start()]);
    if (signal.aborted) return;
    this.#keeper?.expectOriginal();
    this.#store.begin(own, false);
    overtake();
  }

  async #own(): Promise<Experiment> {
    // The parser may not have reached the element's content yet.
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    const preset = (name: string) =>
      this.#store.start().then(() => this.#store.rules.preset(name, WORDS[this.#language]));
    return copyOf(await describedBy(this, preset));
  }

  get #language(): Language {
    const inherited = languageOf(this.closest("[lang]")?.getAttribute("lang"));
    return languageOf(this.getAttribute("lang")) ?? this.#store.experiment?.view?.lang ?? inherited ?? "en";
  }

  #chooseLanguage(): void {
    this.#store.runner.speak(WORDS[this.#language]);
    if (this.#screen) this.#store.update();
    else explainOldBrowser(this, this.#store.words);
  }
}
