// What a screen reader hears when the picture has changed.
import { type TemplateResult, html } from "lit-html";
import type { Store } from "../store/store";
import { predictionFor } from "./classes";
import { describeData } from "./data-plot";
import { lossText } from "./models";
import { featureNames, modelName, targetText } from "./names";
import { noticeTexts } from "./notices";
import { equations, fitText } from "./readout";
import { provedText } from "./sizes";

const MOST_COORDINATES = 6;
/** How long things must stand still before a screen reader hears of them. */
const QUIET_MS = 600;

class Announcer {
  spoken = "";
  private latest?: string;
  /** What the timer was set for. */
  private considered: unknown[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly store: Store) {}

  /** Says nothing about the state a widget starts in, nor about any that passes quickly. */
  consider(): void {
    const { store } = this;
    this.latest ??= describe(store);
    const state = [store.doc, store.report, store.words];
    if (state.every((part, i) => part === this.considered[i])) return;
    this.dispose();
    this.considered = state;
    this.timer = setTimeout(() => this.speak(), QUIET_MS);
  }

  private speak(): void {
    const { store } = this;
    if (!store.ready || store.runner.busy) return this.dispose();
    const text = describe(store);
    if (text === this.latest) return;
    this.spoken = this.latest = text;
    store.update();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.considered = [];
  }
}

function describe(store: Store): string {
  const { say, digits } = store.words;
  const { result, model, pickedPoint } = store;
  const parts = [describeData(store)];
  if (pickedPoint !== undefined) {
    const point = store.points[pickedPoint]!;
    const names = featureNames(store);
    const place = names.slice(0, MOST_COORDINATES).map((name, i) => `${name} = ${digits(point[i]!)}`);
    parts[0] = `${say("point.number", { number: pickedPoint + 1 })}: ${place.join("; ")}; ${targetText(store, point.at(-1)!)}.`;
    const found = store.task === "two" ? undefined : predictionFor(store, point.slice(0, -1));
    if (found) parts.push(say("predict.plain", { name: targetText(store, found.answer) }));
  }
  if (result && model) {
    const wrong = fitText(store, result);
    parts.push(
      say("summary.model", {
        name: modelName(store, store.picked),
        iteration: result.iteration,
        loss: lossText(store, result),
        wrong,
      }),
    );
    if (result.rule && !store.outline.image)
      parts.push(...equations(store, result).map((text) => `${text}.`));
    if (result.test)
      parts.push(`${say("heldOut.certified")}: ${store.words.percent(result.test.certified)}.`);
    else if (result.epsilon)
      parts.push(`${say("epsilon.certified")}: ${provedText(store.words, result.epsilon.certified)}.`);
  }
  return [...parts, ...noticeTexts(store)].join(" ");
}

export function summary(store: Store): TemplateResult {
  const announcer = store.local(Announcer);
  if (store.active || store.concealed || store.glimpse !== undefined) announcer.dispose();
  else if (!store.runner.busy) announcer.consider();
  return html`<p class="unseen" role="status">${announcer.spoken}</p>`;
}
