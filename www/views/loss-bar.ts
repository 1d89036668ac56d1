// The loss as one bar, in which each point's part is as long as its contribution.
import { type TemplateResult, html, nothing } from "lit-html";
import { isEqual } from "../store/compare";
import type { Store } from "../store/store";
import { cssColour } from "../style/palette";
import { lossText } from "./models";

export function lossBar(store: Store): TemplateResult | typeof nothing {
  const { result, outline } = store;
  if (!result || !outline.overlays.includes("contributions") || outline.image) return nothing;
  const { say, fixed, digits } = store.words;
  const { parts, rest, sum, divisor } = store.core.lab.lossParts(store.picked)!;
  // Models with the same kind of loss share a scale, so that picking another shows how they compare.
  const alike = store.report.models.filter((_, index) =>
    isEqual(outline.models[index]?.head, store.spec!.head),
  );
  const length = result.loss / Math.max(...alike.map(({ loss }) => loss));
  const amount = (value: number) => (sum > 0.1 && sum < 1e4 ? fixed(value) : digits(value, 3));
  const piece = (value: number, colour: string, name: string, isPicked = false) =>
    html`<span
      class=${isPicked ? "picked-part" : ""}
      title="${name}: ${amount(value)}"
      .style=${`width:${(100 * length * value) / sum || 0}%;--ink:${colour}`}
      ><b>${amount(value)}</b></span
    >`;
  const ofPoint = ([row, value]: [number, number]) => {
    const index = Math.max(outline.classes.indexOf(store.points[row]?.at(-1) ?? NaN), 0);
    const { ink } = store.core.classSymbol(index);
    return piece(
      value,
      cssColour(ink, store.view.colours),
      say("point.number", { number: row + 1 }),
      row === store.pickedPoint,
    );
  };
  const factor = divisor === 1 ? "" : divisor === 2 ? "½\u00a0·" : `1/${divisor}\u00a0·`;
  const [row = 0, largest = 0] = parts.toSorted((a, b) => b[1] - a[1])[0] ?? [];
  const summary = say("lossBar.summary", { sum: amount(sum), number: row + 1, largest: amount(largest) });
  return html`<p class="loss-bar">
    <span><i>E</i>&nbsp;=&nbsp;${factor}</span>
    <span class="parts" role="img" aria-label=${summary}>
      ${parts.map(ofPoint)}${rest > 0 ? piece(rest, "var(--muted)", say("lossBar.rest")) : nothing}
    </span>
    <span>=&nbsp;${lossText(store, result)}</span>
  </p>`;
}
