// What a user has made in a widget. Undo and saved work both hold these.
import type { Experiment, Panel, View } from "../bindings";

/** The choices under "What pupils get". They are kept apart, or teachers would lock themselves out. */
export interface Handout {
  title?: string;
  /** The open one. By default it is the one that was open before Share. */
  panel?: Panel | "none";
  view?: Pick<View, "panels" | "locked" | "hidden">;
  offersShare?: boolean;
}

export interface Work {
  experiment: Experiment;
  handout: Handout;
  /** Stays the same through edits, and changes when the work is replaced: by a reset, a file or new data. */
  identity: symbol;
}

export function newWork(experiment: Experiment, handout: Handout = {}): Work {
  return { experiment, handout, identity: Symbol() };
}
