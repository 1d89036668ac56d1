// A widget as its panels know it. They never see the document, the history or the core's controls unless they ask.
import type { Store } from "./store";

type Shown = "words" | "names" | "outline" | "view" | "task" | "spec" | "result" | "points" | "pickedPoint";
type Circumstances =
  "ready" | "busy" | "playing" | "concealed" | "highlight" | "identity" | "shows" | "allows";
type Questions = "ask" | "rules";
type Actions =
  "edit" | "setView" | "light" | "reveal" | "attempt" | "refusalOf" | "local" | "kept" | "update";

/** `More` names what else a panel needs. */
export type Widget<More extends keyof Store = never> = Pick<
  Store,
  Shown | Circumstances | Questions | Actions | More
>;

/** In the order of their buttons. */
export const GROUPS = ["overview", "explore", "numbers", "setUp", "share"] as const;

/** All that the frame knows of a panel. The core says when it applies. */
export interface Panel<More extends keyof Store = never> {
  group: (typeof GROUPS)[number];
  show(widget: Widget<More>): unknown;
  /** What a compact widget shows of it, in place of the data plot. */
  picture?(widget: Widget<More>): unknown;
}
