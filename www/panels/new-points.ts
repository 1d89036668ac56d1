// What the picked model makes of many points that it was not trained on, as columns for a workbook.
import { yieldToBrowser } from "../engine/slices";
import type { Store } from "../store/store";
import { className } from "../views/names";
import { perClassHeads } from "../views/notation";

const POINTS_BETWEEN_PAUSES = 250;

/** The answer, written as the last number of a point would be, and the outputs. */
type Answer = [answer: number, outputs: number[]];

/** `points` hold features only. The answers all come from the model as it is shown now. */
export async function answersOfShown(store: Store, points: number[][]): Promise<Answer[]> {
  const predictor = store.core.lab.predictor(store.picked)!;
  const answers: Answer[] = [];
  for (let first = 0; first < points.length; first += POINTS_BETWEEN_PAUSES) {
    const values = Float64Array.from(points.slice(first, first + POINTS_BETWEEN_PAUSES).flat());
    answers.push(...predictor.answers(values));
    await yieldToBrowser();
  }
  predictor.free();
  return answers;
}

/** The columns for the answers, with the names that the classes have now. */
export function answerColumns(store: Store): { head: string[]; cells(answer: Answer): (string | number)[] } {
  const { say } = store.words;
  const { task } = store;
  const nameOf = new Map(store.outline.classes.map((written) => [written, className(store, written)]));
  const perClass = perClassHeads(store, "o");
  return {
    head: [say("export.predicted"), ...{ two: [say("table.output")], classes: perClass, number: [] }[task]],
    cells: ([answer, outputs]) => (task === "number" ? [answer] : [nameOf.get(answer)!, ...outputs]),
  };
}
