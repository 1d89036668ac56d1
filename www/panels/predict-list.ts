// Predictions for many new points at once, from a pasted list or a file without labels.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Choices } from "../bindings";
import { type Cause, causeOf } from "../engine/failure";
import { type Conversion, Workbook } from "../engine/sheets";
import { download } from "../share/download";
import { rowNumbers } from "../store/source-rows";
import type { Store } from "../store/store";
import { predictionFor, probabilityText } from "../views/classes";
import { button, field, filePicker, table } from "../views/controls";
import { featureNames, targetName, targetText } from "../views/names";
import { MOST_ROWS } from "../views/plot";
import { sourceColumns } from "../views/text-columns";
import { answerColumns, answersOfShown } from "./new-points";
import { FILE_TYPES, fileProblem } from "./import/file-problem";
import { readersLanguage } from "./import/bench";

const MOST_UNANSWERED = 20;

/** A list belongs to the features that it was read for, and is answered anew by whichever model is shown. */
interface Reading {
  source: File | string;
  features: string;
  list?: Conversion;
  problem?: Cause;
}

function featuresOf(store: Store): string {
  return JSON.stringify([featureNames(store), store.doc.data.names?.columns]);
}

class PredictList {
  private latest?: Reading;

  constructor(private readonly store: Store) {}

  get reading(): Reading | undefined {
    return this.latest?.features === featuresOf(this.store) ? this.latest : undefined;
  }

  async read(source: File | string, decimal?: Choices["decimal"]): Promise<void> {
    const { store } = this;
    const reading: Reading = (this.latest = { source, features: featuresOf(store) });
    const { names } = store.doc.data;
    // Nobody types x₁ with its small 1.
    const features = names?.features ?? featureNames(store).map((name) => name.normalize("NFKC"));
    const like = { features, target: targetName(store), columns: names?.columns };
    const opening = { language: readersLanguage(store), width: sourceColumns(store).length };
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
    store.update();
  }
}

export function predictList(store: Store): TemplateResult {
  const { say } = store.words;
  const reader = store.local(PredictList);
  const { reading } = reader;
  const again = (decimal?: Choices["decimal"]) => reading && reader.read(reading.source, decimal);
  const typed = ({ target }: Event) => reader.read((target as HTMLTextAreaElement).value.trim());
  const columns = sourceColumns(store).map(({ name }) => name);
  return html`<details ?open=${reading !== undefined || store.outline.image !== undefined}>
    <summary>${say("list.title")}</summary>
    <div class="stacked">
      ${field(say("list.paste", { columns: columns.join("; ") }), html`<textarea rows="3" .defaultValue=${typeof reading?.source === "string" ? reading.source : ""} @input=${typed}></textarea>`)}
      <div class="row">${filePicker(say("list.choose"), FILE_TYPES, (file) => reader.read(file))}</div>
      ${fileProblem(store, reading?.problem, { decimal: again, retry: () => again() })}
      ${reading?.list && store.result ? answers(store, reading.list) : nothing}
    </div>
  </details>`;
}

/** Each point's row or name, and its features. */
function described(
  store: Store,
  { data, rowNames }: Conversion,
  most: number,
): { head: string[]; rows: (string | number)[][] } {
  const columns = sourceColumns(store);
  const numbers = rowNumbers(data.sourceRows, most);
  return {
    head: [rowNames.length > 0 ? store.words.say("export.name") : "#", ...columns.map(({ name }) => name)],
    rows: numbers.map((number, i) => [
      rowNames[i] ?? number,
      ...columns.map(({ cell }) => cell(data.points[i]!)),
    ]),
  };
}

function answers(store: Store, list: Conversion): TemplateResult {
  const { say, shortest } = store.words;
  const { points, dropped } = list.data;
  const { head, rows } = described(store, list, MOST_ROWS);
  const hasProbability = store.spec!.givesProbability;
  const row = ([name, ...features]: (string | number)[], i: number) => {
    const { answer, probabilities } = predictionFor(store, points[i]!)!;
    const probability = probabilities[store.outline.classes.indexOf(answer)];
    return [
      name,
      targetText(store, answer),
      ...(hasProbability ? [probabilityText(store, probability ?? NaN)] : []),
      ...features.map((value) => (typeof value === "number" ? shortest(value) : value)),
    ];
  };
  const columns = head.toSpliced(
    1,
    0,
    say("export.predicted"),
    ...(hasProbability ? [say("list.probability")] : []),
  );
  return html`${table(say("list.title"), columns, rows.map(row))}
    ${points.length > MOST_ROWS ? html`<p class="note">${say("list.first", { shown: MOST_ROWS, total: points.length })}</p>` : nothing}
    ${dropped ? html`<p class="notice">${say("list.unanswered", { rows: [...dropped.slice(0, MOST_UNANSWERED).map(String), ...(dropped.length > MOST_UNANSWERED ? ["…"] : [])] })}</p>` : nothing}
    <div class="row">${button(say("list.save"), () => store.attempt(() => save(store, list)))}</div>`;
}

async function save(store: Store, list: Conversion): Promise<void> {
  const { head, rows } = described(store, list, Infinity);
  const columns = answerColumns(store);
  const found = await answersOfShown(store, list.data.points);
  const sheet = {
    name: store.words.say("export.predictions"),
    rows: [[...head, ...columns.head], ...rows.map((row, i) => [...row, ...columns.cells(found[i]!)])],
  };
  download(await Workbook.write([sheet]), "neuron-lab-predictions.xlsx");
}
