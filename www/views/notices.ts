// The messages under the plot.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ModelReport, Notice } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button } from "./controls";
import { modelName } from "./names";
import { thresholdText } from "./readout";
import { falseClaim, provedText } from "./sizes";

const MOST_LISTED_ROWS = 20;

function noticeText(store: Store, result: ModelReport, notice: Notice): string {
  const { say } = store.words;
  if (notice.code === "rateTooLarge") {
    const fields = {
      rate: result.schedule.learningRate,
      largest: provedText(store.words, notice.largest * (1 - 1e-9)),
    };
    return say(result.outcome === "diverged" ? "notice.rateTooLarge" : "notice.rateWillDiverge", fields);
  }
  if (notice.code === "plateau" && notice.better === 0) return say("notice.plateauSeparable");
  if (notice.code === "zeroWeights" && store.task === "classes") return say("notice.zeroScores");
  if (notice.code === "noPoints" && store.task === "number") return say("notice.noNumbers");
  return say(`notice.${notice.code}`, { ...notice, count: result.iterations });
}

function settingName({ words }: Store, key: string): string {
  const label = `setting.${key}`;
  return words.has(label) ? words.say(label) : key;
}

export function droppedText({ words }: Store, dropped: number[]): string {
  const rows = dropped.slice(0, MOST_LISTED_ROWS).map(String);
  return words.say("notice.dropped", {
    count: dropped.length,
    rows: dropped.length > rows.length ? [...rows, "…"] : rows,
  });
}

export function noticeTexts(store: Store): string[] {
  const { say } = store.words;
  const { models, data } = store.doc;
  const texts = models.flatMap((_, index) => {
    const result = store.resultOf(index);
    return (result?.notices ?? []).flatMap((notice) => {
      const isStuck = notice.code === "plateau" || notice.code === "stuck";
      const remedy = isStuck ? result!.advice?.remedy : undefined;
      const text =
        noticeText(store, result!, notice) + (remedy ? ` ${say(`advice.${remedy.code}`, remedy)}` : "");
      if (notice.code === "zeroWeights") return index === store.picked ? text : [];
      const general = ["noPoints", "oneClass", "stopped"].includes(notice.code);
      return general || models.length === 1 ? text : `${modelName(store, index)}: ${text}`;
    });
  });
  if (store.model?.neighbourhood?.method === "paper") texts.push(...falseClaim(store));
  if (data.dropped?.length) texts.push(droppedText(store, data.dropped));
  for (const { from, to, count } of store.moved.swapped ?? [])
    texts.push(
      say(count > 1 ? "notice.swappedMany" : "notice.swapped", {
        count,
        from: say(`kind.${from}`),
        to: say(`kind.${to}`),
      }),
    );
  if (store.moved.hasReplacedModels) texts.push(say("notice.replacedModels"));
  for (const how of ["setAside", "reset"] as const) {
    const settings = [...new Set(store.moved[how])].map((key) => settingName(store, key));
    if (settings.length > 0) texts.push(say(`notice.${how}`, { settings }));
  }
  return [...new Set(texts)];
}

export function notices(store: Store): TemplateResult {
  const stopped = store.report.models.some((model) =>
    model.notices.some((notice) => notice.code === "stopped"),
  );
  const models = () => store.doc.models.map((model) => ({ ...model, stoppedAt: undefined }));
  const advice = store.allows("settings") && !store.runner.busy ? store.result?.advice : undefined;
  const carryOn = () => store.edit({ ...store.doc, models: models() });
  return html`${noticeTexts(store).map((text) => html`<p class="notice">${text}</p>`)}
  ${stopped ? html`<div class="row">${button(store.words.say("retrain"), carryOn)}</div>` : nothing}
  ${advice ? html`<div class="row">${button(store.words.say("advice.follow"), () => store.showFound(advice.model))}</div>` : nothing}
  ${movedThreshold(store)}`;
}

/** Away from its slider, a moved threshold would make the boundary look wrong. */
function movedThreshold(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  const threshold = store.model?.threshold;
  if (!threshold || store.view.panel === "evaluation") return nothing;
  const reset = () => store.edit(withModel(store.doc, store.picked, { threshold: undefined }));
  return html`<p class="notice">${say("notice.threshold", { threshold: thresholdText(store, threshold) })}</p>
    ${store.allows("settings") ? html`<div class="row">${button(say("roc.reset"), reset)}</div>` : nothing}`;
}
