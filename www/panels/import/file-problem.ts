// What is said when a file cannot be read, or not all of it.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices } from "../../bindings";
import { type Cause, isPassing } from "../../engine/failure";
import type { Store } from "../../store/store";
import { button } from "../../views/controls";
import { droppedText } from "../../views/notices";

export const FILE_TYPES = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt,.tab,.dat,.data";

/** Why a file could not be read, with buttons where the user can answer or try again. */
export function fileProblem(
  store: Store,
  problem: Cause | undefined,
  answers: { decimal(mark: Choices["decimal"]): unknown; retry(): unknown },
): TemplateResult {
  const { say } = store.words;
  const marks = (["comma", "point"] as const).map((mark) =>
    button(say(`import.${mark}`), () => answers.decimal(mark)),
  );
  return html`<div role="alert">
      ${problem ? html`<p class="notice bad">${store.words.explain(problem)}</p>` : nothing}
    </div>
    ${problem?.code === "ambiguousNumber" ? html`<div class="row">${marks}</div>` : nothing}
    ${problem && isPassing(problem) ? html`<div class="row">${button(say("retry"), answers.retry)}</div>` : nothing}`;
}

export function droppedRows(store: Store, dropped: number[] | undefined): TemplateResult | typeof nothing {
  return dropped ? html`<p class="notice">${droppedText(store, dropped)}</p>` : nothing;
}
