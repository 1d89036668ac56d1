// One chip per model: the plot's legend, a scoreboard, and the way to pick a model.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ModelReport } from "../bindings";
import type { Store } from "../store/store";
import { modelName } from "./names";

/** The same patterns as the core's `series_dashes`. */
const DASHES = ["none", "6 5", "0.5 4.5", "12 5"];

export function lineSwatch(index: number): TemplateResult {
  return html`<svg
    class="line"
    viewBox="0 0 24 8"
    aria-hidden="true"
    .style=${`color:var(--series-${index % 4})`}
  >
    <path d="M2 4h20" stroke-dasharray=${DASHES[index % 4]!} />
  </svg>`;
}

/** Two decimals, as in the note, unless that would hide a small loss. */
export function lossText(store: Store, { loss, rule }: ModelReport): string {
  const { fixed, digits, count } = store.words;
  return rule === "perceptron" ? count(loss) : loss > 0 && loss < 0.1 ? digits(loss, 2) : fixed(loss);
}

export function modelChips(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  const chips = store.doc.models.map((model, index) => {
    const result = store.resultOf(index);
    return html`<button
      type="button"
      class="chip"
      aria-pressed=${index === store.picked}
      @click=${() => store.setView({ model: index })}
    >
      <span class="name">${lineSwatch(index)}<span>${modelName(store, model)}</span></span>
      <span class="score">
        ${
          result
            ? html`${result.rule === "perceptron" ? nothing : html`<span><i>E</i> = ${lossText(store, result)}</span>`}
                <span class=${result.misclassified > 0 ? "wrong" : ""}
                  >${say("wrong", { count: result.misclassified })}</span
                >`
            : "…"
        }
      </span>
    </button>`;
  });
  return chips.length > 0
    ? html`<div class="chips" role="group" aria-label=${say("model.all")}>${chips}</div>`
    : nothing;
}
