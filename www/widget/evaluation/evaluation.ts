// How the model does on points that it was not trained on.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ClassScores, Evaluated, Evaluation, Protocol } from "../../bindings";
import { button, field, note, notice, selectField, table, tableOf } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { namedSwatch, swatch } from "../parts/classes";
import { numberField } from "../parts/number-field";
import { Settings } from "../parts/settings";
import { type Studying, studyStatus } from "../parts/studies";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";
import { testFileView } from "./test-file";

const PROTOCOLS: Protocol[] = ["folds", "split", "test", "training"];
const QUESTION = { study: "evaluate" } as const;

type Needs = Studying | "doc" | "showIteration";

export const evaluation: Panel<Needs> = {
  picture(widget) {
    const { classes, errors } = widget.ask.evaluated() ?? {};
    if (classes?.threshold && widget.controls?.includes("threshold")) return figure(widget, { kind: "roc" });
    if (classes) return [confusionMatrix(widget, classes), scores("tiles", classes.scores)];
    const kind = widget.outline.evaluation.method === "folds" ? "folds" : "evaluation";
    return [figure(widget, { kind }), errors ? tableOf(widget.words.say("errors.all"), errors) : nothing];
  },
  show(widget) {
    const { say } = widget.words;
    const found = widget.ask.evaluated();
    const status = found?.progress.status;
    const { method } = widget.outline.evaluation;
    const again = button(say("evaluation.again"), () => widget.startStudy(QUESTION), {
      disabled: widget.busy,
    });
    return html`<div class="fields">${protocolFields(widget)}</div>
      ${method === "test" && widget.allows("points") ? testFileView(widget) : nothing}
      ${studyStatus(widget, QUESTION, found?.progress)}
      ${status === "stopped" ? html`<div class="row">${again}</div>` : nothing}
      ${found?.progress.hasFindings ? results(widget, found) : notice(status === "done" && say("evaluation.nothing"))}
      ${note(say(method === "training" ? "evaluation.aboutTraining" : "evaluation.about"), say("export.evaluated"))}`;
  },
};

function change(widget: Widget<Needs>, changes: Evaluation): void {
  widget.edit({ evaluation: { ...widget.doc.evaluation, ...changes } });
}

function protocolFields(widget: Widget<Needs>): unknown[] {
  const { say, exact } = widget.words;
  const usual = widget.outline.evaluation;
  const number = (key: "folds" | "testShare" | "seed", label: string) =>
    numberField(widget, label, widget.doc.evaluation?.[key], (value) => change(widget, { [key]: value }), {
      whole: key !== "testShare",
      usual: exact(usual[key]),
    });
  const methods = widget.words.options("protocol", PROTOCOLS);
  return [
    selectField(say("evaluation.method"), usual.method, methods, (method) => change(widget, { method })),
    usual.method === "folds" ? number("folds", say("evaluation.folds")) : nothing,
    usual.method === "split" ? number("testShare", say("evaluation.share")) : nothing,
    ["folds", "split"].includes(usual.method) ? number("seed", say("setting.seed")) : nothing,
  ];
}

function results(widget: Widget<Needs>, found: Evaluated): TemplateResult {
  const { say } = widget.words;
  const { classes, errors } = found;
  const { method } = widget.outline.evaluation;
  const area = () => html`<span class="note">${widget.ask.caption({ kind: "roc" }).summary}</span>`;
  return html`${rewound(widget)} ${notice(found.hasDiverged && say("notice.diverged"))}
  ${thresholdSlider(widget)}
  ${classes ? [scores("tiles", classes.scores), confusionMatrix(widget, classes)] : nothing}
  ${classes?.threshold ? figure(widget, { kind: "roc" }, area()) : nothing}
  ${errors ? [tableOf(say("errors.all"), errors), note(say("errors.about"))] : nothing}
  ${["folds", "split"].includes(method) ? spread(widget, found) : nothing}
  ${method === "folds" ? figure(widget, { kind: "folds" }) : nothing}
  ${figure(widget, { kind: "evaluation" })}`;
}

/** Otherwise a score of 98% could stand beside a plot on which half the points are wrong. */
function rewound(widget: Widget<Needs>): TemplateResult | typeof nothing {
  const { say } = widget.words;
  const { iteration = 0, iterations = 0 } = widget.result ?? {};
  if (iteration >= iterations) return nothing;
  return html`<div class="notice row">
    <p>${say("evaluation.rewound", { iteration })}</p>
    ${widget.allows("transport") ? button(say("evaluation.toEnd"), () => widget.showIteration(undefined)) : nothing}
  </div>`;
}

function scores(look: "tiles" | "shares", named: [string, string][]): TemplateResult {
  const score = ([name, share]: [string, string]) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${share}</dd>
    </div>`;
  return html`<dl class=${look}>${named.map(score)}</dl>`;
}

export function thresholdSlider(widget: Widget): TemplateResult | typeof nothing {
  const threshold = widget.ask.evaluated()?.classes?.threshold;
  if (!threshold) return nothing;
  const { text, stops, stop, scores: shares } = threshold;
  const settings = new Settings(widget);
  const label = widget.shows("settings") && settings.find("threshold")?.label;
  const notches = stops.length - 1;
  const slide = (position: number) =>
    settings.set("threshold", stops[Math.round(position * notches)] || undefined, true);
  const disabled = !widget.allows("settings");
  return html`${label ? field(`${label}: ${text}`, slider({ label, text, notches, position: stop / notches, slide, disabled })) : nothing}
  ${scores("shares", shares)}`;
}

/** With many classes the columns are headed by their shapes alone, which the rows explain. */
function confusionMatrix(widget: Widget, { confusion }: ClassScores): TemplateResult {
  const { say, count } = widget.words;
  const { classes } = widget.names;
  const hasTwo = widget.task === "two";
  const column = (name: string, index: number) => {
    const shape = widget.outline.image
      ? html`<span aria-hidden="true">${name}</span>`
      : swatch(widget, index);
    const text = say("evaluation.predicted", { name });
    return hasTwo ? text : html`${shape}<span class="unseen">${text}</span>`;
  };
  const row = ([counts, recall]: [number[], string], actual: number) => {
    const cell = (own: number, predicted: number) =>
      html`<td class=${predicted === actual ? "hit" : own > 0 ? "miss" : "none"}>${count(own)}</td>`;
    return html`<tr>
      <th scope="row">
        ${hasTwo ? say("evaluation.actual", { name: classes[actual] }) : namedSwatch(widget, actual)}
      </th>
      ${counts.map(cell)}
      <td>${recall}</td>
    </tr>`;
  };
  const head = [say("evaluation.confusion"), ...classes.map(column), say("score.recall")];
  return html`<div class="confusion ${classes.length > 4 ? "dense" : ""}">
      ${table(say("evaluation.confusion"), head, confusion.map(row))}
    </div>
    ${note(!hasTwo && say("evaluation.aboutMatrix"))}`;
}

/** How much the result owes to the shuffle. */
function spread(
  widget: Widget<Needs>,
  { spread: [summary, each] = ["", ""], moreRepeats }: Evaluated,
): TemplateResult {
  const { say } = widget.words;
  return html`${summary ? html`<p class="spread">${summary}</p>` : nothing} ${note(each)}
    ${note(Boolean(widget.result?.threshold) && say("spread.usualThreshold"))}
    <div class="row">
      ${moreRepeats ? button(say("spread.more", { count: moreRepeats }), () => change(widget, { repeats: moreRepeats })) : nothing}
      ${summary ? button(say("spread.once"), () => change(widget, { repeats: undefined })) : nothing}
    </div>`;
}
