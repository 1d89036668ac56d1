// A table on the workbench, and what has been decided about it. Nothing changes the data until it is accepted.
import type { Choices, ColumnReading, Decision, Preview } from "../../bindings";
import { type Cause, causeOf } from "../../i18n/failure";
import { Workbook, decided } from "../../engine/sheets";
import { PROGRESS_INTERVAL_MS } from "../../engine/slices";
import { isEqual } from "../state/compare";
import { toJson } from "../../engine/core";
import type { Widget } from "../state/widget";
import { type Bench, type ReadTable, dataOf, readTable, readersLanguage } from "./bench";
import { keepBench, recallBench } from "./kept-bench";
import { replaceData } from "./ready-made";

class Abandoned extends Error {}

export class Importer {
  problem?: Cause;
  progress?: number;
  /** A table, or changes to the data's own, that have not been accepted. */
  private draft?: Bench;
  /**
   * The tables that have been imported. The key is the data's list of feature names, since that stays the same
   * object when points are edited.
   */
  private readonly accepted = new WeakMap<string[], ReadTable>();
  private readonly previews = new WeakMap<Bench, Preview | "coming">();
  /** The latest that is ready. It is shown while the next is being worked out. */
  private shown?: { book: Workbook; preview: Preview };
  private named?: { table: ReadTable; sourceRows: [number, number][]; names: (string | undefined)[] };
  private lastOpening?: () => Promise<void>;
  private shownAt = 0;
  /** A token that `stop` replaces. Work that began under an older one gives up. */
  private turn = {};

  private hasRecalled = false;

  constructor(private readonly widget: Widget<"doc" | "original" | "apply" | "place">) {}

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

  /** Whether points have been changed on the plot since the import, which reading the table again would undo. */
  get hasEditedPoints(): boolean {
    return this.isRevision && this.current !== undefined && this.current.data.points !== this.widget.points;
  }

  /** The preview of the workbench. Reading it starts the work on it, and gives the previous one meanwhile. */
  get preview(): Preview | undefined {
    const { bench } = this;
    if (!bench) return undefined;
    const known = this.previews.get(bench);
    if (known === undefined) void this.workOutPreview(bench);
    else if (known !== "coming") this.shown = { book: bench.book, preview: known };
    return this.shown?.book === bench.book ? this.shown.preview : undefined;
  }

  get hasRowNames(): boolean {
    return Boolean(this.current?.rowNames.length);
  }

  /** What the file calls each of the points that came from it. A name tag asks for them in every frame. */
  pointNames(): (string | undefined)[] {
    const table = this.current;
    const { sourceRows } = this.widget.doc.data;
    if (!table || !sourceRows) return [];
    if (this.named?.table !== table || this.named.sourceRows !== sourceRows) {
      const places = this.widget.rules.sourcePlaces(toJson(sourceRows), toJson(table.data.sourceRows));
      const names = places.map((place) => table.rowNames[place ?? -1]);
      this.named = { table, sourceRows, names };
    }
    return this.named.names;
  }

  open(source: Blob | string, start: Partial<Omit<Bench, "book" | "source">> = {}): Promise<void> {
    this.stop();
    this.lastOpening = () => this.open(source, start);
    return this.work(async (isWanted) => {
      const opening = { encoding: start.encoding, language: readersLanguage(this.widget) };
      const book = await Workbook.open(source, opening, this.progressReporter());
      const bench = { chosen: {}, ...start, source, book };
      this.previews.set(bench, await book.preview(bench.chosen, this.progressReporter()));
      if (isWanted()) this.setDraft(bench);
    });
  }

  /** For when the data's file is not at hand: after a reload, or from a link. */
  openOwnPoints(): Promise<void> {
    const { credit, sourceRows } = this.widget.doc.data;
    const [text, chosen] = this.widget.ask.asTable();
    return this.open(text, { origin: { credit, sourceRows }, chosen });
  }

  async reopen(): Promise<void> {
    await this.lastOpening?.();
  }

  choose(changes: Choices): void {
    this.setDraft({ ...this.bench!, chosen: { ...this.bench!.chosen, ...changes } });
    this.problem = undefined;
    this.widget.update();
  }

