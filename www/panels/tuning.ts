// The settings that are tried again and again, and so have sliders and handles beside the plots.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Model } from "../bindings";
import { withModel, withView } from "../store/edits";
import type { Store } from "../store/store";
import { field } from "../views/controls";
import { numberInput } from "../views/number-field";
import { slider } from "../views/slider";

/** The rate's slider reaches so many powers of ten below the rate that it first saw, and so many in all. */
const POWERS_BELOW = 2;
const POWERS = 4;
const NOTCHES_PER_POWER = 40;

/**
 * The settings that training chose by itself, to be written into the model. A rate or a weight that the user
 * sets was chosen while looking at those, so they must not be chosen anew.
 */
export function keptChoices(store: Store): Partial<Model> {
  const { decorrelated, robust, scaling, l2 } = store.result ?? {};
  return {
    ...(decorrelated && { decorrelate: true }),
    ...(robust && { robust }),
    ...(scaling?.cap && { capped: true }),
    ...(l2 && { l2 }),
  };
}

/** The range of the rate's slider. It only moves when the rate leaves it, or it would shift under the finger. */
class RateRange {
  private lowest?: number;

  lowestPowerFor(rate: number): number {
    const power = Math.log10(rate);
    if (this.lowest === undefined || power < this.lowest - 1e-9 || power > this.lowest + POWERS + 1e-9)
      this.lowest = Math.round(power) - POWERS_BELOW;
    return this.lowest;
  }
}

/** `edit` applies a change, as one step of a `gesture` if it has one. */
export function rateSlider(
  store: Store,
  edit = (changes: Partial<Model>, gesture?: string) =>
    store.edit(withModel(store.doc, store.picked, changes), gesture),
): TemplateResult | typeof nothing {
  const { say, exact, digits } = store.words;
  const rate = store.model?.learningRate ?? store.result?.schedule.learningRate;
  if (!rate || store.spec!.handPlaced || !store.shows("settings")) return nothing;
  const disabled = !store.allows("settings");
  const lowest = store.local(RateRange).lowestPowerFor(rate);
  const set = (learningRate: number | undefined, gesture?: string) =>
    edit({ learningRate, ...(learningRate !== undefined && keptChoices(store)) }, gesture);
  const slide = (position: number) =>
    set(Number((10 ** (lowest + POWERS * position)).toPrecision(2)), `rate ${store.picked}`);
  const position = (Math.log10(rate) - lowest) / POWERS;
  const usual = store.result?.searchesRate ? say("setting.searched") : exact(Number(rate.toPrecision(3)));
  return html`<div class="tuner">
    <i aria-hidden="true">η</i>
    ${slider({ label: say("landscape.rate"), text: digits(rate), notches: POWERS * NOTCHES_PER_POWER, position, slide, disabled })}
    ${numberInput(store, say("setting.learningRate"), store.model!.learningRate, (typed) => set(typed), { usual, disabled })}
  </div>`;
}

export function degreeSlider(store: Store): TemplateResult {
  const label = store.words.say("setting.degree");
  const { degree } = store.spec!.neuron!;
  const notches = store.outline.most.degree - 1;
  const slide = (position: number) => {
    const changed = withModel(store.doc, store.picked, { degree: 1 + Math.round(position * notches) });
    store.edit(withView(changed, { iteration: undefined }), "degree");
  };
  const disabled = !store.allows("settings");
  return field(
    `${label}: ${degree}`,
    slider({ label, text: String(degree), notches, position: (degree - 1) / notches, slide, disabled }),
  );
}
