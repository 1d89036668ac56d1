// Where the points come from, and where the results go.
import { html, nothing } from "lit-html";
import { button, fold, note } from "../../controls/controls";
import { carriedColumns } from "../../share/contents";
import { type Studying, studyStatus } from "../parts/studies";
import type { Panel } from "../state/widget";
import { Importer } from "./importer";
import { dataChanges, dataChoice } from "./ready-made";
import { saveResults } from "./results";
import { importView } from "./workbench";

export const data: Panel<Studying | "doc" | "apply" | "settled" | "study"> = {
  show(widget) {
    const { say } = widget.words;
    const { dropped = [] } = widget.doc.data;
    const progress = widget.ask.evaluated()?.progress;
    const leftOut = fold(say("data.dropped"), note(dropped.join(", ")));
    return html`<fieldset ?disabled=${!widget.allows("points")}>${importView(widget)}</fieldset>
      ${dataChoice(widget)} ${dataChanges(widget)} ${dropped.length > 0 ? leftOut : nothing}
      ${carriedColumns(widget, widget.doc.data, say(widget.local(Importer).hasRowNames ? "contents.namedResults" : "contents.results"))}
      <div class="row">
        ${button(say("export.results"), () => widget.attempt(() => saveResults(widget)), { disabled: !widget.result || widget.outline.isFunction })}
      </div>
      ${progress?.status === "running" ? studyStatus(widget, { study: "evaluate" }, progress) : nothing}`;
  },
};
