// The loss landscape, on which the start is dragged, the rate is slid, and the loss is read off.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Point } from "../bindings";
import { withPinned } from "../store/edits";
import type { Store } from "../store/store";
import { button, selectField } from "../views/controls";
import { lossText } from "../views/models";
import { outputWeightNames } from "../views/notation";
import { type Plot, figure } from "../views/plot";
import { Explorer } from "./landscape-explorer";
import { historyNumbers, weightList } from "./training-plots";
import { rateSlider } from "./tuning";

const MOST_NAMED = 6;

/** What the 3-D picture of the loss shares with the flat one. */
export function aboutLandscape(store: Store): Pick<Plot, "summary" | "numbers" | "numbersNote"> {
  const { say } = store.words;
  const { result } = store;
  return {
    summary: result
      ? `${weightList(store)}; E = ${lossText(store, result)}${result.scaling ? `. ${say("ownWeights")}` : ""}`
      : "",
    numbers: () => historyNumbers(store),
    numbersNote: result?.scaling && say("ownWeights"),
  };
}

export function landscapeLabels(store: Store): string[] {
  const names = outputWeightNames(store);
  return store.spec!.landscape.map((weight) => names[weight]!);
}

/** The weights that are not on the axes, each with its value. */
function heldWeights(store: Store): string[] {
  const values = store.core.lab.heldWeights(store.picked) ?? [];
  const held = [...outputWeightNames(store).entries()].filter(([i]) => !store.spec!.landscape.includes(i));
  const named = held
    .slice(0, MOST_NAMED)
    .map(([i, name]) => `${name}\u00a0=\u00a0${store.words.digits(values[i] ?? NaN)}`);
  return held.length > MOST_NAMED ? [...named, "…"] : named;
}

/** Which weights the landscape is over, and what becomes of the others. */
export function landscapeAxes(store: Store, about: string): TemplateResult {
  const { say } = store.words;
  const names = outputWeightNames(store);
  const pair = store.spec!.landscape;
  const most = store.core.mostLandscapePoints();
  const choose = (which: 0 | 1) =>
    selectField(say(which === 0 ? "axes.across" : "axes.up"), pair[which], [...names.entries()], (weight) => {
      const other = pair[1 - which] === weight ? pair[which] : pair[1 - which]!;
      store.setView({ landscape: which === 0 ? [weight, other] : [other, weight], landscapeZoom: undefined });
    });
  const held = heldWeights(store);
  return html`<p class="note">
      ${about} ${held.length > 0 ? say("landscape.held", { weights: held.join("; ") }) : nothing}
      ${store.result?.scaling ? say("scaledWeights") : nothing}
      ${store.points.length > most ? say("landscape.sample", { count: most }) : nothing}
    </p>
    <details>
      <summary>${say("landscape.axes")}</summary>
      <div class="fields">${choose(0)}${choose(1)}</div>
    </details>`;
}

function reading(store: Store, explorer: Explorer): TemplateResult {
  const { say, digits } = store.words;
  const { reading: place, mark } = explorer;
  const moves = store.allows("settings");
  const [across, up] = landscapeLabels(store);
  const values = ({ x, y }: Point) => {
    const loss = store.core.lab.lossAt(store.picked, x, y);
    const held = heldWeights(store);
    const weights = [
      ...(held.length === 1 ? held : []),
      `${across} = ${digits(x, 7)}`,
      `${up} = ${digits(y, 7)}`,
    ];
    return `${weights.join("; ")}; E = ${digits(loss ?? NaN)}`;
  };
  return html`<div class="row reading">
    <span class="note" role="status"
      >${place ? values(place) : say(moves ? "landscape.hint" : "landscape.hintLocked")}</span
    >
    ${mark && moves ? button(say("landscape.startHere"), () => explorer.startAt(mark)) : nothing}
  </div>`;
}

export function landscapeFigure(store: Store): TemplateResult {
  const { say } = store.words;
  const explorer = store.local(Explorer);
  const { zooming, listeners } = explorer;
  const plot: Plot = {
    subject: { kind: "landscape", reading: explorer.reading },
    labels: landscapeLabels(store),
    title: say("panel.landscape"),
    ...aboutLandscape(store),
    onLayout: (layout) => (explorer.layout = layout),
    handling: {
      keys: `${say("landscape.keys")} ${say("zoom.keys")}`,
      listeners,
      buttons: () => zooming.panButtons(),
      corner: zooming.fitButton(),
    },
  };
  return html`${figure(store, plot, html`<span class="row end">${zooming.zoomButtons()}</span>`)}
  ${reading(store, explorer)}`;
}

export function landscape(store: Store): unknown {
  const { say } = store.words;
  const { doc, picked, outline } = store;
  const pin = button(say("model.pin"), () => store.edit(withPinned(doc, picked)), {
    disabled: doc.models.length >= outline.most.models,
  });
  const compares = store.allows("models") && store.allows("settings") && !store.spec!.handPlaced;
  return html`${landscapeFigure(store)} ${rateSlider(store, store.local(Explorer).edit)}
  ${compares ? html`<div class="row">${pin}</div>` : nothing} ${landscapeAxes(store, say("landscape.about"))}`;
}
