// Saves one widget's work as it changes, and brings it back. It never writes over another tab's record.
import type { Data, Experiment } from "../../bindings";
import { isEqual, isSameWork } from "./compare";
import type { Store } from "./store";
import { type Work, newWork } from "./work";
import {
  type Listed,
  deleteRecord,
  listRecords,
  newId,
  read,
  readRecord,
  recordOf,
  write,
} from "../../saved/database";
import { Lease, type Showing, recallInTab, rememberInTab } from "../../saved/tabs";

/** A record, and what it held when this tab last read or wrote it. */
interface Tie {
  lease: Lease;
  work: Work;
  /** The data that is known to be stored. */
  data?: Data;
}

export class Keeper {
  /** This figure's saved work, newest first. */
  records: Listed[] = [];
  /** Whether the browser refused the last write. */
  failed = false;
  /** Whether the widget started with the slider elsewhere than its original has it. */
  reopened = false;
  /** The element's own experiment, which needs no saving. */
  private own?: Experiment;
  private readonly ties = new Map<symbol, Tie>();
  /** Whether the next experiment to be saved is the element's own, as it is when a page begins by calling `load`. */
  private awaitsOwn = true;
  private lastIdentity?: symbol;

  constructor(
    private readonly place: string,
    private readonly store: Store,
  ) {}

  /** The id of the record that the widget shows. */
  get current(): string | undefined {
    return this.store.work && this.ties.get(this.store.work.identity)?.lease.id;
  }

  /** Reads what this tab last showed, or else the latest work. Returns a function that puts it in the store. */
  async recall(): Promise<() => void> {
    this.awaitsOwn = false;
    const inTab = recallInTab<Showing>(this.place);
    const stored = async () => {
      const id = inTab ? inTab.id : await read<string>(["latest", this.place]);
      await this.refresh();
      return id === undefined ? undefined : this.tieTo(id);
    };
    const earlier = await stored().catch(() => undefined);
    return () => {
      this.own = this.store.doc;
      const work = earlier ?? this.store.work!;
      this.lastIdentity = work.identity;
      const view = earlier || inTab?.id === undefined ? inTab?.view : undefined;
      if (!earlier && !view) return;
      this.reopened = (view ?? work.experiment.view)?.iteration !== this.own.view?.iteration;
      try {
        this.store.resume({
          ...work,
          experiment: { ...work.experiment, view: view ?? work.experiment.view },
        });
      } catch {
        // Another tab may have given the record features that this tab's view does not fit.
        this.store.resume(work);
      }
    };
  }

  /** The experiment that the store begins next is the element's own, in place of any earlier one. */
  expectOriginal(): void {
    this.awaitsOwn = true;
  }

  save(): void {
    const { work } = this.store;
    if (!work) return;
    if (this.awaitsOwn) {
      this.awaitsOwn = false;
      this.own = this.store.original;
      this.refresh().catch(() => {});
    }
    const before = this.ties.get(work.identity);
    const isOriginal = this.own !== undefined && isSame(work, newWork(this.own));
    const edited = before ? !isSame(work, before.work) : !isOriginal;
    if (edited) this.retie(work, isOriginal);

    const tie = this.ties.get(work.identity);
    const entries = tie?.lease.held ? this.entriesFor(tie, work, edited) : [];
    if (edited || work.identity !== this.lastIdentity) entries.push([["latest", this.place], tie?.lease.id]);
    this.leaveOtherWork(work);
    rememberInTab(this.place, { id: tie?.lease.id, view: work.experiment.view } satisfies Showing);
    if (entries.length > 0) void this.commit(entries, tie, edited);
  }

  async open(id: string): Promise<void> {
    if (id === this.current) return;
    const work = await this.tieTo(id);
    await this.refresh();
    if (work) this.store.replace(work);
  }

  async remove(id: string): Promise<void> {
    if (id === this.current) this.store.reset();
    await this.forget(id);
  }

  async refresh(): Promise<void> {
    this.records = (await listRecords()).filter(({ place }) => place === this.place);
    this.store.update();
  }

  /** The page is going away, so another tab may carry on with the record. */
  leave(): void {
    this.ties.forEach(({ lease }) => lease.release());
  }

  /** Edited work needs a record that this tab may write, unless every edit has been undone. */
  private retie(work: Work, isOriginal: boolean): void {
    const lease = this.ties.get(work.identity)?.lease;
    if (isOriginal) {
      this.ties.delete(work.identity);
      if (lease?.held) this.forget(lease.id).catch(() => {});
    } else if (!lease?.held) {
      this.ties.set(work.identity, { lease: new Lease(newId()).take(), work });
    }
  }

  private async tieTo(id: string): Promise<Work | undefined> {
    // The lease comes first, so that what is read is the last that its former holder wrote.
    let lease = new Lease(id).takeIfFree();
    const record = await readRecord(id);
    if (!record) return void lease.revoke();
    if (record.place !== this.place || (await read(["name", id]))) {
      // Named work and another figure's work stay as they are. Editing them makes a copy.
      lease.release();
      lease = new Lease(id);
    }
    const work = { ...newWork(record.experiment, record.handout), shelf: record.shelf ?? [] };
    this.ties.set(work.identity, { lease, work, data: work.experiment.data });
    return work;
  }

  private entriesFor(tie: Tie, work: Work, edited: boolean): [IDBValidKey, unknown][] {
    const { id } = tie.lease.takeIfFree();
    const { data } = work.experiment;
    const record = recordOf(id, this.place, work.experiment, work.handout);
    record.shelf = work.shelf;
    if (!edited) record.savedAt = this.records.find((listed) => listed.id === id)?.savedAt ?? record.savedAt;
    const entries: [IDBValidKey, unknown][] = [[["work", id], record]];
    if (tie.data !== data) entries.push([["data", id], data]);
    Object.assign(tie, { work, data });
    return entries;
  }

  /** Frees the records of work that has been replaced, and the tables that Undo no longer holds. */
  private leaveOtherWork(work: Work): void {
    if (work.identity === this.lastIdentity) return;
    this.lastIdentity = work.identity;
    for (const [identity, { lease }] of this.ties) {
      if (identity === work.identity) continue;
      lease.release();
      if (!this.store.history.holds(identity)) this.ties.delete(identity);
    }
  }

  private async commit(
    entries: [IDBValidKey, unknown][],
    tie: Tie | undefined,
    edited: boolean,
  ): Promise<void> {
    try {
      await write(...entries);
      this.failed = false;
      if (edited) await this.refresh();
    } catch {
      this.failed = true;
      if (tie) tie.data = undefined;
    }
    this.store.update();
  }

  private async forget(id: string): Promise<void> {
    for (const [identity, { lease }] of this.ties) if (lease.id === id) this.ties.delete(identity);
    await deleteRecord(id);
    await this.refresh();
  }
}

function isSame(a: Work, b: Work): boolean {
  return isSameWork(a.experiment, b.experiment) && isEqual(a.handout, b.handout);
}
