// The ways to bring a table, and the workbench on which it is checked and changed.
import { type TemplateResult, html, nothing } from "lit-html";
import { type Ref, createRef, ref } from "lit-html/directives/ref.js";
import type { Choices, Preview } from "../../bindings";
import type { Widget } from "../state/widget";
import { button, field, filePicker, progressBar, table } from "../../controls/controls";
import { PointEditor } from "../stage/point-editor";
import { columnList } from "./columns";
import { FILE_TYPES, fileProblem } from "./file-problem";
import { Importer } from "./importer";
import { layoutChoices } from "./layout";
import { filters, oddCells } from "./rows";
import { targetChoices } from "./target";
import { TypedTable, typedTable } from "./typed-table";

class Bar {
  readonly element: Ref<HTMLElement> = createRef();
}

export function importView(widget: Widget<"doc">): TemplateResult {
  const { say } = widget.words;
  const importer = widget.local(Importer);
  void importer.recall();
  const { preview, progress, hasDraft } = importer;
  const isTyping = widget.local(TypedTable).isOpen && !hasDraft;
  // A problem with the text of one cell is not reported here, since the list of odd cells already shows it.
  const foreseen =
    preview?.odd.length &&
    preview.problem &&
    "text" in preview.problem &&
    preview.problem.code !== "ambiguousNumber"
      ? undefined
      : preview?.problem;
  const problem = importer.problem ?? (isTyping ? undefined : foreseen);
  const decimal = (mark: Choices["decimal"]) => {
    const wasAccepting = importer.problem !== undefined;
    importer.choose({ decimal: mark });
    if (wasAccepting) void importer.accept();
  };
  const bar = widget.local(Bar).element;
  const accept = async () => {
    await importer.accept();
    if (importer.problem)
      bar.value?.parentElement?.querySelector<HTMLElement>(".odd.blocking input[type=text]")?.focus();
  };
  const decision = html`${importer.hasEditedPoints ? html`<p class="notice">${say("import.replacesEdits")}</p>` : nothing}
    <div class="row">
      ${button(say(importer.isRevision ? "import.apply" : "import.accept"), accept, { primary: true })}
      ${button(say("cancel"), () => importer.cancel())}
    </div>`;
  return html`<legend>${say("import.title")}</legend>
    ${isTyping ? typedTable(widget) : preview ? workbench(widget, preview) : nothing}
    <div class=${hasDraft ? "decide" : ""} ${ref(bar)}>
      ${progress === undefined ? nothing : progressBar(widget.words, say("import.reading"), progress, () => importer.cancel())}
      ${fileProblem(widget, problem, { decimal, retry: () => importer.reopen() })}
      ${hasDraft ? decision : nothing}
    </div>
    ${hasDraft || isTyping ? nothing : sources(widget, importer)}`;
}

/** In the other panels, a reminder that the table on the workbench has not been accepted yet. */
export function draftReminder(widget: Widget): TemplateResult | typeof nothing {
  const isWaiting = widget.view.panel !== "data" && widget.local(Importer).hasDraft;
  return isWaiting ? html`<p class="notice">${widget.words.say("import.waiting")}</p>` : nothing;
}

function sources(widget: Widget<"doc">, importer: Importer): TemplateResult {
  const { say } = widget.words;
  const paste = (event: ClipboardEvent) => {
    event.preventDefault();
    void importer.open(event.clipboardData?.getData("text") ?? "");
  };
  const typed = ({ target }: Event) => importer.open((target as HTMLTextAreaElement).value);
  const draw = () => {
    widget.edit({ data: { data: { points: [] }, isRevision: false } }, { view: { panel: undefined } });
    widget.local(PointEditor).tool = 0;
    widget.reveal();
  };
  const canReopen =
    !importer.bench && widget.points.length > 0 && widget.doc.data.names?.features !== undefined;
  return html`<div class="drop">
    <div class="row">
      ${filePicker(say("import.choose"), FILE_TYPES, (file) => importer.open(file))}<span class="note"
        >${say("import.drop")}</span
      >
    </div>
    ${field(say("import.paste"), html`<textarea rows="2" @paste=${paste} @change=${typed}></textarea>`)}
    <div class="row">
      ${button(say("typed.start"), () => widget.local(TypedTable).setOpen(true))}
      ${button(say("data.draw"), draw)}
      ${canReopen ? button(say("import.ownPoints"), () => importer.openOwnPoints()) : nothing}
    </div>
    <p class="note">${say("import.private")}</p>
  </div>`;
}

function workbench(widget: Widget, preview: Preview): TemplateResult {
  const { say } = widget.words;
  const { columns, sample, rowCount, passingRows, oddRows, usedRows } = preview;
  const losses = [
    ["import.filtered", rowCount - passingRows],
    ["import.lacking", passingRows - usedRows - oddRows],
    ["import.unreadable", oddRows],
  ] as const;
  const sentences = losses.filter(([, count]) => count > 0).map(([key, count]) => say(key, { count }));
  return html`<p class="note">
      ${say("import.rows", { count: rowCount })}
      ${widget.local(Importer).bench?.origin ? say("import.withoutFile") : nothing}
    </p>
    ${table(
      say("import.title"),
      columns.map(({ name }) => name),
      sample.slice(0, 4),
    )}
    ${layoutChoices(widget, preview)} ${targetChoices(widget, preview)} ${columnList(widget, preview)}
    ${oddCells(widget, preview)} ${filters(widget, preview)}
    <p role="status">
      <strong>${say("import.used", { used: usedRows, total: rowCount })}</strong> ${sentences.join(" ")}
    </p>`;
}
