// Play, step, and the slider.
import { type TemplateResult, html, nothing } from "lit-html";
import { recallInTab, rememberInTab } from "../../saved/tabs";
import type { Store } from "../state/store";
import { button, select } from "../../controls/controls";
import { numberInput } from "../parts/number-field";
import { slider } from "../../controls/slider";

const NOTCHES = 1000;
const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** At normal speed, how long a long run takes to play, and one step of a short one. */
const WHOLE_RUN_MS = 14_000;
const STEP_MS = 450;
/** With reduced motion, playing shows still pictures this far apart. */
const STILL_MS = 800;

/** An introduction is played this much faster. */
const INTRODUCTION_SPEED = 2.8;

function reducesMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Player {
  speed = 1;
  private frame?: number;

  constructor(private readonly store: Store) {}

  get playing(): boolean {
    return this.frame !== undefined;
  }

  /** The iteration that the slider is at. */
  get current(): number {
    const { glimpse, view, report } = this.store;
    return Math.min(glimpse ?? view.iteration ?? Infinity, report.iterations);
  }

  get movable(): boolean {
    return this.store.allows("transport") && this.store.report.iterations > 0 && !this.store.concealed;
  }

  toggle(): void {
    if (this.playing) this.seek(this.current);
    else if (this.movable) this.play();
  }

  seek(iteration: number): void {
    this.pause();
    this.store.seek(iteration);
  }

  step(by: number): void {
    if (this.movable) this.seek(this.current + by);
  }

  /** Plays an untouched figure once in each tab, without changing its work. `name` tells the figures apart. */
  introduce(name: string): void {
    const { store } = this;
    const key = `played ${location.pathname} ${name}`;
    store.staging.autoplay = false;
    if (store.doc !== store.original || !this.movable || reducesMotion() || recallInTab(key)) return;
    rememberInTab(key, true);
    store.showGlimpse(0);
    this.run(
      0,
      () => INTRODUCTION_SPEED,
      (iteration) => (store.glimpse === undefined ? this.pause() : store.showGlimpse(iteration)),
    );
  }

  pause(): void {
    if (!this.playing) return;
    this.dispose();
    this.store.showGlimpse(undefined);
    this.store.setActivity("playing", false);
    this.store.update();
  }

  dispose(): void {
    cancelAnimationFrame(this.frame ?? 0);
    this.frame = undefined;
  }

  private play(): void {
    const { store } = this;
    const { iteration, iterations } = store.report;
    const start = iteration < iterations ? store.rules.timelinePosition(iteration, iterations) : 0;
    store.setActivity("playing", true);
    this.run(
      start,
      () => this.speed,
      (wanted) => wanted === store.report.iteration || store.seek(wanted),
    );
  }

  private run(position: number, speed: () => number, show: (iteration: number) => unknown): void {
    const { store } = this;
    const interval = reducesMotion() ? STILL_MS : 0;
    let last: number | undefined;
    const tick = (now: number) => {
      this.frame = requestAnimationFrame(tick);
      if (store.busy || now - (last ?? -Infinity) < interval) return;
      const total = store.report.iterations;
      const elapsed = Math.min(now - (last ?? now), STILL_MS + 100);
      position += (speed() * elapsed) / Math.min(WHOLE_RUN_MS, STEP_MS * Math.max(total, 1));
      last = now;
      show(store.rules.timelineIteration(position, total));
      if (position >= 1) this.pause();
    };
    this.frame = requestAnimationFrame(tick);
    store.update();
  }
}

export function transport(store: Store): TemplateResult | typeof nothing {
  if (!store.shows("transport") || !(store.offers("slider") || store.offers("play") || store.offers("steps")))
    return nothing;
  const { say, count, digits } = store.words;
  const player = store.local(Player);
  const { rules } = store;
  const total = store.report.iterations;
  const { current } = player;
  const disabled = !player.movable;
  const seek = (iteration: number) => player.seek(iteration);
  const position = rules.timelinePosition(current, total);
  const slide = (to: number) => seek(rules.timelineIteration(to, total));
  // A notch is too coarse for late iterations and too fine for early ones, so the keys count iterations.
  const keyDown = (event: KeyboardEvent) => {
    const leap = (way: number) => way + rules.timelineIteration(position + way * 0.05, total) - current;
    const step = {
      ArrowRight: 1,
      ArrowUp: 1,
      ArrowLeft: -1,
      ArrowDown: -1,
      PageUp: leap(1),
      PageDown: leap(-1),
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    seek(current + step);
  };
  const rounds = (store.result?.rounds ?? []).map(
    ({ end, passed }) =>
      html`<i
        class=${passed ? "passed" : "failed"}
        .style=${`left:${100 * rules.timelinePosition(end, total)}%`}
      ></i>`,
  );
  const play = button(say(player.playing ? "pause" : "play"), () => player.toggle(), {
    icon: player.playing ? "pause" : "play",
    primary: true,
    disabled,
  });
  const steps = [
    button(say("step.back"), () => seek(current - 1), { icon: "back", disabled: disabled || current === 0 }),
    button(say("step.forward"), () => seek(current + 1), {
      icon: "forward",
      disabled: disabled || current === total,
    }),
  ];
  const track = html`<div class="slider">
    ${slider({ label: say("iteration"), text: say("iteration.of", { iteration: current, total }), notches: NOTCHES, position, slide, keyDown, disabled })}
    ${rounds.length > 0 ? html`<div class="rounds" aria-hidden="true">${rounds}</div>` : nothing}
  </div>`;
  const named = (iteration: number) => `${say("iteration")} ${count(iteration)}`;
  const speeds = SPEEDS.map((speed): [number, string] => [speed, `${digits(speed)}×`]);
  const counter =
    store.controls || !store.offers("tools")
      ? html`<span class="note count" .style=${`--letters:${named(total).length}`}>${named(current)}</span>`
      : html`<div class="row counter" .style=${`--digits:${String(total).length}`}>
          ${numberInput(store, say("iteration.type"), current, (iteration) => seek(iteration!), { whole: true, disabled })}
          <span class="note">/ ${count(total)}</span>
          ${select(say("speed"), player.speed, speeds, (speed) => (player.speed = speed))}
        </div>`;
  return html`<div class="transport quiet">
    <div class="row">${store.offers("play") ? play : nothing} ${store.offers("steps") ? steps : nothing}</div>
    ${store.offers("slider") ? track : nothing} ${counter}
  </div>`;
}
