// The search for the smallest network that keeps a chosen ε.
import { html, nothing } from "lit-html";
import type { Attempt } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, cells, numberField, table } from "../views/controls";
import { provedText } from "../views/readout";
import { Study } from "./study";

class Search extends Study<Attempt> {
  wanted?: number;
  /** The size that the findings are for. */
  searched = 0;
}

export function fewest(store: Store): unknown {
  const { say, digits } = store.words;
  const [search, own] = [store.local(Search), store.model?.neighbourhood];
  // Showing a step changes the model, and must not clear the steps.
  const { activation, extraInputs, scale } = store.model ?? {};
  if (
    search.turnTo(
      store.doc.data,
      store.picked,
      JSON.stringify([activation, extraInputs, scale, { ...own, epsilon: 0, method: 0 }]),
    )
  ) {
    search.wanted = undefined;
  }
  const usual =
    typeof own?.epsilon === "number"
      ? own.epsilon
      : Number(((store.result?.epsilon?.ceiling ?? 0) / 2).toPrecision(2));
  const start = () => search.start("fewest", (search.searched = search.wanted ?? usual));
  const show = ({ hidden, seed, startWeights }: Attempt) => {
    const neighbourhood = { ...own, epsilon: search.searched, method: "certified" as const };
    store.edit(withModel(store.doc, store.picked, { hidden, seed, startWeights, neighbourhood }));
  };
  const shape = (hidden: number[]) => (hidden.length > 0 ? hidden.join(" + ") : say("fewest.noLayer"));
  const row = (attempt: Attempt) => {
    const isShown =
      String(store.model?.hidden) === String(attempt.hidden) &&
      store.model?.seed === attempt.seed &&
      store.model.startWeights?.toString() === attempt.startWeights?.toString();
    const name = html`<button
      type="button"
      ?disabled=${!store.allows("settings")}
      @click=${() => show(attempt)}
    >
      <u>${shape(attempt.hidden)}</u>
    </button>`;
    const verdict = html`${provedText(store.words, attempt.certified)}
      <span
        role="img"
        aria-label=${say(attempt.kept ? "round.passed" : "round.failed")}
        class=${attempt.kept ? "passed" : "failed"}
      ></span>`;
    return html`<tr class=${isShown ? "lit" : ""}>
      ${cells([name, say(`change.${attempt.change}`), verdict, digits(attempt.bend, 2)])}
    </tr>`;
  };
  const smallest = search.findings.findLast((attempt) => attempt.kept);
  const head = [say("fewest.neurons"), say("fewest.step"), say("epsilon.certified"), say("fewest.bend")];
  const ended = !search.running && search.findings.length > 0;
  return html`<div class="fields">
      ${numberField(store, say("fewest.epsilon"), search.wanted, (epsilon) => (search.wanted = epsilon && Math.abs(epsilon)), { usual: digits(usual) })}
      ${button(say("fewest.start"), start, { primary: true, disabled: search.running || store.runner.busy || !store.result?.epsilon })}
    </div>
    ${search.progress()}
    <div role="status">
      ${ended ? html`<p class="notice ${smallest ? "good" : ""}">${smallest ? say("fewest.found", { shape: shape(smallest.hidden), epsilon: digits(search.searched) }) : say("fewest.none")}</p>` : nothing}
    </div>
    ${search.findings.length > 0 ? table(say("panel.fewest"), head, search.findings.map(row)) : nothing}
    <p class="note">${say("fewest.about")}</p>`;
}
