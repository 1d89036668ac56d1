// Remedies for a rare class: as settings, and side by side on held-out points.
import { html, nothing } from "lit-html";
import { note, notice } from "../../controls/controls";
import { Settings } from "../parts/settings";
import { type Studying, foundModels, startButton, studyStatus } from "../parts/studies";
import type { Panel } from "../state/widget";

const QUESTION = { study: "rare" } as const;

export const rare: Panel<Studying> = {
  show(widget) {
    const { say } = widget.words;
    const found = widget.ask.findings(QUESTION);
    const status = found?.progress.status;
    const settings = new Settings(widget);
    const remedies = html`<fieldset ?disabled=${!widget.allows("settings")}>
      <legend>${say("rare.settings")}</legend>
      ${settings.remedies(settings.control(settings.find("neighbourhood.shape"), say("panel.neighbourhoods")))}
    </fieldset>`;
    return html`<div class="row">
        ${startButton(widget, say("rare.start"), QUESTION, status !== "running")}
      </div>
      ${studyStatus(widget, QUESTION, found?.progress)} ${foundModels(widget, say("panel.rare"), found)}
      ${found?.conclusion ? note(found.conclusion, say("rare.choose")) : notice(status === "done" && say("rare.tooFew"))}
      ${widget.shows("settings") ? remedies : nothing}`;
  },
};
