// Presenter mode: a fresh copy of the page as slides on the full screen, stepped through by arrow keys or a clicker.
import { html, nothing, render } from "lit-html";
import type { NeuronLab } from "../widget/element";
import { watchArrowKeys } from "../controls/arrow-keys";
import { hasModifier } from "../controls/arrows";
import { button } from "../controls/controls";
import { recallInTab, rememberInTab } from "../saved/tabs";
import { enlivenLesson } from "./lesson";
import type { Prediction } from "./predictions";
import { FORGETFUL } from "./progress";
import { type Slide, slidesOf } from "./slides";

type Sentences = Record<"back" | "next" | "leave" | "answer" | "keys" | "again", string>;

/** A clicker's third button sends one of these keys. It plays the figure, except where the key has a use in typing. */
const TYPED_IN: Record<string, string> = {
  KeyB: ".typed input, textarea",
  Period: "input[type=text], textarea",
};
const CARRIES_ON = "presenting";

export class Presenter {
  private readonly words: Sentences;
  private readonly bar = Object.assign(document.createElement("div"), { className: "presenter-bar" });
  /** Stands in for the reader's own page, so that a class neither sees nor changes what is saved. */
  private readonly copy = document.createElement("main");
  private readonly untouched: string;
  private predictions: Prediction[] = [];
  private slides: Slide[] = [];
  private index = 0;
  private lasting?: AbortController;

  constructor(
    private readonly opener: HTMLElement,
    private readonly own: HTMLElement,
    pageSignal: AbortSignal,
  ) {
    this.words = JSON.parse(opener.dataset["present"]!) as Sentences;
    this.untouched = own.innerHTML.replace(/ keep="[\w-]+"/g, "");
    this.copy.tabIndex = -1;
    opener.addEventListener("click", () => this.begin());
    pageSignal.addEventListener("abort", () => this.end());
  }

  /** A presentation that has run past the end of the lesson before goes on with this one. */
  carryOn(): void {
    if (recallInTab(CARRIES_ON)) this.begin();
    rememberInTab(CARRIES_ON, undefined);
  }

  private get slide(): Slide {
    return this.slides[this.index] ?? [];
  }

  private get lab(): NeuronLab | null | undefined {
    return this.slide.find((block) => block.matches("figure"))?.querySelector("neuron-lab");
  }

  private get unanswered(): Prediction | undefined {
    return this.predictions.find(({ box, isAnswered }) => this.slide.includes(box) && !isAnswered);
  }

  private begin(): void {
    const { copy } = this;
    const { signal } = (this.lasting = new AbortController());
    copy.innerHTML = this.untouched;
    this.own.replaceWith(copy, this.bar);
    this.predictions = enlivenLesson(copy, FORGETFUL);
    this.slides = slidesOf(copy);
    document.body.classList.add("presenting");

    // Where there is no full screen, the slides still fill the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.end(), { signal });
    const takesArrows = watchArrowKeys(signal);
    addEventListener("keydown", (event) => this.keyDown(event, takesArrows(event)), {
      signal,
      capture: true,
    });
    addEventListener("beforeprint", () => this.end(), { signal });
    copy.addEventListener("click", (event) => this.click(event), { signal });
    this.show(0);
  }

  private end(): void {
    if (!this.lasting) return;
    this.lasting.abort();
    this.lasting = undefined;
    this.bar.remove();
    this.copy.replaceWith(this.own);
    document.body.classList.remove("presenting");
    this.opener.focus();
    if (document.fullscreenElement) void document.exitFullscreen();
  }

  private click(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (link?.matches(".next")) rememberInTab(CARRIES_ON, true);
    else if (link) event.preventDefault();
    if (link?.matches(".payoff a")) this.step(1);
    this.renderBar();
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
    if (!this.bar.contains(document.activeElement)) this.copy.focus();
  }

  /** At a question, the first step forward asks for its answer. From the last slide it goes to the next lesson. */
  private step(way: number): void {
    const { unanswered } = this;
    if (this.index + way === this.slides.length)
      return this.copy.querySelector<HTMLElement>(".next")?.click();
    if (way < 0 || !unanswered) return this.show(this.index + way);
    unanswered.reveal();
    this.renderBar();
  }

  private keyDown(event: KeyboardEvent, takesArrows: boolean): void {
    if (hasModifier(event) || this.lab?.hasAttribute("full-screen")) return;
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
        ArrowUp: this.plays && (() => this.lab!.step(1)),
        ArrowDown: this.plays && (() => this.lab!.step(-1)),
        Home: () => this.show(0),
        End: () => this.show(Infinity),
      });
    if (target.matches("main, body")) keys[" "] = () => this.step(1);
    const isClicker = event.code in TYPED_IN && !target.matches(TYPED_IN[event.code]!);
    const act = isClicker ? () => this.plays && this.lab!.togglePlay() : keys[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  private get plays(): boolean {
    return Boolean(this.lab?.matches("[controls~=slider], :not([controls])"));
  }

  private renderBar(): void {
    const { words, index, slides, unanswered, lab } = this;
    render(
      html`${button(words.leave, () => this.end(), { icon: "close" })}
        ${lab ? button(words.again, () => lab.given && lab.load(lab.given), { icon: "reset" }) : nothing}
        <span class="keys">${this.plays ? words.keys : nothing}</span>
        ${button(words.back, () => this.step(-1), { icon: "back", disabled: index === 0 })}
        <span role="status">${index + 1} / ${slides.length}</span>
        ${button(unanswered ? words.answer : words.next, () => this.step(1), { icon: unanswered ? undefined : "forward" })}`,
      this.bar,
    );
  }
}
