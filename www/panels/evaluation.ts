// How the model does on points that it was not trained on.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Evaluation, Protocol, Verdict } from "../bindings";
import type { Store } from "../store/store";
import { button, selectField, table } from "../views/controls";
import { numberField } from "../views/number-field";
import { lineSwatch } from "../views/models";
import { className } from "../views/names";
import { type Plot, figure } from "../views/plot";
import { studyStatus } from "./study-status";
import { testFileView } from "./test-file";

const PROTOCOLS: Protocol[] = ["folds", "split", "test", "training"];

export function evaluation(store: Store): unknown {
  const { say, digits } = store.words;
  const input = store.asking({ study: "evaluate" });
  const study = store.studies.of(input);
  const verdict = study?.findings[0];
  const own = store.doc.evaluation ?? {};
  const method = own.method ?? "folds";
  const change = (changes: Evaluation) => store.edit({ ...store.doc, evaluation: { ...own, ...changes } });
  const seed = numberField(store, say("setting.seed"), own.seed, (value) => change({ seed: value }), {
    whole: true,
    usual: "1",
  });
  const details = {
    folds: html`${numberField(store, say("evaluation.folds"), own.folds, (folds) => change({ folds }), { whole: true, usual: "5" })}${seed}`,
    split: html`${numberField(store, say("evaluation.share"), own.testShare, (testShare) => change({ testShare }), { usual: digits(0.25) })}${seed}`,
    test: nothing,
    training: nothing,
  };
  const again = button(say("evaluation.again"), () => store.studies.start(store.core.lab, input), {
    disabled: store.runner.busy,
  });
  return html`<div class="fields">
      ${selectField(
        say("evaluation.method"),
        method,
        PROTOCOLS.map((name) => [name, say(`protocol.${name}`)]),
        (name) => change({ method: name }),
      )}
      ${details[method]}
    </div>
    ${method === "test" && store.allows("points") ? testFileView(store) : nothing}
    ${studyStatus(store, study)}
    ${study?.status === "stopped" ? html`<div class="row">${again}</div>` : nothing}
    ${verdict ? results(store, verdict) : nothing}
    ${study?.status === "done" && !verdict ? html`<p class="notice">${say("evaluation.nothing")}</p>` : nothing}
    <p class="note">${say(method === "training" ? "evaluation.aboutTraining" : "evaluation.about")}</p>`;
}

function results(store: Store, { scores, baseline, confusion, curve, diverged }: Verdict): TemplateResult {
  const { say, percent, count, digits } = store.words;
  const tile = (name: "accuracy" | "baseline" | "balanced", share: number) =>
    html`<div>
      <dt>${say(`score.${name}`)}</dt>
      <dd>${percent(share)}</dd>
    </div>`;
  const classes = [1, -1].map((sign) => className(store, sign));
  const parts = [say("evaluation.training"), say("evaluation.test")];
  const plot: Plot = {
    request: { plot: "evaluation", labels: [say("iteration"), say("evaluation.loss")], rows: curve },
    title: say("plot.loss"),
    summary: parts.map((part, i) => `${part}: ${digits(curve.at(-1)?.[i + 1] ?? NaN)}`).join("; "),
    numbers: () => [
      [say("iteration"), ...parts],
      ...curve.map(([iteration, ...losses]) => [count(iteration), ...losses.map((loss) => digits(loss))]),
    ],
  };
  return html`${diverged > 0 ? html`<p class="notice">${say("notice.diverged")}</p>` : nothing}
    <dl class="tiles">
      ${tile("accuracy", scores.accuracy)}${tile("baseline", baseline)}${tile("balanced", scores.balanced)}
    </dl>
    ${table(
      say("evaluation.confusion"),
      [say("evaluation.confusion"), ...classes.map((name) => say("evaluation.predicted", { name }))],
      confusion.map((row, i) => [say("evaluation.actual", { name: classes[i] }), ...row.map(count)]),
    )}
    ${figure(
      store,
      plot,
      parts.map((part, i) => html`<span class="key note">${lineSwatch(store, i)}${part}</span>`),
    )}`;
}
