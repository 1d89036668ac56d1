// Changing a picture pixel by pixel, to fool the model by hand.
import { type TemplateResult, html } from "lit-html";
import { type Picked, allowedChange, largestChange, picking } from "../store/pictures";
import type { Store } from "../store/store";
import { clamp } from "../views/clamp";
import { predictionFor, probabilityBars } from "../views/classes";
import { button, checkbox } from "../views/controls";
import { moveInGrid } from "../views/grid-keys";
import { className } from "../views/names";
import { picture } from "../views/picture";
import { answerTo } from "./fooled-picture";

const MOST_BARS = 3;
/** Hints are given for this share of the pixels, those that matter most. */
const HINTED = 0.25;

class Brush {
  direction: 1 | -1 = 1;
  showsHints = false;
  /** The pixel that Tab stops at. */
  focused = 0;
}

/** `pulls` says for each pixel how much more ink there would help the nearest wrong class. */
export function retouching(store: Store, picked: Picked, pulls: number[]): TemplateResult {
  const { say, digits } = store.words;
  const image = store.outline.image!;
  const brush = store.local(Brush);
  const original = picked.pixels;
  const pixels = store.view.retouched ?? original;
  const setBrush = (changes: Partial<Brush>) => {
    Object.assign(brush, changes);
    store.update();
  };
  const moved = (i: number, direction: number) => {
    const value = original[i]! + direction * allowedChange(store.doc);
    return Number(clamp(value, image.min ?? 0, image.max).toPrecision(12));
  };
  const touch = (i: number) => {
    brush.focused = i;
    const wanted = moved(i, brush.direction);
    const retouched = pixels.with(i, pixels[i] === wanted ? original[i]! : wanted);
    store.setView({ ...picking(picked.row, picked.test), retouched });
  };

  const gains = pulls.map((pull, i) => pull * (moved(i, Math.sign(pull)) - original[i]!));
  const least = gains.toSorted((a, b) => b - a)[Math.floor(HINTED * gains.length)] ?? 0;
  const cell = (pixel: number, i: number) => {
    const change = pixel - original[i]!;
    const hint = brush.showsHints && gains[i]! > least ? pulls[i]! : 0;
    const sign = Math.sign(change || hint);
    const place = {
      row: Math.floor(i / image.width) + 1,
      column: (i % image.width) + 1,
      value: digits(pixel),
    };
    const hintText = hint ? ` ${say("fool.hint", { tool: say(hint > 0 ? "fool.add" : "fool.erase") })}` : "";
    return html`<button
      type="button"
      class=${sign > 0 ? "positive" : "negative"}
      tabindex=${i === brush.focused ? 0 : -1}
      aria-label=${say("fool.pixel", place) + hintText}
      aria-pressed=${change !== 0}
      data-sign=${["−", "", "+"][sign + 1]!}
      @click=${() => touch(i)}
    ></button>`;
  };
  const tool = (label: string, direction: 1 | -1) =>
    button(label, () => setBrush({ direction }), { pressed: brush.direction === direction });

  const answer = answerTo(store, pixels) ?? picked.target;
  const isWrongAlready = answerTo(store, original) !== picked.target;
  const outcome = isWrongAlready ? "wrongAlready" : answer === picked.target ? "holds" : "crosses";
  const fields = {
    epsilon: largestChange(original, pixels),
    name: className(store, picked.target),
    answer: className(store, answer),
  };
  return html`<div class="row">
      <div class="segments">${tool(`+ ${say("fool.add")}`, 1)}${tool(`− ${say("fool.erase")}`, -1)}</div>
      ${checkbox(say("fool.hints"), brush.showsHints, (showsHints) => setBrush({ showsHints }))}
    </div>
    <div class="retouch">
      ${picture(store, pixels)}
      <div
        role="group"
        aria-label=${say("fool.changed")}
        .style=${`--columns:${image.width}`}
        @keydown=${moveInGrid}
      >
        ${pixels.map(cell)}
      </div>
    </div>
    <p class="notice ${outcome === "crosses" ? "bad" : ""}" role="status">
      ${say(`fool.${outcome}`, fields)}
    </p>
    ${probabilityBars(store, predictionFor(store, pixels), MOST_BARS)}
    <div class="row">
      ${button(say("fool.restore"), () => store.setViewUndoably({ retouched: undefined }), { disabled: pixels === original })}
    </div>`;
}
