// The shown model in other programs' formats.
import { html, nothing } from "lit-html";
import type { Format } from "../../bindings";
import { button, note } from "../../controls/controls";
import { Workbook } from "../../engine/sheets";
import { carriedColumns } from "../../share/contents";
import { download } from "../../share/download";
import type { Panel, Widget } from "../state/widget";

const FILES: Record<Format["format"], { name: string; type: string }> = {
  formulas: { name: "neuron-lab-formulas.xlsx", type: "" },
  python: { name: "neuron_lab_model.py", type: "text/x-python" },
  onnx: { name: "neuron-lab.onnx", type: "application/octet-stream" },
  vnnlib: { name: "neuron-lab.vnnlib", type: "text/plain" },
};

/** The picked model as it is shown. Undefined where it has nothing of that kind. */
export async function modelFile(widget: Widget<"settled">, format: Format): Promise<File | undefined> {
  await widget.settled();
  const bytes = widget.ask.export(format);
  if (!bytes) return undefined;
  const { name, type } = FILES[format.format];
  const content =
    format.format === "formulas"
      ? await Workbook.write(new TextDecoder().decode(bytes))
      : new Blob([bytes], { type });
  return new File([content], name, { type: content.type });
}

export const modelExports: Panel<"settled" | "doc"> = {
  show(widget) {
    const { say } = widget.words;
    const offer = (format: Format, about: string) => {
      const save = async () => {
        const file = await modelFile(widget, format);
        if (file) download(file, file.name);
      };
      return html`<li>
        ${button(say(`export.${format.format}`), () => widget.attempt(save), { disabled: !widget.result })}
        ${note(about)}
      </li>`;
    };
    const [box, about] = widget.ask.boxToVerify() ?? [];
    return html`${note(say("export.modelAbout", { iteration: widget.result?.iteration ?? "…" }))}
      ${carriedColumns(widget, widget.doc.data, say("contents.exports"))}
      <ul class="exports">
        ${(["formulas", "python", "onnx"] as const).map((format) => offer({ format }, say(`export.${format}About`)))}
        ${box ? offer({ format: "vnnlib", point: box.row, test: box.test }, about!) : nothing}
      </ul>`;
  },
};
