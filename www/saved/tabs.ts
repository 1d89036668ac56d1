// What keeps tabs out of each other's way: each has its own view of a figure, and only one may write a record.
import type { View } from "../bindings";

/**
 * Whose work is stored: on a learning platform one attempt's, and elsewhere that of whoever uses the browser. The page
 * itself says so, since the widget and the course may be separate scripts.
 */
export function owner(): { name: string; isReadOnly: boolean } {
  const { neuronLabAttempt: attempt, neuronLabAccess: access } = document.documentElement.dataset;
  return { name: attempt ? `neuron-lab-${attempt}` : "neuron-lab", isReadOnly: access === "read" };
}

/** Before anything is stored or read. */
export function setOwner(neuronLabAttempt: string, isReadOnly: boolean): void {
  Object.assign(document.documentElement.dataset, {
    neuronLabAttempt,
    neuronLabAccess: isReadOnly ? "read" : "write",
  });
}

/** Storage can be missing or full. Every tab then saves to records of its own, which loses nothing. */
function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Something that this tab remembers through a reload, and that other tabs do not see. */
export function recallInTab<Value>(key: string): Value | undefined {
  return withStorage(() => JSON.parse(sessionStorage.getItem(`${owner().name} ${key}`) ?? "") as Value);
}

export function rememberInTab(key: string, value: unknown): void {
  if (owner().isReadOnly) return;
  withStorage(() =>
    value === undefined
      ? sessionStorage.removeItem(`${owner().name} ${key}`)
      : sessionStorage.setItem(`${owner().name} ${key}`, JSON.stringify(value)),
  );
}

/** Frames share their tab's storage, so each is known by its place among the frames round it. */
export function framePath(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return "";
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return `${framePath(parent)}/${siblings.indexOf(frame)}`;
}

/** What a tab shows in a figure: a record or the original, and how. */
export interface Showing {
  id?: string;
  view?: View;
}

/**
 * The right to write one record. localStorage is read without waiting, so the right is known even
 * while the page is closing. If a tab dies holding it, the next one merely starts a new record.
 */
export class Lease {
  private readonly key: string;
  private readonly holder = String(Math.random());
  /** Without localStorage no other tab can take the lease either. */
  private unrecorded = false;

  constructor(readonly id: string) {
    this.key = `${owner().name} lease ${id}`;
  }

  /** Still true after `release`, until another tab takes it. */
  get held(): boolean {
    return this.unrecorded || (this.written?.endsWith(this.holder) ?? false);
  }

  /** For a record that has just been made. */
  take(): this {
    this.unrecorded = withStorage(() => localStorage.setItem(this.key, this.holder) ?? true) === undefined;
    return this;
  }

  takeIfFree(): this {
    if (this.held || !this.written || this.written.startsWith("left"))
      withStorage(() => localStorage.setItem(this.key, this.holder));
    return this;
  }

  release(): void {
    if (this.held) withStorage(() => localStorage.setItem(this.key, `left by ${this.holder}`));
  }

  /** Takes it from whichever tab holds it, because the record has been deleted or given a name. */
  revoke(): void {
    this.unrecorded = false;
    withStorage(() => localStorage.removeItem(this.key));
  }

  private get written(): string | undefined {
    return withStorage(() => localStorage.getItem(this.key)) ?? undefined;
  }
}

export function forgetTabs(): void {
  withStorage(() => {
    for (const storage of [localStorage, sessionStorage])
      for (const key of Object.keys(storage)) if (key.startsWith(`${owner().name} `)) storage.removeItem(key);
  });
}
