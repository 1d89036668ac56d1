// The results as a workbook.
import { carriedOut, toJson } from "../../engine/core";
import { Workbook } from "../../engine/sheets";
import { yieldToBrowser } from "../../engine/slices";
import type { Errand, Evaluation } from "../../generated/lab.js";
import { download } from "../../share/download";
import type { Widget } from "../state/widget";
import { Importer } from "./importer";

/** Starts a model's evaluation unless there is one. Undefined if the model is not trained. */
export function evaluationOf(
  widget: Widget<"study">,
  model: number,
  isInsistedOn: boolean,
): { evaluation: Evaluation; ended: Promise<void> } | undefined {
  const evaluation = widget.ready ? widget.ask.evaluation(model, isInsistedOn) : undefined;
  if (!evaluation) return undefined;
  widget.study();
  const wait = async () => {
    while (widget.ready && evaluation.isRunning()) await yieldToBrowser();
  };
  return { evaluation, ended: wait() };
}

export async function saveWorkbook(
  widget: Widget,
  name: string,
  begin: (deliver: (sheets: string) => void) => Errand,
  first?: Promise<void>,
): Promise<void> {
  const sheets = await carriedOut(begin, () => widget.ready, first);
  if (sheets) download(await Workbook.write(sheets), name);
}

export async function saveResults(widget: Widget<"settled" | "study">): Promise<void> {
  await widget.settled();
  const { evaluation, ended } = evaluationOf(widget, widget.outline.picked, true)!;
  const names = toJson(widget.local(Importer).pointNames());
  await saveWorkbook(
    widget,
    "neuron-lab-results.xlsx",
    (deliver) => widget.ask.resultsWorkbook(evaluation, names, deliver),
    ended,
  );
  evaluation.free();
}
