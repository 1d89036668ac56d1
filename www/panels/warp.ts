// The plane as the last hidden layer sees it.
import { html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { describeData, pointNumbers } from "../views/data-plot";
import { featureNames } from "../views/names";
import { sourceName } from "../views/notation";
import { type Plot, figure } from "../views/plot";
import { fitText } from "../views/readout";
import { slider } from "../views/slider";

const NOTCHES = 50;

class Bending {
  /** From 0, for the plane as it is, to 1. */
  share = 1;
}

export function warp(store: Store): unknown {
  const { say, percent } = store.words;
  const { hidden } = store.spec!.network!;
  const size = hidden.at(-1)!;
  const bending = store.local(Bending);
  const names = featureNames(store);
  const features = store.outline.axes.map((axis) => names[axis]!);
  const neuron = (input: number) => sourceName({ layer: hidden.length, input });
  const mixes = [1, 2].map((number) => say("warp.mix", { number }));
  const plot: Plot = {
    subject: { kind: "warp", bend: bending.share },
    labels: [...(size > 2 ? mixes : [neuron(1), size === 2 ? neuron(2) : features[0]!]), ...features],
    title: say("warp.title"),
    summary: `${describeData(store)} ${store.result ? fitText(store, store.result) : ""}`,
    numbers: () => pointNumbers(store),
  };
  const slide = (share: number) => {
    bending.share = share;
    store.update();
  };
  const hasBorders = store.task !== "number" && (size <= 2 || store.outline.classes.length <= 3);
  return html`${figure(store, plot)}
    <div class="tuner">
      <span class="note">${say("warp.flat")}</span>
      ${slider({ label: say("warp.bend"), text: percent(bending.share), notches: NOTCHES, position: bending.share, slide })}
      <span class="note">${say("warp.bent")}</span>
    </div>
    <p class="note">
      ${say("warp.about")} ${hasBorders ? say("warp.line") : nothing}
      ${size > 2 ? say("warp.many", { count: size }) : nothing}
      ${store.features > 2 ? say("warp.slice") : nothing}
    </p>`;
}
