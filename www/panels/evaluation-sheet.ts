// The evaluation as a sheet of the results workbook.
import type { ClassResult, NumberResult } from "../bindings";
import { atThreshold } from "../engine/core";
import type { Sheet } from "../engine/sheets";
import type { Words } from "../i18n/words";
import type { Store } from "../store/store";
import { classNames } from "../views/names";

type Rows = Sheet["rows"];

/** Evaluates the picked model, unless that has been done. If it is stopped, the sheet says so. */
export async function evaluationSheet(store: Store): Promise<Sheet> {
  const { core, words } = store;
  const { say } = words;
  const { threshold } = store.model!;
  const { method, seed } = store.outline.evaluation;
  const names = classNames(store);
  const input = store.asking({ study: "evaluate" });
  const earlier = store.studies.of(input);
  const study = earlier && earlier.status !== "stopped" ? earlier : store.studies.start(core.lab, input);
  await study.ended;

  const name = say("panel.evaluation");
  const [found] = study.findings;
  if (!found)
    return { name, rows: [[say(study.status === "stopped" ? "study.stopped" : "evaluation.nothing")]] };
  const { classes, number, parts, repeats } = atThreshold(core, found, threshold);
  const error = number ? "RMSE" : say("errors.wrong");
  const rows: Rows = [
    [say("evaluation.method"), say(`protocol.${method}`)],
    [say("setting.seed"), seed],
    [say("export.evaluated")],
    [],
    ...(classes ? classRows(words, classes, names) : numberRows(words, number!)),
    [],
    ...(threshold ? [[say("spread.usualThreshold")]] : []),
    [say("folds.fold"), say("data.size"), error],
    ...parts.map((part, i) => [i + 1, part.count, part.error]),
    [],
    [say("spread.repeat"), error],
    ...repeats.map((own, i) => [i + 1, own]),
  ];
  return { name, rows };
}

function classRows({ say }: Words, { confusion, scores, baseline, roc }: ClassResult, names: string[]): Rows {
  return [
    [say("score.accuracy"), scores.accuracy],
    [say("score.largest"), baseline],
    [say("score.balanced"), scores.balanced],
    ...(roc ? [[say("roc.areaName"), roc.area]] : []),
    [],
    [
      say("evaluation.confusion"),
      ...names.map((name) => say("evaluation.predicted", { name })),
      say("score.recall"),
    ],
    ...confusion.map((counts, i) => [
      say("evaluation.actual", { name: names[i] }),
      ...counts,
      scores.recalls[i] ?? null,
    ]),
  ];
}

function numberRows({ say }: Words, result: NumberResult): Rows {
  const row = (name: keyof NumberResult) => [
    say(`errors.${name}`),
    result[name].rmse,
    result[name].mae,
    result[name].r2 ?? null,
  ];
  return [[null, "RMSE", "MAE", "R²"], row("training"), row("heldOut"), row("baseline")];
}
