// A table on the workbench, and what has been decided about it. Nothing changes the data until it is accepted.
import type { Choices, ColumnReading, Opening, Preview } from "../../bindings";
import { type Cause, causeOf } from "../../engine/failure";
import { type Conversion, Workbook } from "../../engine/sheets";
import { PROGRESS_INTERVAL_MS } from "../../engine/slices";
import { languageOf } from "../../i18n/words";
import { rowNumbers } from "../../store/source-rows";
import type { Store } from "../../store/store";

/** Never changed in place, so that Undo brings back the choices with their data. */
export interface Bench {
  /** A string is pasted or typed text. */
  source: Blob | string;
  book: Workbook;
  /** Only what the user has decided. The rest is guessed anew after every change. */
  chosen: Choices;
  /** Of a text file, if the user has chosen it. */
  encoding?: string;
  /** Set where the source was written out from the data's own points. */
  origin?: { credit?: string };
}

export interface ReadTable extends Conversion {
  bench: Bench;
}

/** The hint for guessing an encoding. English needs none, so then the browser's own language is a better one. */
export function readersLanguage({ words }: Store): string {
  return words.language === "en" ? (languageOf(navigator.language) ?? "en") : words.language;
}

export async function readTable(source: Blob, opening: Opening, chosen: Choices): Promise<ReadTable> {
  const book = await Workbook.open(source, opening);
  return { ...(await book.convert(chosen)), bench: { source, book, chosen, encoding: opening.encoding } };
}

class Abandoned extends Error {}

export class Importer {
  problem?: Cause;
  progress?: number;
  /** A table, or changes to the data's own, that have not been accepted. */
  private draft?: Bench;
  /** By the data's list of features, which stays the same through edits of its points. */
  private readonly accepted = new WeakMap<string[], ReadTable>();
  private readonly previews = new WeakMap<Bench, Preview | "coming">();
  /** The latest that is ready. It is shown while the next is being worked out. */
  private shown?: { book: Workbook; preview: Preview };
  private lastOpening?: () => Promise<void>;
  private shownAt = 0;
  /** Changes when work is given up, so that it stops. */
  private turn = {};

  constructor(private readonly store: Store) {}

  get bench(): Bench | undefined {
    return this.draft ?? this.current?.bench;
  }

  get hasDraft(): boolean {
    return this.draft !== undefined;
  }

  /** Whether the workbench holds the table that the data came from. */
  get isRevision(): boolean {
    const { bench } = this;
    return bench !== undefined && (bench.origin !== undefined || bench.source === this.current?.bench.source);
  }

  /** Asks for it if it is not known yet. */
  get preview(): Preview | undefined {
    const { bench } = this;
    if (!bench) return undefined;
    const known = this.previews.get(bench);
    if (known === undefined) void this.workOutPreview(bench);
    else if (known !== "coming") this.shown = { book: bench.book, preview: known };
    return this.shown?.book === bench.book ? this.shown.preview : undefined;
  }

  /** What the file calls each of its rows, by their numbers. */
  rowNames(): Map<number, string> {
    const { data, rowNames = [] } = this.current ?? {};
    return new Map(rowNumbers(data?.sourceRows ?? [], rowNames.length).map((row, i) => [row, rowNames[i]!]));
  }

  open(source: Blob | string, start: Partial<Omit<Bench, "book" | "source">> = {}): Promise<void> {
    this.stop();
    this.lastOpening = () => this.open(source, start);
    return this.work(async (isWanted) => {
      const opening = { encoding: start.encoding, language: readersLanguage(this.store) };
      const book = await Workbook.open(source, opening, this.progressReporter());
      const bench = { chosen: {}, ...start, source, book };
      this.previews.set(bench, await book.preview(bench.chosen, this.progressReporter()));
      if (isWanted()) this.draft = bench;
    });
  }

  async reopen(): Promise<void> {
    await this.lastOpening?.();
  }

  choose(changes: Choices): void {
    this.draft = { ...this.bench!, chosen: { ...this.bench!.chosen, ...changes } };
    this.problem = undefined;
    this.store.update();
  }

  /** Another sheet or header has other columns, so what was decided about the old ones goes. */
  chooseLayout(layout: Pick<Choices, "sheet" | "header" | "headerRow">): void {
    this.draft = { ...this.bench!, chosen: { decimal: this.bench!.chosen.decimal, ...layout } };
    this.choose({});
  }

  chooseReading(column: string, changes: Partial<ColumnReading>, others: Choices = {}): void {
    const { columns = [] } = this.bench!.chosen;
    const own = { ...columns.find((reading) => reading.column === column), ...changes, column };
    this.choose({ ...others, columns: [...columns.filter((reading) => reading.column !== column), own] });
  }

  accept(): Promise<void> {
    const { bench, store } = this;
    return this.work(async (isWanted) => {
      const conversion = await bench?.book.convert(bench.chosen, this.progressReporter());
      if (!bench || !conversion || !isWanted() || this.bench !== bench) return;
      this.use({ ...conversion, bench }, this.isRevision);
      store.host.reveal();
    });
  }

  /** Makes a table the data. Throws if it is refused. */
  use(table: ReadTable, isRevision = false): void {
    const { origin } = table.bench;
    this.store.replaceData(
      origin ? { ...table.data, ...origin, sourceRows: undefined } : table.data,
      isRevision,
    );
    this.accepted.set(table.data.names!.features!, { ...table, data: { ...table.data, points: [] } });
    this.dispose();
  }

  /** Gives up work in progress. */
  stop(): void {
    this.turn = {};
    this.problem = this.progress = undefined;
    this.store.update();
  }

  /** Gives up the draft too. */
  dispose(): void {
    this.draft = this.lastOpening = undefined;
    this.stop();
  }

  private get current(): ReadTable | undefined {
    const features = this.store.experiment?.data.names?.features;
    return features && this.accepted.get(features);
  }

  private async workOutPreview(bench: Bench): Promise<void> {
    this.previews.set(bench, "coming");
    await this.work(async () => {
      const report = this.progressReporter();
      const unlessOutdated = (share: number) => {
        if (this.bench !== bench) throw new Abandoned();
        report(share);
      };
      this.previews.set(bench, await bench.book.preview(bench.chosen, unlessOutdated));
    });
    // One that was overtaken is asked for again if Undo comes back to it.
    if (this.previews.get(bench) === "coming" && this.bench !== bench) this.previews.delete(bench);
  }

  private progressReporter(): (share: number) => void {
    const { turn } = this;
    return (share) => {
      if (turn !== this.turn) throw new Abandoned();
      this.progress = share;
      if (performance.now() - this.shownAt < PROGRESS_INTERVAL_MS) return;
      this.shownAt = performance.now();
      this.store.update();
    };
  }

  private async work(task: (isWanted: () => boolean) => Promise<void>): Promise<void> {
    const { turn } = this;
    this.problem = undefined;
    this.progress = this.bench ? undefined : 0;
    this.store.update();
    try {
      await task(() => turn === this.turn);
    } catch (thrown) {
      if (turn === this.turn && !(thrown instanceof Abandoned)) this.problem = causeOf(thrown);
    }
    if (turn === this.turn) this.progress = undefined;
    this.store.update();
  }
}
