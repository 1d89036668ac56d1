// The browser's own storage, which holds saved work, ticks and answers. Nothing in it leaves the device.
//
// ["work", id]       a record without its data, so that a change of settings never rewrites a large table
// ["data", id]       that record's data
// ["name", id]       the name that the user gave it
// ["latest", place]  the id of the record that a figure opens with
// ["assignment", id] an assignment that was written or handed out here
// ["pupil", assignment, id]    one pupil's hand-in, without its answers
// ["answer", assignment, id, question]  one of those answers
// ["class", assignment, file]  a hand-in that a teacher has dropped on the page
// ["marks", assignment]        the points that the teacher has given by hand
// ["rows", assignment]         the rows that the teacher has joined or parted
// ["remark", file]   why a dropped file gave no hand-in
// "solved <name>"    a challenge's tick
// "answer <name>"    the choice made in a prediction
import { type UseStore, createStore, promisifyRequest, update as updateStored } from "idb-keyval";
import type { Aside, Data, Experiment, Handout } from "../bindings";
import { Lease, forgetTabs, owner } from "./tabs";

export interface Saved {
  id: string;
  /** The figure that it was made in: its `keep` attribute. */
  place: string;
  savedAt: number;
  points: number;
  /** The name of the column that is predicted. */
  target?: string;
  /** What a file of the work would tell about its table. */
  table?: Pick<Data, "names" | "image">;
  withoutData: Omit<Experiment, "data">;
  handout: Handout;
  /** For each model, the settings that are set aside. */
  shelf?: Aside[];
}

export type Listed = Saved & { name?: string };

let opening: Promise<UseStore> | undefined;

/** Rejects where the browser stores nothing, as in a sandbox and in some private windows. */
function database(): Promise<UseStore> {
  return (opening ??= (async () => {
    const use = createStore(owner().name, "drafts");
    await use("readwrite", migrateVersion1);
    await use("readwrite", migrateVersion2);
    return use;
  })());
}

async function transaction<Result>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => Promise<Result>,
): Promise<Result> {
  const use = await database();
  return use(mode, work);
}

async function change(work: (store: IDBObjectStore) => Promise<unknown>): Promise<void> {
  if (!owner().isReadOnly) await transaction("readwrite", work);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function recordOf(
  id: string,
  place: string,
  { data, ...withoutData }: Experiment,
  handout: Handout,
): Saved {
  const points = data.points?.length ?? 0;
  return {
    id,
    place,
    savedAt: Date.now(),
    points,
    target: data.names?.target,
    table: tableOf(data),
    withoutData,
    handout,
  };
}

function tableOf({ names, image }: Data): Saved["table"] {
  return { names, image };
}

/** Version 2 kept the names of the columns only with the points. */
async function migrateVersion2(store: IDBObjectStore): Promise<void> {
  const records = await promisifyRequest<Saved[]>(store.getAll(IDBKeyRange.bound(["work"], ["work", []])));
  for (const record of records.filter(({ table }) => !table)) {
    const data = await promisifyRequest<Data | undefined>(store.get(["data", record.id]));
    store.put({ ...record, table: tableOf(data ?? {}) }, ["work", record.id]);
  }
  await promisifyRequest(store.transaction);
}

/** Version 1 kept one draft for each figure, under the keys "<place>" and "<place> data". */
async function migrateVersion1(store: IDBObjectStore): Promise<void> {
  const keys = await promisifyRequest(store.getAllKeys());
  const places = keys.filter((key): key is string => typeof key === "string" && keys.includes(`${key} data`));
  for (const place of places) {
    const withoutData = await promisifyRequest<Saved["withoutData"]>(store.get(place));
    const data = await promisifyRequest<Data>(store.get(`${place} data`));
    const id = newId();
    store.put(recordOf(id, place, { ...withoutData, data }, {}), ["work", id]);
    store.put(data, ["data", id]);
    store.put(id, ["latest", place]);
    store.delete(place);
    store.delete(`${place} data`);
  }
  await promisifyRequest(store.transaction);
}

export function read<Value>(key: IDBValidKey): Promise<Value | undefined> {
  return transaction("readonly", (store) => promisifyRequest<Value | undefined>(store.get(key)));
}

/** Writes all or nothing. An undefined value deletes its key. */
export async function write(...entries: [IDBValidKey, unknown][]): Promise<void> {
  await change((store) => {
    for (const [key, value] of entries) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
    // Committed at once, the write outlives a page that is closed in the next moment.
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}

/** Replaces a value in one step, so that what another tab has just written is not lost. */
export async function update<Value>(
  key: IDBValidKey,
  changed: (stored: Value | undefined) => Value,
): Promise<void> {
  await updateStored(key, changed, await database());
}

/** The values of all the keys that begin so. */
export async function readAll<Value>(...start: string[]): Promise<Value[]> {
  const range = IDBKeyRange.bound(start, [...start, []]);
  return transaction("readonly", (store) => promisifyRequest<Value[]>(store.getAll(range)));
}

/** Newest first. */
export async function listRecords(): Promise<Listed[]> {
  const records = await readAll<Saved>("work");
  const named = records.map(async (record) => ({ ...record, name: await read<string>(["name", record.id]) }));
  return (await Promise.all(named)).toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function readRecord(id: string): Promise<(Saved & { experiment: Experiment }) | undefined> {
  // One transaction, so that another tab cannot write between the two.
  const [record, data] = await transaction("readonly", (store) =>
    Promise.all([
      promisifyRequest<Saved | undefined>(store.get(["work", id])),
      promisifyRequest<Data | undefined>(store.get(["data", id])),
    ]),
  );
  return record && data && { ...record, experiment: { ...record.withoutData, data } };
}

/** A record with a name is never written again, so the tab that holds its lease loses it. */
export function renameRecord(id: string, name: string): Promise<void> {
  new Lease(id).revoke();
  return write([["name", id], name.trim() || undefined]);
}

export function deleteRecord(id: string): Promise<void> {
  new Lease(id).revoke();
  return write([["work", id], undefined], [["data", id], undefined], [["name", id], undefined]);
}

/** Only ticks and predictions have strings for keys, and IndexedDB sorts every string before the empty array. */
export async function clearTicks(): Promise<void> {
  await change((store) => promisifyRequest(store.delete(IDBKeyRange.upperBound([], true))));
}

export async function clearDatabase(): Promise<void> {
  forgetTabs();
  await change((store) => promisifyRequest(store.clear()));
}
