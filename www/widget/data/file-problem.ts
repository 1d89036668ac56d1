// What is said when a file cannot be read, or not all of it.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices } from "../../bindings";
import { type Cause, isPassing } from "../../i18n/failure";
import type { Widget } from "../state/widget";
import { button, notice } from "../../controls/controls";

export const FILE_TYPES = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt,.tab,.dat,.data";

/** Why a file could not be read, with buttons where the user can answer or try again. */
export function fileProblem(
  widget: Widget,
  problem: Cause | undefined,
  answers: { decimal(mark: Choices["decimal"]): unknown; retry(): unknown },
): TemplateResult {
  const { say } = widget.words;
  const marks = (["comma", "point"] as const).map((mark) =>
    button(say(`import.${mark}`), () => answers.decimal(mark)),
  );
  return html`<div role="alert">
      ${problem ? html`<p class="notice bad">${widget.words.explain(problem)}</p>` : nothing}
    </div>
    ${problem?.code === "ambiguousNumber" ? html`<div class="row">${marks}</div>` : nothing}
    ${problem && isPassing(problem) ? html`<div class="row">${button(say("retry"), answers.retry)}</div>` : nothing}`;
}

export function droppedRows(widget: Widget, dropped: number[] | undefined): TemplateResult | typeof nothing {
  return notice(dropped && widget.rules.droppedRows(widget.words, dropped));
}
