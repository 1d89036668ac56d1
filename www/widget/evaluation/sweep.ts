// Training error and test error as the model grows, by its degree or by the size of its layers.
import { html, nothing } from "lit-html";
import { fold, note, notice } from "../../controls/controls";
import { Settings } from "../parts/settings";
import { type Studying, foundModels, startButton, studyStatus } from "../parts/studies";
import { figure } from "../plot/plot";
import type { Panel } from "../state/widget";

const QUESTION = { study: "sweep" } as const;

export const sweep: Panel<Studying> = {
  picture: (widget) => figure(widget, { kind: "sweep" }),
  show(widget) {
    const { say } = widget.words;
    const found = widget.ask.findings(QUESTION);
    const status = found?.progress.status;
    const byDegree = widget.spec!.neuron !== undefined;
    const { summary } = widget.ask.caption({ kind: "sweep" });
    const steps = () =>
      html`${figure(widget, { kind: "sweep" })} ${summary ? html`<p role="status">${summary}</p>` : nothing}
      ${fold(say("sweep.rows"), foundModels(widget, say("panel.sweep"), found), !byDegree)}`;
    const start = startButton(widget, say("sweep.start"), QUESTION, status !== "running");
    return html`${new Settings(widget).slider("degree")}
    ${!byDegree || status === "stopped" ? html`<div class="row">${start}</div>` : nothing}
    ${found?.rows.length ? steps() : notice(status === "done" && say("evaluation.nothing"))}
    ${studyStatus(widget, QUESTION, found?.progress)}
    ${note(say(byDegree ? "sweep.aboutDegree" : "sweep.aboutSize", { method: say(`protocol.${widget.outline.evaluation.method}`) }))}`;
  },
};
