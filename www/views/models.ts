// One chip per model: the plot's legend, a scoreboard, and the way to pick a model.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ModelReport } from "../bindings";
import type { Store } from "../store/store";
import { modelName } from "./names";
import { fitText } from "./readout";

/** A sample of the nth model's or curve's line. */
export function lineSwatch(store: Store, index: number): TemplateResult {
  const dashes = Array.from(store.core.seriesDashes(index), (length) => 0.75 * length);
  return html`<svg class="line" viewBox="0 0 30 8" aria-hidden="true">
    <path d="M2 4h26" stroke="var(--series-${index})" stroke-dasharray=${dashes.join(" ") || "none"} />
  </svg>`;
}

/** Two decimals, as the AI MAT note prints it, unless that would hide a small loss. */
export function lossText(store: Store, { loss, metrics, rule, schedule }: ModelReport): string {
  const { fixed, digits, count } = store.words;
  if (rule === "perceptron") return count(loss);
  if (metrics && loss >= 1000) return digits(loss);
  if (loss > 0 && loss < 0.1) return digits(loss, 2);
  // Someone who tunes a line by hand must see on which side of a round number its loss is.
  const tuned = schedule.maxIterations === 0 && store.allows("settings");
  const tells = (decimals: number) =>
    !loss.toFixed(decimals).endsWith("0") || Number(loss.toFixed(decimals)) === loss;
  return fixed(loss, tuned ? ([2, 3, 4, 5, 6].find(tells) ?? 2) : 2);
}

export function modelChips(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  // A pinned run is there to be compared, so each chip then gives its iterations. The slider only shows the most.
  const compares = store.doc.models.some((model) => model.pinned);
  const chips = store.doc.models.map((_, index) => {
    const result = store.concealed ? undefined : store.resultOf(index);
    return html`<button
      type="button"
      class="chip"
      aria-pressed=${index === store.picked}
      @click=${() => store.setView({ model: index })}
    >
      <span class="name"
        >${store.outline.image ? nothing : lineSwatch(store, index)}<span
          >${modelName(store, index)}</span
        ></span
      >
      <span class="score">
        ${
          result
            ? html`${result.rule === "perceptron" ? nothing : html`<span><i>E</i> = ${lossText(store, result)}</span>`}
                <span class=${result.misclassified > 0 ? "wrong" : ""}>${fitText(store, result)}</span>
                ${compares ? html`<span>${say("model.iterations", { count: result.iterations })}</span>` : nothing}`
            : store.concealed
              ? html`<span><i>E</i> = ?</span>`
              : "…"
        }
      </span>
    </button>`;
  });
  return chips.length > 0
    ? html`<div class="chips" role="group" aria-label=${say("model.all")}>${chips}</div>`
    : nothing;
}
