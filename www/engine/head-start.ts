// A core that a page has got ready for one of its widgets, to use until the whole one arrives.
import type { Core } from "./core";

const starters = new WeakMap<Element, Promise<Core | undefined>>();

/** `starter` has only what src/wasm/lab/starter.rs lists. It is undefined if it could not be had. */
export function giveHeadStart(widget: Element, starter: Promise<Core | undefined>): void {
  starters.set(widget, starter);
}

export async function takeHeadStart(widget: Element): Promise<Core | undefined> {
  const starter = starters.get(widget);
  starters.delete(widget);
  return starter;
}
