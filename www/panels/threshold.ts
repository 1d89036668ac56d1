// The threshold as a slider, with what it does to the two kinds of mistake.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ClassResult } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { field } from "../views/controls";
import { classNames } from "../views/names";
import { type Plot, figure } from "../views/plot";
import { thresholdText } from "../views/readout";
import { slider } from "../views/slider";

export function thresholdSlider(store: Store, { roc, scores }: ClassResult): TemplateResult | typeof nothing {
  if (!roc) return nothing;
  const { say, percent } = store.words;
  const { thresholds } = roc;
  const own = store.model?.threshold ?? 0;
  const notches = thresholds.length - 1;
  const notch = thresholds.findLastIndex((threshold) => threshold <= own + 1e-12);
  const slide = (position: number) => {
    const threshold = thresholds[Math.round(position * notches)] || undefined;
    store.edit(withModel(store.doc, store.picked, { threshold }), "threshold");
  };
  const label = say("setting.threshold");
  const text = thresholdText(store, own);
  const position = Math.max(notch, 0) / notches;
  const [positive, negative] = classNames(store);
  const share = (name: "sensitivity" | "specificity", index: number, of?: string) =>
    html`<div>
      <dt>${say(`roc.${name}`, { name: of })}</dt>
      <dd>${percent(scores.recalls[index] ?? NaN)}</dd>
    </div>`;
  const isOffered = store.spec!.takes.includes("threshold") && store.shows("settings");
  return html`${isOffered ? field(`${label}: ${text}`, slider({ label, text, notches, position, slide, disabled: !store.allows("settings") })) : nothing}
    <dl class="shares">${share("sensitivity", 0, positive)}${share("specificity", 1, negative)}</dl>`;
}

export function rocCurve(store: Store, { roc, scores }: ClassResult): TemplateResult | typeof nothing {
  if (!roc) return nothing;
  const { say, fixed, percent } = store.words;
  const [sensitivity = 0, specificity = 0] = scores.recalls;
  const labels = [say("roc.across"), say("roc.up")];
  const area = say("roc.area", { area: fixed(roc.area, roc.area > 0.9995 && roc.area < 1 ? 6 : 3) });
  const plot: Plot = {
    subject: { kind: "roc", curve: roc.curve, at: [1 - specificity, sensitivity] },
    labels,
    title: say("roc.title"),
    summary: area,
    numbers: () => [labels, ...roc.curve.map((corner) => corner.map(percent))],
    height: 220,
  };
  return figure(store, plot, html`<span class="note">${area}</span>`);
}
