// Training error and test error as the model grows, by its degree or by the size of its layers.
import { type TemplateResult, html, nothing } from "lit-html";
import type { SweepStep } from "../bindings";
import { trainsAlike } from "../store/compare";
import type { Store } from "../store/store";
import { button, choiceRow, table } from "../views/controls";
import { type Plot, figure } from "../views/plot";
import { errorName, errorText, trainingAndTest } from "./evaluation";
import { studyStatus } from "./study-status";
import { degreeSlider } from "./tuning";

export function sweep(store: Store): unknown {
  const { say } = store.words;
  const input = store.asking({ study: "sweep" });
  const study = store.studies.of(input);
  const steps = study?.findings ?? [];
  const byDegree = store.spec!.neuron !== undefined;
  const canStart = study?.status !== "running" && !store.runner.busy;
  const start = button(say("sweep.start"), () => store.studies.start(store.core.lab, input), {
    primary: true,
    disabled: !canStart,
  });
  const { method } = store.outline.evaluation;
  return html`${byDegree && store.shows("settings") ? degreeSlider(store) : nothing}
    ${!byDegree || study?.status === "stopped" ? html`<div class="row">${start}</div>` : nothing}
    ${steps.length > 0 ? findings(store, steps, say(byDegree ? "setting.degree" : "sweep.neurons")) : nothing}
    ${studyStatus(store, study)}
    ${study?.status === "done" && steps.length === 0 ? html`<p class="notice">${say("evaluation.nothing")}</p>` : nothing}
    <p class="note">
      ${say(byDegree ? "sweep.aboutDegree" : "sweep.aboutSize", { method: say(`protocol.${method}`) })}
    </p>`;
}

function findings(store: Store, steps: SweepStep[], sizeName: string): TemplateResult {
  const { say, count } = store.words;
  const { neuron, network } = store.spec!;
  const { names, legend } = trainingAndTest(store);
  const size = neuron?.degree ?? (new Set(network?.hidden).size === 1 ? network?.hidden[0] : undefined);
  const unit = store.task === "number" ? 1 : 100;
  const texts = ({ training, test, diverged }: SweepStep) =>
    [training, test].map((error) => (diverged ? say("sweep.diverged") : errorText(store, error)));
  const head = [sizeName, ...names];
  // The sweep's polynomials have default settings, so their errors are not those of one that has gone astray.
  const hasStrayed = neuron && store.result?.notices.length;
  const shown = hasStrayed ? undefined : steps.find((step) => step.size === size);
  const summary = shown
    ? `${sizeName}: ${size}; ${names.map((name, i) => `${name}: ${texts(shown)[i]}`).join("; ")}`
    : "";
  const plot: Plot = {
    subject: {
      kind: "sweep",
      errors: steps
        .filter(({ diverged }) => !diverged)
        .map((step) => [step.size, unit * step.training, unit * step.test]),
      size: hasStrayed ? undefined : size,
    },
    labels: [sizeName, store.task === "number" ? errorName(store) : `${errorName(store)} (%)`],
    title: errorName(store),
    summary,
    numbers: () => [head, ...steps.map((step) => [count(step.size), ...texts(step)])],
    height: 220,
  };
  const row = (step: SweepStep) =>
    choiceRow(count(step.size), texts(step), {
      isShown: neuron ? step === shown : trainsAlike(step.model, store.model),
      show: () => store.showFound(step.model),
      disabled: !store.allows("settings"),
    });
  return html`${figure(store, plot, legend)} ${summary ? html`<p role="status">${summary}</p>` : nothing}
    <details ?open=${!neuron}>
      <summary>${say("sweep.rows")}</summary>
      ${table(say("panel.sweep"), head, steps.map(row))}
    </details>`;
}
