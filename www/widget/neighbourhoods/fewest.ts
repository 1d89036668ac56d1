// The search for the smallest network that keeps a chosen ε.
import { html } from "lit-html";
import type { Question } from "../../bindings";
import { note, notice } from "../../controls/controls";
import { numberField } from "../parts/number-field";
import { type Studying, foundModels, startButton, studyStatus } from "../parts/studies";
import { isEqual } from "../state/compare";
import type { Panel } from "../state/widget";

/** The ε that the user has typed, and the model that it was typed for. It no longer counts once that has changed. */
class Wanted {
  model?: unknown;
  epsilon?: number;
}

export const fewest: Panel<Studying> = {
  show(widget) {
    const { say } = widget.words;
    const [wanted, change] = widget.kept(Wanted);
    const model = widget.spec!.network;
    const epsilon = widget.ask.sizeToKeep(isEqual(wanted.model, model) ? wanted.epsilon : undefined);
    const want = (typed?: number) => {
      // The core refuses a size that no search could keep.
      widget.ask.sizeToKeep(typed);
      change({ model, epsilon: typed });
    };
    const question: Question = { study: "fewest", epsilon: epsilon ?? 0 };
    const found = widget.ask.findings(question);
    const status = found?.progress.status;
    // A finished search stays. Another would start from whichever of its rows is shown, even a failed one.
    const mayStart = (!found || status === "stopped") && Boolean(epsilon && widget.result?.epsilon);
    return html`<div class="fields">
        ${numberField(widget, say("fewest.epsilon"), epsilon, want, { usual: "…" })}
        ${startButton(widget, say("fewest.start"), question, mayStart)}
      </div>
      ${studyStatus(widget, question, found?.progress)}
      <div role="status">
        ${notice(status === "done" && found?.conclusion, found?.rows.some(({ passed }) => passed) ? "good" : "")}
      </div>
      ${foundModels(widget, say("panel.fewest"), found)} ${note(say("fewest.about"))}`;
  },
};
