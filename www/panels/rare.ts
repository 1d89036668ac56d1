// Remedies for a rare class: as settings, and side by side on held-out points.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Copies, Model, RemedyScores } from "../bindings";
import { trainsAlike } from "../store/compare";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, checkbox, choiceRow, selectField, table } from "../views/controls";
import { shapeField } from "./neighbourhoods";
import { studyStatus } from "./study-status";

const COPIES: Copies[] = ["droppedCoordinates", "randomShifts"];

export function rare(store: Store): unknown {
  const { say } = store.words;
  const input = store.asking({ study: "rare" });
  const study = store.studies.of(input);
  const findings = study?.findings ?? [];
  const testedOn = findings[0]?.testedOn;
  const head = [say("rare.remedy"), say("rare.rare"), say("rare.common"), say("score.balanced")];
  const disabled = study?.status === "running" || store.runner.busy;
  return html`<div class="row">
      ${button(say("rare.start"), () => store.studies.start(store.core.lab, input), { primary: true, disabled })}
    </div>
    ${studyStatus(store, study)}
    ${
      testedOn
        ? html`${table(
              say("panel.rare"),
              head,
              findings.map((scores) => row(store, scores)),
            )}
            <p class="note">
              ${say(`rare.${testedOn.code}`, { count: testedOn.count })} ${say("rare.choose")}
            </p>`
        : nothing
    }
    ${study?.status === "done" && !testedOn ? html`<p class="notice">${say("rare.tooFew")}</p>` : nothing}
    ${
      store.shows("settings")
        ? html`<fieldset ?disabled=${!store.allows("settings")}>
            <legend>${say("rare.settings")}</legend>
            ${remedySettings(store, shapeField(store, say("panel.neighbourhoods")))}
          </fieldset>`
        : nothing
    }`;
}

/** Class weights and copies, with any `other` field beside them. */
export function remedySettings(store: Store, other: unknown = nothing): TemplateResult {
  const { say } = store.words;
  const model = store.model!;
  const change = (changes: Partial<Model>) => store.edit(withModel(store.doc, store.picked, changes));
  const options = COPIES.map((copies): [Copies, string] => [copies, say(`remedy.${copies}`)]);
  const copies = selectField(
    say("setting.copies"),
    model.copies,
    [[undefined, say("remedy.none")], ...options],
    (chosen) => change({ copies: chosen }),
  );
  const count = store.result?.copies;
  return html`${checkbox(say("setting.classWeights"), store.spec!.classWeights, (on) => change({ classWeights: on || undefined }))}
  ${store.task === "two" ? html`<div class="fields roomy">${store.spec!.takes.includes("copies") ? copies : nothing} ${other}</div>` : nothing}
  ${model.neighbourhood ? html`<p class="note">${say("rare.noCopies")}</p>` : nothing}
  ${count ? html`<p class="note">${say("rare.copies", { count })}</p>` : nothing}`;
}

function row(store: Store, scores: RemedyScores): TemplateResult {
  const { say, percent } = store.words;
  const shares = [scores.rare, scores.common, scores.balanced].map(percent);
  return choiceRow(say(`remedy.${scores.remedy}`), shares, {
    isShown: trainsAlike(scores.model, store.model),
    show: () => store.showFound(scores.model),
    disabled: !store.allows("settings"),
  });
}
