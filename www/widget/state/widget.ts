// A widget as its panels know it. They never see the document, the history or the core's controls unless they ask.
import type { Store } from "./store";

type Shown = "words" | "names" | "outline" | "view" | "task" | "spec" | "result" | "points" | "pickedPoint";
type Circumstances =
  | "ready"
  | "busy"
  | "playing"
  | "concealed"
  | "highlight"
  | "identity"
  | "shows"
  | "allows"
  | "offers"
  | "controls"
  | "original"
  | "look";
type Questions = "ask" | "rules";
type Actions =
  "edit" | "setView" | "light" | "reveal" | "attempt" | "refusalOf" | "local" | "kept" | "update";

/** `More` names what else a panel needs. */
export type Widget<More extends keyof Store = never> = Pick<
  Store,
  Shown | Circumstances | Questions | Actions | More
>;

/** All that the frame knows of a panel. The core says when it applies, and where its button is. */
export interface Panel<More extends keyof Store = never> {
  show(widget: Widget<More>): unknown;
  /** What stands in place of the data plot in a small figure, if that is less than the whole panel. */
  picture?(widget: Widget<More>): unknown;
}
