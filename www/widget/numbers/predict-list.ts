// Predictions for many new points at once, from a pasted list or a file without labels.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices } from "../../bindings";
import { type Cause, causeOf } from "../../i18n/failure";
import { toJson } from "../../engine/core";
import { flatten } from "../../engine/rows";
import { type Conversion, Workbook } from "../../engine/sheets";
import { button, field, filePicker, note, notice, tableOf } from "../../controls/controls";
import { readersLanguage } from "../data/bench";
import { FILE_TYPES, fileProblem } from "../data/file-problem";
import { saveWorkbook } from "../data/results";
import type { Widget } from "../state/widget";

const MOST_SHOWN = 100;
const MOST_UNANSWERED = 20;

/** A list belongs to the features that it was read for, and is answered anew by whichever model is shown. */
interface Reading {
  source: File | string;
  features: string;
  list?: Conversion;
  problem?: Cause;
}

function featuresOf(widget: Widget<"doc">): string {
  return JSON.stringify([widget.names.features, widget.doc.data.names?.columns]);
}

class PredictList {
  private latest?: Reading;

  constructor(private readonly widget: Widget<"doc">) {}

  get reading(): Reading | undefined {
    return this.latest?.features === featuresOf(this.widget) ? this.latest : undefined;
  }

  async read(source: File | string, decimal?: Choices["decimal"]): Promise<void> {
    const { widget } = this;
    const reading: Reading = (this.latest = { source, features: featuresOf(widget) });
    const { names } = widget.doc.data;
    // Nobody types x₁ with its small 1.
    const features = names?.features ?? widget.names.features.map((name) => name.normalize("NFKC"));
    const like = { features, target: widget.names.target, columns: names?.columns };
    const opening = { language: readersLanguage(widget), width: widget.names.columns.length };
    const choices = { like, unlabelled: true, decimal };
    try {
      const book = source === "" ? undefined : await Workbook.open(source, opening);
      reading.list = await book?.convert(choices).catch((thrown: unknown) => {
        // The first odd cell is named, and the other rows are still answered.
        reading.problem = causeOf(thrown);
        return book.convert({ ...choices, leaveOutOdd: true });
      });
    } catch (thrown) {
      reading.problem ??= causeOf(thrown);
    }
    widget.update();
  }
}

export function predictList(widget: Widget<"settled">): TemplateResult {
  const { say } = widget.words;
  const reader = widget.local(PredictList);
  const { reading } = reader;
  const again = (decimal?: Choices["decimal"]) => reading && reader.read(reading.source, decimal);
  const typed = ({ target }: Event) => reader.read((target as HTMLTextAreaElement).value.trim());
  const { columns } = widget.names;
  return html`<details ?open=${reading !== undefined || widget.outline.image !== undefined}>
    <summary>${say("list.title")}</summary>
    <div class="stacked">
      ${field(say("list.paste", { columns: columns.join("; ") }), html`<textarea rows="3" .defaultValue=${typeof reading?.source === "string" ? reading.source : ""} @input=${typed}></textarea>`)}
      <div class="row">${filePicker(say("list.choose"), FILE_TYPES, (file) => reader.read(file))}</div>
      ${fileProblem(widget, reading?.problem, { decimal: again, retry: () => again() })}
      ${reading?.list && widget.result ? answers(widget, reading.list) : nothing}
    </div>
  </details>`;
}

function answers(
  widget: Widget<"settled">,
  { data: { points, sourceRows, dropped }, rowNames }: Conversion,
): TemplateResult {
  const { say } = widget.words;
  const first = (most: number) =>
    [toJson({ sourceRows, rowNames: rowNames.slice(0, most) }), flatten(points.slice(0, most))[0]] as const;
  const save = async () => {
    await widget.settled();
    await saveWorkbook(widget, "neuron-lab-predictions.xlsx", (deliver) =>
      widget.ask.listWorkbook(...first(Infinity), deliver),
    );
  };
  const rows = dropped && [
    ...dropped.slice(0, MOST_UNANSWERED).map(String),
    ...(dropped.length > MOST_UNANSWERED ? ["…"] : []),
  ];
  return html`${tableOf(say("list.title"), widget.ask.answeredList(...first(MOST_SHOWN)))}
    ${note(points.length > MOST_SHOWN && say("list.first", { shown: MOST_SHOWN, total: points.length }))}
    ${notice(rows && say("list.unanswered", { rows }))}
    <div class="row">${button(say("list.save"), () => widget.attempt(save))}</div>`;
}
