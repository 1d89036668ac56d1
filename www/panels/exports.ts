// The results as a workbook.
import type { Weight } from "../bindings";
import { columnsOf } from "../engine/core";
import { type Sheet, Workbook } from "../engine/sheets";
import { download } from "../share/download";
import type { Store } from "../store/store";
import { className, classNames, featureNames, inputNames, targetName } from "../views/names";
import { neuronNumber, ofOutput, scoreLetter, sourceName, weightName } from "../views/notation";
import { history } from "./training-plots";

function predictions(store: Store): Sheet {
  const { say } = store.words;
  const { scoresOf, outputsOf, contributions, answers } = columnsOf(store.core.lab, store.picked);
  const isNumber = store.task === "number";
  const names = classNames(store);
  const perClass = (letter: string) =>
    names.map((name, index) => `${ofOutput(store, letter, index)} (${name})`);
  const columns = {
    two: [scoreLetter(store), say("table.output")],
    classes: [...perClass(scoreLetter(store)), ...perClass("o")],
    number: [say("table.residual")],
  };
  const head = [
    ...featureNames(store),
    targetName(store),
    say("export.predicted"),
    ...columns[store.task],
    say("table.contribution"),
  ];
  const rows = store.points.map((point, row) => {
    const target = point.at(-1)!;
    const answer = answers[row]!;
    const results = isNumber
      ? [target, answer, target - answer]
      : [className(store, target), className(store, answer), ...scoresOf(row), ...outputsOf(row)];
    return [...point.slice(0, -1), ...results, contributions[row]!];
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
  const all = (store.core.lab.weights(store.picked) as Weight[]).toSorted((a, b) => a.position - b.position);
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

/** A workbook keeps numbers and text apart, so it opens the same in Excel in any language. */
export async function saveResults(store: Store): Promise<void> {
  await store.runner.settled();
  const { head, rows } = history(store);
  const sheets = [
    predictions(store),
    ...centredPolynomial(store),
    weights(store),
    { name: store.words.say("export.history"), rows: [head, ...rows] },
  ];
  download(await Workbook.write(sheets), "neuron-lab-results.xlsx");
}
