// How the model does on points that it was not trained on.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Evaluation, Protocol, Verdict } from "../bindings";
import type { Store } from "../store/store";
import { button, numberField, selectField, table } from "../views/controls";
import { lineSwatch } from "../views/models";
import { className } from "../views/names";
import { type Plot, figure } from "../views/plot";
import { TestFile, filePicker, readTestFile } from "./importer";
import { Study } from "./study";

const PROTOCOLS: Protocol[] = ["folds", "split", "test", "training"];

class Evaluator extends Study<Verdict> {}

export function evaluation(store: Store): unknown {
  const { say, digits } = store.words;
  const [study, own] = [store.local(Evaluator), store.doc.evaluation ?? {}];
  const method = own.method ?? "folds";
  const change = (changes: Evaluation) => store.edit({ ...store.doc, evaluation: { ...own, ...changes } });
  const idle = !store.runner.busy && !store.activities.has("dragging") && store.runner.has("full");
  if (idle && study.turnTo(store.doc.data, store.model, store.doc.evaluation)) study.start("evaluate");
  const [[verdict], dropped] = [study.findings, store.doc.data.test && store.local(TestFile).dropped];
  const seed = numberField(store, say("setting.seed"), own.seed, (value) => change({ seed: value }), {
    whole: true,
    usual: "1",
  });
  const details = {
    folds: html`${numberField(store, say("evaluation.folds"), own.folds, (folds) => change({ folds }), { whole: true, usual: "5" })}${seed}`,
    split: html`${numberField(store, say("evaluation.share"), own.testShare, (testShare) => change({ testShare }), { usual: digits(0.25) })}${seed}`,
    test: store.allows("points")
      ? filePicker(say("evaluation.testFile"), (file) => readTestFile(store, file))
      : nothing,
    training: nothing,
  };
  const silence = study.stopped
    ? html`<div class="row">${button(say("evaluation.again"), () => study.start("evaluate"))}</div>`
    : html`<p class="notice">${say("evaluation.nothing")}</p>`;
  return html`<div class="fields">
      ${selectField(
        say("evaluation.method"),
        method,
        PROTOCOLS.map((name) => [name, say(`protocol.${name}`)]),
        (name) => change({ method: name }),
      )}
      ${details[method]}
    </div>
    ${method === "test" && dropped ? html`<p class="notice">${say("notice.dropped", { count: dropped.length, rows: dropped.slice(0, 100).map(String) })}</p>` : nothing}
    ${study.progress()} ${verdict ? results(store, verdict) : study.running || !idle ? nothing : silence}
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
      parts.map((part, i) => html`<span class="key note">${lineSwatch(i)}${part}</span>`),
    )}`;
}
