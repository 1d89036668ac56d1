// Where the points come from, and where the results go.
import { html, nothing } from "lit-html";
import { carriedColumns } from "../share/contents";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { saveResults } from "./exports";
import { Importer } from "./import/importer";
import { importView } from "./import/view";
import { readyMade } from "./ready-made-data";
import { studyStatus } from "./study-status";

export function data(store: Store): unknown {
  const { say } = store.words;
  const { dropped } = store.doc.data;
  const evaluation = store.studies.of(store.asking({ study: "evaluate" }));
  return html`<fieldset ?disabled=${!store.allows("points")}>${importView(store)}</fieldset>
    <fieldset ?disabled=${!store.allows("points")}>
      <legend>${say("data.ready")}</legend>
      ${readyMade(store)}
    </fieldset>
    ${
      dropped?.length
        ? html`<details>
            <summary>${say("data.dropped")}</summary>
            <p class="note">${dropped.join(", ")}</p>
          </details>`
        : nothing
    }
    ${carriedColumns(store.words, store.doc.data, say(store.local(Importer).hasRowNames ? "contents.namedResults" : "contents.results"))}
    <div class="row">
      ${button(say("export.results"), () => store.attempt(() => saveResults(store)), { disabled: !store.result })}
    </div>
    ${evaluation?.status === "running" ? studyStatus(store, evaluation) : nothing}`;
}
