// When two experiments, or parts of them, count as the same.
import type { Experiment } from "../../bindings";

/** As JSON sees it: a key that is undefined is a key that is left out. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  const keys = Object.keys({ ...a, ...b });
  return keys.every((key) => isEqual(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Whether they differ only in where the reader is looking. */
export function isSameWork(a: Experiment, b: Experiment): boolean {
  const work = ({ title, models, evaluation, view, data }: Experiment) => [
    [title, models, evaluation],
    [view?.locked, view?.hidden, view?.panels],
    data,
  ];
  return isEqual(work(a), work(b));
}

/** Whether nothing differs that a goal could ask about. */
export function isSameAttempt(a: Experiment, b: Experiment | undefined): boolean {
  const marked = ({ view }: Experiment) => [view?.probe, view?.retouched, view?.retouched && view.epsilon];
  return b !== undefined && isSameWork(a, b) && isEqual(marked(a), marked(b));
}
