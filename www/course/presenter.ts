// Presenter mode: the page as slides on the full screen, stepped through by arrow keys or a clicker.
import { html, nothing, render } from "lit-html";
import type { NeuronLab } from "../widget/element";
import { watchArrowKeys } from "../controls/arrow-keys";
import { hasModifier } from "../controls/arrows";
import { button } from "../controls/controls";
import type { Prediction } from "./predictions";
import { type Slide, slidesOf } from "./slides";

type Sentences = Record<"back" | "next" | "leave" | "answer" | "keys", string>;

/** A clicker's third button sends one of these, to blank the screen. Here it plays the figure. */
const PLAY_KEYS = ["KeyB", "Period"];

export class Presenter {
  private readonly words: Sentences;
  private readonly bar = Object.assign(document.createElement("div"), { className: "presenter-bar" });
  private slides: Slide[] = [];
  private index = 0;
  private lasting?: AbortController;

  constructor(
    private readonly opener: HTMLElement,
    private readonly predictions: Prediction[],
    private readonly scrollTo: (element: Element) => void,
    pageSignal: AbortSignal,
  ) {
    this.words = JSON.parse(opener.dataset["present"]!) as Sentences;
    opener.addEventListener("click", () => this.begin());
    pageSignal.addEventListener("abort", () => this.end());
  }

  private get slide(): Slide {
    return this.slides[this.index]!;
  }

  private get lab(): NeuronLab | null {
    return this.slide[0]!.querySelector("neuron-lab");
  }

  private get unanswered(): Prediction | undefined {
    return this.predictions.find(({ box, isAnswered }) => this.slide.includes(box) && !isAnswered);
  }

  private begin(): void {
    const main = document.querySelector("main")!;
    const { signal } = (this.lasting = new AbortController());
    this.slides = slidesOf(main);
    // A story's figure has no box of its own, but its caption has.
    const boxOf = (block: HTMLElement) =>
      (block.closest(".story") && block.querySelector("figcaption")) || block;
    const isAhead = (slide: Slide) => boxOf(slide.at(-1)!).getBoundingClientRect().bottom > 0.2 * innerHeight;
    this.index = Math.max(this.slides.findIndex(isAhead), 0);
    this.predictions.forEach((prediction) => prediction.setPresented(true));
    document.body.classList.add("presenting");
    main.after(this.bar);

    // Where there is no full screen, the slides still fill the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.end(), { signal });
    const takesArrows = watchArrowKeys(signal);
    addEventListener("keydown", (event) => this.keyDown(event, takesArrows(event)), {
      signal,
      capture: true,
    });
    addEventListener("beforeprint", () => this.end(), { signal });
    main.addEventListener("click", () => this.renderBar(), { signal });
    this.show(this.index);
  }

  private end(): void {
    if (!this.lasting) return;
    this.lasting.abort();
    this.lasting = undefined;
    this.mark(false);
    this.bar.remove();
    document.body.classList.remove("presenting");
    this.predictions.forEach((prediction) => prediction.setPresented(false));
    this.opener.focus({ preventScroll: true });
    const left = document.fullscreenElement ? document.exitFullscreen() : Promise.resolve();
    void left.finally(() => this.scrollTo(this.slide[0]!));
  }

  private mark(on: boolean): void {
    this.slide.forEach((block) => block.classList.toggle("on-slide", on));
    this.lab?.toggleAttribute("fill", on);
  }

  private show(index: number): void {
    this.mark(false);
    this.index = Math.min(Math.max(index, 0), this.slides.length - 1);
    this.mark(true);
    this.renderBar();
    // The focus goes to the slide, so that a screen reader reads it and Tab starts there.
    if (this.bar.contains(document.activeElement)) return;
    const main = document.querySelector("main")!;
    main.tabIndex = -1;
    main.focus();
  }

  /** At a question, the first step forward asks for its answer. */
  private step(way: number): void {
    const { unanswered } = this;
    if (way < 0 || !unanswered) return this.show(this.index + way);
    unanswered.reveal();
    this.renderBar();
  }

  private keyDown(event: KeyboardEvent, takesArrows: boolean): void {
    if (hasModifier(event)) return;
    const target = event.composedPath()[0] as Element;
    const keys: Record<string, () => void> = {
      PageDown: () => this.step(1),
      PageUp: () => this.step(-1),
      Escape: () => this.end(),
    };
    if (!takesArrows)
      Object.assign(keys, {
        ArrowRight: () => this.step(1),
        ArrowLeft: () => this.step(-1),
        ArrowUp: this.lab && (() => this.lab!.step(1)),
        ArrowDown: this.lab && (() => this.lab!.step(-1)),
        Home: () => this.show(0),
        End: () => this.show(Infinity),
      });
    if (target.matches("main, body")) keys[" "] = () => this.step(1);
    const plays = PLAY_KEYS.includes(event.code) && !target.matches("input[type=text], textarea, select");
    const act = plays ? () => this.lab?.togglePlay() : keys[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  private renderBar(): void {
    const { words, index, slides, unanswered } = this;
    render(
      html`${button(words.leave, () => this.end(), { icon: "close" })}
        <span class="keys">${this.lab ? words.keys : nothing}</span>
        ${button(words.back, () => this.step(-1), { icon: "back", disabled: index === 0 })}
        <span role="status">${index + 1} / ${slides.length}</span>
        ${button(unanswered ? words.answer : words.next, () => this.step(1), { icon: unanswered ? undefined : "forward", disabled: !unanswered && index === slides.length - 1 })}`,
      this.bar,
    );
  }
}
