// How the model does on points that it was not trained on.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ClassResult, Evaluation, NumberResult, Protocol, TestResult } from "../bindings";
import { atThreshold } from "../engine/core";
import type { Store } from "../store/store";
import { button, selectField, table } from "../views/controls";
import { numberField } from "../views/number-field";
import { lineSwatch } from "../views/models";
import { className } from "../views/names";
import { r2Text } from "../views/readout";
import { namedSwatch, swatch } from "../views/classes";
import { type Plot, figure } from "../views/plot";
import { studyStatus } from "./study-status";
import { testFileView } from "./test-file";
import { rocCurve, thresholdSlider } from "./threshold";

const PROTOCOLS: Protocol[] = ["folds", "split", "test", "training"];
const FIRST_REPEATS = 5;

export function evaluation(store: Store): unknown {
  const { say, digits } = store.words;
  const input = store.asking({ study: "evaluate" });
  const study = store.studies.of(input);
  const verdict = study?.findings[0];
  const own = store.doc.evaluation ?? {};
  const usual = store.outline.evaluation;
  const { method } = usual;
  const change = (changes: Evaluation) => store.edit({ ...store.doc, evaluation: { ...own, ...changes } });
  const seed = numberField(store, say("setting.seed"), own.seed, (value) => change({ seed: value }), {
    whole: true,
    usual: String(usual.seed),
  });
  const details = {
    folds: html`${numberField(store, say("evaluation.folds"), own.folds, (folds) => change({ folds }), { whole: true, usual: String(usual.folds) })}${seed}`,
    split: html`${numberField(store, say("evaluation.share"), own.testShare, (testShare) => change({ testShare }), { usual: digits(usual.testShare) })}${seed}`,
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
    ${verdict ? rewound(store) : nothing}
    ${verdict ? results(store, atThreshold(store.core, verdict, store.model?.threshold)) : nothing}
    ${study?.status === "done" && !verdict ? html`<p class="notice">${say("evaluation.nothing")}</p>` : nothing}
    <p class="note">
      ${say(method === "training" ? "evaluation.aboutTraining" : "evaluation.about")}
      ${say("export.evaluated")}
    </p>`;
}

/** Otherwise a score of 98% could stand beside a plot on which half the points are wrong. */
function rewound(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  const { iteration, iterations } = store.result ?? store.report;
  if (iteration >= iterations) return nothing;
  const toEnd = () => store.showIteration(undefined);
  return html`<div class="notice row">
    <p>${say("evaluation.rewound", { iteration })}</p>
    ${store.allows("transport") ? button(say("evaluation.toEnd"), toEnd) : nothing}
  </div>`;
}

function results(store: Store, result: TestResult): TemplateResult {
  const { classes, number, diverged } = result;
  return html`${diverged > 0 ? html`<p class="notice">${store.words.say("notice.diverged")}</p>` : nothing}
  ${classes ? [thresholdSlider(store, classes), scoreTiles(store, classes), confusionMatrix(store, classes), rocCurve(store, classes)] : nothing}
  ${number ? errorTable(store, number) : nothing} ${spread(store, result)} ${foldPictures(store, result)}
  ${lossCurves(store, result)}`;
}

function scoreTiles(store: Store, { scores, baseline }: ClassResult): TemplateResult {
  const { say, percent } = store.words;
  const tile = (name: string, share: number) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${percent(share)}</dd>
    </div>`;
  return html`<dl class="tiles">
    ${tile(say("score.accuracy"), scores.accuracy)}${tile(say(store.task === "two" ? "score.baseline" : "score.largest"), baseline)}
    ${tile(say("score.balanced"), scores.balanced)}
  </dl>`;
}

/** With many classes the columns are headed by their shapes alone, which the rows explain. */
function confusionMatrix(store: Store, { confusion, scores }: ClassResult): TemplateResult {
  const { say, count, percent } = store.words;
  const { classes } = store.outline;
  const hasTwo = store.task === "two";
  const named = (key: "evaluation.predicted" | "evaluation.actual", written: number) =>
    say(key, { name: className(store, written) });
  const column = (written: number) =>
    hasTwo
      ? named("evaluation.predicted", written)
      : html`${store.outline.image ? html`<span aria-hidden="true">${className(store, written)}</span>` : swatch(store, written)}<span
            class="unseen"
            >${named("evaluation.predicted", written)}</span
          >`;
  const row = (counts: number[], actual: number) => {
    const written = classes[actual]!;
    const cell = (own: number, predicted: number) =>
      html`<td class=${predicted === actual ? "hit" : own > 0 ? "miss" : "none"}>${count(own)}</td>`;
    return html`<tr>
      <th scope="row">${hasTwo ? named("evaluation.actual", written) : namedSwatch(store, written)}</th>
      ${counts.map(cell)}
      <td>${percent(scores.recalls[actual] ?? NaN)}</td>
    </tr>`;
  };
  const head = [say("evaluation.confusion"), ...classes.map(column), say("score.recall")];
  return html`<div class="confusion">${table(say("evaluation.confusion"), head, confusion.map(row))}</div>
    ${hasTwo ? nothing : html`<p class="note">${say("evaluation.aboutMatrix")}</p>`}`;
}

function errorTable(store: Store, result: NumberResult): TemplateResult {
  const { say, digits } = store.words;
  const isHeldOut = store.outline.evaluation.method !== "training";
  const rows = (["training", "heldOut", "baseline"] as const)
    .filter((name) => isHeldOut || name !== "heldOut")
    .map((name) => [
      say(`errors.${name}`),
      digits(result[name].rmse),
      digits(result[name].mae),
      r2Text(store.words, result[name]),
    ]);
  return html`${table(say("errors.all"), ["", "RMSE", "MAE", "R²"], rows)}
    <p class="note">${say("errors.about")}</p>`;
}

/** The RMSE, or the share that is wrong. */
export function errorText({ task, words }: Store, error: number): string {
  return task === "number" ? words.digits(error, 3) : words.percent(error);
}

export function errorName({ task, words }: Store): string {
  return task === "number" ? "RMSE" : words.say("errors.wrong");
}

/** How much the result owes to the shuffle. */
function spread(store: Store, { repeats: errors }: TestResult): TemplateResult | typeof nothing {
  const { say } = store.words;
  const { method, repeats } = store.outline.evaluation;
  if (method !== "folds" && method !== "split") return nothing;
  const values = errors.map((error) => (store.task === "number" ? error : 1 - error));
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const text = (value: number) => errorText(store, value);
  const repeat = (count?: number) =>
    store.edit({ ...store.doc, evaluation: { ...store.doc.evaluation, repeats: count } });
  const more = Math.min(repeats < FIRST_REPEATS ? FIRST_REPEATS : 2 * repeats, store.outline.most.repeats);
  const summary = say("spread.summary", {
    name: store.task === "number" ? "RMSE" : say("score.accuracy"),
    count: values.length,
    mean: text(mean),
    low: text(Math.min(...values)),
    high: text(Math.max(...values)),
  });
  return html`${
      values.length > 1
        ? html`<p class="spread">${summary}</p>
            <p class="note">${values.map(text).join(" · ")}</p>`
        : nothing
    }
    ${store.model?.threshold ? html`<p class="note">${say("spread.usualThreshold")}</p>` : nothing}
    <div class="row">
      ${more > repeats ? button(say("spread.more", { count: more }), () => repeat(more)) : nothing}
      ${repeats > 1 ? button(say("spread.once"), () => repeat(undefined)) : nothing}
    </div>`;
}

function foldPictures(store: Store, { parts }: TestResult): TemplateResult | typeof nothing {
  if (store.outline.evaluation.method !== "folds") return nothing;
  const { say, count } = store.words;
  const captions = parts.map(({ error }, i) => `${i + 1}: ${errorText(store, error)}`);
  const plot: Plot = {
    subject: { kind: "folds", fits: parts.map(({ fit }) => fit) },
    labels: captions,
    title: say("folds.title", { error: errorName(store) }),
    summary: captions.join("; "),
    numbers: () => [
      [say("folds.fold"), say("data.size"), errorName(store)],
      ...parts.map((part, i) => [count(i + 1), count(part.count), errorText(store, part.error)]),
    ],
    height: Math.min(Math.ceil(parts.length / 3), 4) * 104,
  };
  return html`${figure(store, plot)}
    <p class="note">${say("folds.about")}</p>`;
}

export function trainingAndTest(store: Store): { names: string[]; legend: TemplateResult[] } {
  const names = [store.words.say("evaluation.training"), store.words.say("evaluation.test")];
  return {
    names,
    legend: names.map((name, i) => html`<span class="key note">${lineSwatch(store, i)}${name}</span>`),
  };
}

function lossCurves(store: Store, { curve }: TestResult): TemplateResult {
  const { say, count, digits } = store.words;
  const { names, legend } = trainingAndTest(store);
  const plot: Plot = {
    subject: { kind: "evaluation", curve },
    labels: [say("iteration"), say("evaluation.loss")],
    title: say("plot.loss"),
    summary: names.map((name, i) => `${name}: ${digits(curve.at(-1)?.[i + 1] ?? NaN)}`).join("; "),
    numbers: () => [
      [say("iteration"), ...names],
      ...curve.map(([iteration, ...losses]) => [count(iteration), ...losses.map((loss) => digits(loss))]),
    ],
  };
  return figure(store, plot, legend);
}
