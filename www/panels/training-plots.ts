// The plots that follow the slider: loss, weights and the σ curve.
import { html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { pointNumbers } from "../views/data-plot";
import { lossText } from "../views/models";
import { outputWeightNames, scoreLetter } from "../views/notation";
import { type Plot, figure } from "../views/plot";

/** Only so many weights' names are sent to the plot, which has room for far fewer. */
const MOST_NAMES = 32;

/** Iteration, loss and a neuron's weights, at the iterations that the run kept for its curves. */
export function history(store: Store): { head: string[]; rows: number[][] } {
  const rows = store.core.lab.history(store.picked) ?? [];
  const weights = store.spec?.neuron ? outputWeightNames(store) : [];
  return { head: [store.words.say("iteration"), "E", ...weights], rows };
}

export function historyNumbers(store: Store): ReturnType<Plot["numbers"]> {
  const { head, rows } = history(store);
  return [
    head,
    ...rows.map(([iteration, ...rest]) => [
      store.words.count(iteration!),
      ...rest.map((value) => store.words.digits(value)),
    ]),
  ];
}

export function weightList(store: Store): string {
  const weights = store.result?.weights.slice(0, 6) ?? [];
  const names = outputWeightNames(store);
  return weights.map((weight, i) => `${names[i]} = ${store.words.digits(weight)}`).join("; ");
}

export function lossCurve(store: Store): unknown {
  const { say } = store.words;
  const { result } = store;
  if (!result) return nothing;
  return figure(store, {
    subject: { kind: "loss" },
    labels: [say("iteration"), "E"],
    title: say("plot.loss"),
    summary: say("plot.lossSummary", { iteration: result.iteration, loss: lossText(store, result) }),
    numbers: () => historyNumbers(store),
  });
}

export function curves(store: Store): unknown {
  const { say, digits } = store.words;
  const { result } = store;
  if (!result) return nothing;
  const numbers = () => historyNumbers(store);
  const title = say(result.rule ? "plot.weights" : "plot.outputWeights");
  return html`${lossCurve(store)}
    ${figure(store, { subject: { kind: "weights" }, labels: [say("iteration"), "w", ...outputWeightNames(store).slice(0, MOST_NAMES)], title, summary: result.rule ? weightList(store) : "", numbers })}
    <p class="note">
      ${result.scaling && result.hidden.length === 0 ? say("ownWeights") : nothing}
      ${say(`outcome.${result.outcome}`, { count: result.iterations })}
      ${
        result.optimum
          ? say("optimum", {
              loss: digits(result.optimum[0]),
              weights:
                result.optimum[1]
                  .slice(0, 13)
                  .map((w) => digits(w))
                  .join("; ") + (result.weights.length > 13 ? "; …" : ""),
            })
          : nothing
      }
    </p>`;
}

export function sigmoid(store: Store): unknown {
  const { say } = store.words;
  const letter = scoreLetter(store);
  return figure(store, {
    subject: { kind: "sigmoid" },
    labels: [letter, `σ(${letter})`],
    title: say("plot.sigmoid"),
    summary: say("wrong", { count: store.result?.misclassified ?? 0 }),
    numbers: () => pointNumbers(store),
  });
}
