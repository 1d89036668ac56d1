// The plots that follow the slider: loss, weights, the loss landscape and the σ curve.
import { html, nothing } from "lit-html";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { selectField } from "../views/controls";
import { pointNumbers } from "../views/data-plot";
import { lossText } from "../views/models";
import { scoreLetter } from "../views/names";
import { type Plot, figure } from "../views/plot";

/** Iteration, loss and a neuron's weights, at the iterations that the run kept for its curves. */
export function history(store: Store): { head: string[]; rows: number[][] } {
  const rows = (store.core.lab.history(store.picked) ?? []) as number[][];
  const weights = (rows[0] ?? []).slice(2).map((_, i) => subscript("w", i));
  return { head: [store.words.say("iteration"), "E", ...weights], rows };
}

function historyNumbers(store: Store): ReturnType<Plot["numbers"]> {
  const { head, rows } = history(store);
  return [
    head,
    ...rows.map(([iteration, ...rest]) => [
      store.words.count(iteration!),
      ...rest.map((value) => store.words.digits(value)),
    ]),
  ];
}

function weightList(store: Store): string {
  const weights = store.result?.weights.slice(0, 6) ?? [];
  return weights.map((weight, i) => `${subscript("w", i)} = ${store.words.digits(weight)}`).join("; ");
}

export function curves(store: Store): unknown {
  const { say, digits } = store.words;
  const { result } = store;
  if (!result) return nothing;
  const numbers = () => historyNumbers(store);
  const summary = say("plot.lossSummary", { iteration: result.iteration, loss: lossText(store, result) });
  const title = say(result.rule ? "plot.weights" : "plot.outputWeights");
  return html`${figure(store, { request: { plot: "loss", labels: [say("iteration"), "E"] }, title: say("plot.loss"), summary, numbers })}
    ${figure(store, { request: { plot: "weights", labels: [say("iteration"), "w"] }, title, summary: result.rule ? weightList(store) : "", numbers })}
    <p class="note">
      ${result.scaling && result.hidden.length === 0 ? say("ownWeights") : nothing}
      ${say(`outcome.${result.outcome}`, { count: result.iterations })}
      ${
        result.optimum
          ? say("optimum", {
              loss: digits(result.optimum[0]),
              weights: result.optimum[1]
                .slice(0, 6)
                .map((w) => digits(w))
                .join("; "),
            })
          : nothing
      }
    </p>`;
}

export function landscape(store: Store): unknown {
  const { say } = store.words;
  const { result } = store;
  if (!result) return nothing;
  const names = result.weights.map((_, i) => subscript("w", i));
  const given = store.view.landscape;
  const pair: [number, number] = given && given[0] !== given[1] ? given : names.length > 2 ? [1, 2] : [0, 1];
  const choose = (which: 0 | 1) =>
    selectField(say(which === 0 ? "axes.across" : "axes.up"), pair[which], [...names.entries()], (weight) => {
      const other = pair[1 - which] === weight ? pair[which] : pair[1 - which]!;
      store.setView({ landscape: which === 0 ? [weight, other] : [other, weight] });
    });
  const held = names.filter((_, i) => !pair.includes(i));
  const plot: Plot = {
    request: { plot: "landscape", labels: pair.map((i) => names[i]!) },
    title: say("panel.landscape"),
    summary: `${weightList(store)}; E = ${lossText(store, result)}${result.scaling ? `. ${say("ownWeights")}` : ""}`,
    numbers: () => historyNumbers(store),
    numbersNote: result.scaling && say("ownWeights"),
  };
  return html`${figure(store, plot)}
    <p class="note">
      ${say("landscape.about")}
      ${held.length > 0 ? say("landscape.held", { weights: held.length > 6 ? [...held.slice(0, 6), "…"] : held }) : nothing}
      ${result.scaling ? say("scaledWeights") : nothing}
      ${store.points.length > 200 ? say("landscape.sample") : nothing}
    </p>
    <div class="fields">${choose(0)}${choose(1)}</div>`;
}

export function sigmoid(store: Store): unknown {
  const { say } = store.words;
  const letter = scoreLetter(store.model);
  return figure(store, {
    request: { plot: "sigmoid", labels: [letter, `σ(${letter})`] },
    title: say("plot.sigmoid"),
    summary: say("wrong", { count: store.result?.misclassified ?? 0 }),
    numbers: () => pointNumbers(store),
    height: 260,
  });
}
