// Remedies for a rare class, side by side on held-out points.
import { html, nothing } from "lit-html";
import type { RemedyScores } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checkbox, table } from "../views/controls";
import { Study } from "./study";

class Comparison extends Study<RemedyScores> {}

export function rare(store: Store): unknown {
  const { say, percent } = store.words;
  const [study, { data }] = [store.local(Comparison), store.doc];
  // The comparison sets the class weights itself, so trying them keeps its results.
  study.turnTo(data, JSON.stringify({ ...store.model, classWeights: undefined }));
  const rows = study.findings.map((scores) => [
    say(`remedy.${scores.remedy}`),
    ...[scores.rare, scores.common, scores.balanced].map(percent),
  ]);
  const hasBoth = (points: number[][] = [], least: number) =>
    [1, -1].every((sign) => points.filter((point) => point.at(-1) === sign).length >= least);
  const enough = hasBoth(data.points, 2);
  const heldOut = hasBoth(data.test, 1)
    ? "rare.onTest"
    : data.generate && store.features === 2
      ? "rare.onFresh"
      : "rare.onFolds";
  return html`<div class="row">
      ${button(say("rare.start"), () => study.start("rare"), { primary: true, disabled: study.running || store.runner.busy || !enough })}
    </div>
    ${study.progress()}
    ${rows.length > 0 ? table(say("panel.rare"), [say("rare.remedy"), say("rare.rare"), say("rare.common"), say("score.balanced")], rows) : nothing}
    ${store.allows("settings") ? checkbox(say("setting.classWeights"), store.model?.classWeights ?? false, (classWeights) => store.edit(withModel(store.doc, store.picked, { classWeights }))) : nothing}
    <p class="note">${say(enough ? heldOut : "rare.tooFew")}</p>`;
}