  readonly decide = (decision: Decision): void => {
    this.draft = { ...this.bench!, chosen: decided(this.bench!.chosen, decision, this.preview!) };
    this.choose({});
  };

  chooseReading(column: string, changes: Partial<ColumnReading>): void {
    const { columns = [] } = this.bench!.chosen;
    const own = { ...columns.find((reading) => reading.column === column), ...changes, column };
    this.choose({ columns: [...columns.filter((reading) => reading.column !== column), own] });
  }

  accept(): Promise<void> {
    const { bench, widget } = this;
    return this.work(async (isWanted) => {
      const conversion = await bench?.book.convert(bench.chosen, this.progressReporter());
      if (!bench || !conversion || !isWanted() || this.bench !== bench) return;
      this.use({ ...conversion, bench }, this.isRevision);
      widget.reveal();
    });
  }

  /** Makes a table the data. Throws if it is refused. */
  use(table: ReadTable, isRevision = false): void {
    replaceData(this.widget, dataOf(this.widget, table), isRevision, table.axes);
    this.accepted.set(this.widget.doc.data.names!.features!, table);
    keepBench(this.slot("imported table"), JSON.stringify(this.widget.doc.data.names), table.bench);
    this.cancel();
  }

  /** Brings back, once, what this tab had on the workbench before it was reloaded. */
  async recall(): Promise<void> {
    if (this.hasRecalled) return;
    this.hasRecalled = true;
    const { widget } = this;
    const { names, points } = widget.doc.data;
    const draft = this.draft ? undefined : recallBench(this.slot("draft table"), this.figure);
    const kept = this.current ? undefined : recallBench(this.slot("imported table"), JSON.stringify(names));
    const opening = () => ({ encoding: kept?.encoding, language: readersLanguage(widget) });
    // A table that cannot be read again is no great loss: the workbench can still start from the points.
    const table = kept && (await readTable(kept.source, opening(), kept.chosen).catch(() => undefined));
    const isSame = table && isEqual(table.data.points, points);
    // Another file may have the same columns, so most of the points must be this one's.
    const own = new Set(table?.data.points.map(String));
    if (table && 2 * points!.filter((point) => own.has(String(point))).length > points!.length) {
      const data = isSame ? { ...table.data, points: points! } : table.data;
      this.accepted.set(names!.features!, { ...table, data, bench: { ...table.bench, origin: kept.origin } });
      widget.update();
    }
    // Changes to the imported table must have the very same source, to count as a revision of it.
    if (draft && !this.draft)
      await this.open(draft.isRevision && this.current ? this.current.bench.source : draft.source, draft);
  }

  /** Gives up work in progress. */
  stop(): void {
    this.turn = {};
    this.problem = this.progress = undefined;
    this.widget.update();
  }

  /** Gives up the draft too. */
  cancel(): void {
    this.lastOpening = undefined;
    this.setDraft(undefined);
    this.stop();
  }

  dispose(): void {
    this.stop();
  }

  private slot(what: "draft table" | "imported table"): string {
    return `${what} ${this.widget.place}`;
  }

  /** A page may put another figure in the same place. */
  private get figure(): string {
    const { models, view } = this.widget.original!;
    return JSON.stringify([models, view]);
  }

  private setDraft(draft: Bench | undefined): void {
    this.draft = draft;
    keepBench(this.slot("draft table"), this.figure, draft && { ...draft, isRevision: this.isRevision });
  }

  private get current(): ReadTable | undefined {
    const features = this.widget.doc.data.names?.features;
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
      this.widget.update();
    };
  }

  private async work(task: (isWanted: () => boolean) => Promise<void>): Promise<void> {
    const { turn } = this;
    this.problem = undefined;
    this.progress = this.bench ? undefined : 0;
    this.widget.update();
    try {
      await task(() => turn === this.turn);
    } catch (thrown) {
      if (turn === this.turn && !(thrown instanceof Abandoned)) this.problem = causeOf(thrown);
    }
    if (turn === this.turn) this.progress = undefined;
    this.widget.update();
  }
}
