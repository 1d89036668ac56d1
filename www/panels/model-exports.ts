// The shown model in other programs' formats.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Format, Labels } from "../bindings";
import { Workbook } from "../engine/sheets";
import { carriedColumns } from "../share/contents";
import { download } from "../share/download";
import { pictureToFool } from "../store/pictures";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { classNames, inputNames } from "../views/names";
import { layerSizes, perClassHeads, sourceName, sumName } from "../views/notation";
import { provedText } from "../views/sizes";

const FILES: Record<Format["format"], { name: string; type: string }> = {
  formulas: { name: "neuron-lab-formulas.xlsx", type: "" },
  python: { name: "neuron_lab_model.py", type: "text/x-python" },
  onnx: { name: "neuron-lab.onnx", type: "application/octet-stream" },
  vnnlib: { name: "neuron-lab.vnnlib", type: "text/plain" },
};

function labels(store: Store): Labels {
  const { say } = store.words;
  const sizes = layerSizes(store);
  const nameOf = (layer: number, neuron: number) =>
    layer === sizes.length - 1
      ? sumName(store, layer, neuron)
      : sourceName({ layer: layer + 1, input: neuron + 1 });
  return {
    inputs: inputNames(store),
    classes: classNames(store),
    neurons: sizes.map((size, layer) => Array.from({ length: size }, (_, neuron) => nameOf(layer, neuron))),
    probabilities: perClassHeads(store, "o").slice(0, sizes.at(-1)),
    answer: say("export.predicted"),
    bias: say("export.bias"),
    pointsSheet: say("export.predictions"),
    weightsSheet: say("plot.weights"),
  };
}

/** The picked model as it is shown. Undefined where it has nothing of that kind. */
export async function modelFile(store: Store, format: Format): Promise<File | undefined> {
  await store.runner.settled();
  const bytes = store.core.lab.export(store.picked, format, labels(store));
  if (!bytes) return undefined;
  const { name, type } = FILES[format.format];
  const content =
    format.format === "formulas"
      ? await Workbook.write(new TextDecoder().decode(bytes))
      : new Blob([bytes], { type });
  return new File([content], name, { type: content.type });
}

export function modelExports(store: Store): TemplateResult {
  const { say } = store.words;
  const offer = (format: Format, about: string) => {
    const save = async () => {
      const file = await modelFile(store, format);
      if (file) download(file, file.name);
    };
    return html`<li>
      ${button(say(`export.${format.format}`), () => store.attempt(save), { disabled: !store.result })}
      <p class="note">${about}</p>
    </li>`;
  };
  const boxes = store.spec?.network?.neighbourhood;
  const sizes = boxes?.shape === "box" && boxes.angle === 0 ? store.result?.epsilon : undefined;
  const picture = store.outline.image && pictureToFool(store.doc);
  const point = picture?.row ?? store.pickedPoint ?? sizes?.refutedBy?.row ?? 0;
  const test = picture?.test;
  return html`<p class="note">${say("export.modelAbout", { iteration: store.result?.iteration ?? "…" })}</p>
    ${carriedColumns(store.words, store.doc.data, say("contents.exports"))}
    <ul class="exports">
      ${(["formulas", "python", "onnx"] as const).map((format) => offer({ format }, say(`export.${format}About`)))}
      ${sizes ? offer({ format: "vnnlib", point, test }, say(test ? "export.vnnlibAboutTest" : "export.vnnlibAbout", { number: point + 1, epsilon: provedText(store.words, sizes.shown) })) : nothing}
    </ul>`;
}
