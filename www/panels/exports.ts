// The results as a workbook.
import type { Weight } from "../bindings";
import { columnsOf } from "../engine/core";
import { type Sheet, Workbook } from "../engine/sheets";
import { download } from "../share/download";
import { rowNumbers } from "../store/source-rows";
import type { Store } from "../store/store";
import { className, classNames, featureNames, inputNames, modelName, targetName } from "../views/names";
import { neuronNumber, perClassHeads, scoreLetter, sourceName, weightName } from "../views/notation";
import { evaluationSheet } from "./evaluation-sheet";
import { sigmoidOf } from "./formulas";
import { Importer } from "./import/importer";
import { answerColumns, answersOfShown } from "./new-points";
import { history } from "./training-plots";

function predictions(store: Store): Sheet {
  const { say } = store.words;
  const { scoresOf, outputsOf, contributions, answers } = columnsOf(store.core.lab, store.picked);
  const isNumber = store.task === "number";
  const sourceRows = rowNumbers(store.doc.data.sourceRows ?? [], store.points.length);
  const rowNames = store.local(Importer).pointNames();
  const columns = {
    two: [scoreLetter(store), say("table.output")],
    classes: [...perClassHeads(store, scoreLetter(store)), ...perClassHeads(store, "o")],
    number: [say("table.residual")],
  };
  const head = [
    ...featureNames(store),
    targetName(store),
    say("export.predicted"),
    ...columns[store.task],
    say("table.contribution"),
    ...(sourceRows.length > 0 ? [say("export.row")] : []),
    ...(rowNames.length > 0 ? [say("export.name")] : []),
  ];
  const rows = store.points.map((point, row) => {
    const target = point.at(-1)!;
    const answer = answers[row]!;
    const results = isNumber
      ? [target, answer, target - answer]
      : [className(store, target), className(store, answer), ...scoresOf(row), ...outputsOf(row)];
    const source = [sourceRows[row], rowNames[row]].filter((cell) => cell !== undefined);
    return [...point.slice(0, -1), ...results, contributions[row]!, ...source];
  });
  return { name: say("export.predictions"), rows: [head, ...rows] };
}

/** In the order that the state lists them. */
function weights(store: Store): Sheet {
  const { say } = store.words;
  const inputs = [say("export.bias"), ...inputNames(store)];
  const names = classNames(store);
  const isNetwork = store.spec?.network !== undefined;
  const owner = ({ layer, neuron }: Weight) => {
    if (isNetwork) return [layer + 1, neuronNumber(store, layer, neuron)];
    return store.task === "classes" ? [names[neuron]!] : [];
  };
  const ownerHead = isNetwork
    ? [say("chain.layer"), say("neuron")]
    : store.task === "classes"
      ? [targetName(store)]
      : [];
  const row = (weight: Weight) => {
    const source = weight.layer === 0 || weight.input === 0 ? inputs[weight.input]! : sourceName(weight);
    return [...owner(weight), source, weight.own, weightName(store, weight)];
  };
  const all = store.core.lab.weights(store.picked)!.toSorted((a, b) => a.position - b.position);
  const head = [...ownerHead, say("chain.input"), say("export.weight"), say("export.name")];
  return { name: say("plot.weights"), rows: [head, ...all.map(row)] };
}

/** Far from x = 0, the terms in powers of x cancel by more digits than a workbook has. */
function centredPolynomial(store: Store): Sheet[] {
  const { say } = store.words;
  const centred = store.result?.centred;
  if (!centred) return [];
  const head = [say("export.centre"), say("export.power"), say("export.weight")];
  const rows = centred.weights.map((weight, power) => [centred.centre, power, weight]);
  return [{ name: say("export.polynomial"), rows: [head, ...rows] }];
}

/** Which model and which moment the other sheets describe. */
function about(store: Store): Sheet {
  const { say } = store.words;
  const { iteration, iterations, loss, misclassified, metrics, schedule, l2, threshold } = store.result!;
  const hasProbability = store.task === "two" && store.spec!.givesProbability;
  const facts: [string, string | number | undefined][] = [
    [say("panel.settings"), modelName(store, store.picked)],
    [say("iteration"), iteration],
    [say("export.iterations"), iterations],
    [say("setting.learningRate"), schedule.learningRate],
    [say("setting.l2"), l2],
    [`${say("setting.threshold")} (${scoreLetter(store)})`, store.task === "two" ? threshold : undefined],
    [
      `${say("setting.threshold")} (${say("list.probability")})`,
      hasProbability ? sigmoidOf(threshold) : undefined,
    ],
    ["E", loss],
    metrics ? ["RMSE", metrics.rmse] : [say("export.wrong"), misclassified],
  ];
  const rows = facts.filter((fact): fact is [string, string | number] => fact[1] !== undefined);
  return { name: say("export.about"), rows };
}

async function testPoints(store: Store): Promise<Sheet[]> {
  const { test = [] } = store.doc.data;
  if (test.length === 0) return [];
  const columns = answerColumns(store);
  const head = [...featureNames(store), targetName(store), ...columns.head];
  const given = test.map((point) => [
    ...point.slice(0, -1),
    store.task === "number" ? point.at(-1)! : className(store, point.at(-1)!),
  ]);
  const answers = await answersOfShown(
    store,
    test.map((point) => point.slice(0, -1)),
  );
  const rows = given.map((cells, i) => [...cells, ...columns.cells(answers[i]!)]);
  return [{ name: store.words.say("evaluation.test"), rows: [head, ...rows] }];
}

/** A workbook keeps numbers and text apart, so it opens the same in Excel in any language. */
export async function saveResults(store: Store): Promise<void> {
  await store.runner.settled();
  // Every sheet takes what it needs before the first pause, so that all describe the same moment.
  const { head, rows } = history(store);
  const sheets = [
    predictions(store),
    ...centredPolynomial(store),
    weights(store),
    { name: store.words.say("export.history"), rows: [head, ...rows] },
    about(store),
  ];
  const [tested, evaluation] = await Promise.all([testPoints(store), evaluationSheet(store)]);
  download(await Workbook.write([...sheets, ...tested, evaluation]), "neuron-lab-results.xlsx");
}
