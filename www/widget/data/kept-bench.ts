// Carries a small table and its choices through a reload. They are kept in the tab's storage, and not in the
// lasting database, since a file may name pupils.
import { recallInTab, rememberInTab } from "../../saved/tabs";
import type { Bench } from "./bench";

const MOST_BYTES = 1_000_000;

type KeptBench = Omit<Bench, "book"> & { isRevision?: boolean };

/** `owner` says which data or figure the table belongs to. */
interface Kept extends Omit<KeptBench, "source"> {
  owner: string;
  source: string | { bytes: string };
}

/** Reading a file takes a moment, and the order of the writes must hold. */
let writing: Promise<unknown> = Promise.resolve();

/** A file is read once, so that a choice is kept even if the page is left straight after it. */
const read = new WeakMap<Blob, string>();

async function bytesOf(file: Blob): Promise<string> {
  if (!read.has(file))
    read.set(
      file,
      Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
    );
  return read.get(file)!;
}

export function keepBench(slot: string, owner: string, bench: KeptBench | undefined): void {
  const write = async () => {
    const size = typeof bench?.source === "string" ? bench.source.length : (bench?.source.size ?? Infinity);
    if (!bench || size > MOST_BYTES)
      return recallInTab<Kept>(slot)?.owner === owner && rememberInTab(slot, undefined);
    const { source, chosen, encoding, origin, isRevision } = bench;
    const stored = typeof source === "string" ? source : { bytes: await bytesOf(source) };
    return rememberInTab(slot, {
      owner,
      source: stored,
      chosen,
      encoding,
      origin,
      isRevision,
    } satisfies Kept);
  };
  // A file that has gone from the disk cannot be kept, but it is still open here.
  writing = writing.then(write).catch(() => {});
}

export function recallBench(slot: string, owner: string): KeptBench | undefined {
  const kept = recallInTab<Kept>(slot);
  if (!kept || kept.owner !== owner) return undefined;
  const { source } = kept;
  const file = (bytes: string) => new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
  return { ...kept, source: typeof source === "string" ? source : file(source.bytes) };
}
