// How far a study has got, or that it was stopped before it had its answer.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import type { Study } from "../store/studies";
import { progressBar } from "../views/controls";

export function studyStatus({ words }: Store, study: Study<unknown> | undefined): TemplateResult {
  const stopped = study?.findings.length ? "study.stoppedEarly" : "study.stopped";
  return html`${study?.status === "running" ? progressBar(words, words.say("working"), study.progress, () => study.stop()) : nothing}
    <div role="status">
      ${study?.status === "stopped" ? html`<p class="notice">${words.say(stopped)}</p>` : nothing}
    </div>`;
}
