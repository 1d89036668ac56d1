// A picture, a small change, and their sum, with the model's answers.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Picked } from "../store/pictures";
import type { Store } from "../store/store";
import { predictionFor, probabilityText } from "../views/classes";
import { className } from "../views/names";
import { captioned, picture } from "../views/picture";

/** The class that the model gives these pixels, written as the last number of a point would be. */
export function answerTo(store: Store, pixels: number[]): number | undefined {
  return predictionFor(store, pixels)?.answer;
}

/** The picture with the answer that it gets, and how sure that is. */
function answered(store: Store, { target }: Picked, pixels: number[], title: string): TemplateResult {
  const { answer = target, probabilities = [] } = predictionFor(store, pixels) ?? {};
  const probability = probabilities[store.outline.classes.indexOf(answer)];
  const caption = html`<strong class=${answer === target ? "" : "fooled"}>${className(store, answer)}</strong>
    ${probability === undefined ? nothing : probabilityText(store, probability)}`;
  return captioned(picture(store, pixels), caption, title);
}

/** A change of `epsilon` gets the full colour. */
export function comparison(store: Store, picked: Picked, changed: number[], epsilon: number): TemplateResult {
  const { say } = store.words;
  const change = changed.map((pixel, i) => pixel - picked.pixels[i]!);
  const enlarged = picture(store, change, { full: 1.5 * epsilon || 1, signed: true });
  return html`<div class="sum-of-pictures">
    ${answered(store, picked, picked.pixels, say("fool.original"))}<span>+</span>
    ${captioned(enlarged, say("fool.change"), say("fool.changeAbout"))}<span>=</span>
    ${answered(store, picked, changed, say("fool.changed"))}
  </div>`;
}
