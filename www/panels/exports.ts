// The results as a workbook.
import { columnsOf } from "../engine/core";
import { type Sheet, Workbook } from "../engine/sheets";
import { download } from "../share/download";
import type { Store } from "../store/store";
import { className, featureNames, scoreLetter } from "../views/names";
import { inputNames } from "./network";
import { history } from "./training-plots";

function predictions(store: Store): Sheet {
  const { say } = store.words;
  const [scores, outputs, contributions] = columnsOf(store.core.lab, store.picked);
  const head = [
    ...featureNames(store),
    store.doc.data.names?.target ?? say("table.class"),
    say("export.predicted"),
    scoreLetter(store.model),
    say("table.output"),
    say("table.contribution"),
  ];
  const rows = store.points.map((point, row) => {
    const numbers = [scores, outputs, contributions].map((column) => column?.[row] ?? null);
    return [
      ...point.slice(0, -1),
      className(store, point.at(-1)!),
      className(store, numbers[0]! >= 0 ? 1 : -1),
      ...numbers,
    ];
  });
  return { name: say("export.predictions"), rows: [head, ...rows] };
}

function weights(store: Store): Sheet {
  const { say } = store.words;
  const result = store.result!;
  const inputs = inputNames(store);
  const bias = say("export.bias");
  if (result.rule) {
    return {
      name: say("plot.weights"),
      rows: [
        [say("chain.input"), say("export.weight")],
        ...[bias, ...inputs].map((name, i) => [name, result.weights[i]!]),
      ],
    };
  }
  const sizes = [inputs.length, ...result.hidden, 1];
  const places = sizes.slice(1).flatMap((size, layer) => {
    const from = Array.from({ length: sizes[layer]! }, (_, i) => (layer === 0 ? inputs[i]! : `a${i + 1}`));
    const neurons = Array.from({ length: size }, (_, j) => [layer + 1, j + 1]);
    return [
      ...neurons.flatMap((neuron) => from.map((name) => [...neuron, name])),
      ...neurons.map((neuron) => [...neuron, bias]),
    ];
  });
  const head = [say("chain.layer"), say("neuron"), say("chain.input"), say("export.weight")];
  return {
    name: say("plot.weights"),
    rows: [head, ...places.map((place, i) => [...place, result.weights[i]!])],
  };
}

/** A workbook keeps numbers and text apart, so it opens the same in Excel in any language. */
export async function saveResults(store: Store): Promise<void> {
  await store.runner.settled();
  const { head, rows } = history(store);
  const sheets = [
    predictions(store),
    weights(store),
    { name: store.words.say("export.history"), rows: [head, ...rows] },
  ];
  download(await Workbook.write(sheets), "neuron-lab-results.xlsx");
}
