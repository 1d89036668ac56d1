// What a user has made in a widget. Undo and saved work both hold these.
import type { Aside, Experiment, Handout, View } from "../../bindings";

export interface Work {
  experiment: Experiment;
  /** For each model, the settings that are set aside. */
  shelf: Aside[];
  handout: Handout;
  /** Stays the same through edits, and changes when the work is replaced: by a reset, a file or new data. */
  identity: symbol;
}

export function newWork(experiment: Experiment, handout: Handout = {}): Work {
  return { experiment, shelf: [], handout, identity: Symbol() };
}

export function withView(experiment: Experiment, changes: View): Experiment {
  return { ...experiment, view: { ...experiment.view, ...changes } };
}
