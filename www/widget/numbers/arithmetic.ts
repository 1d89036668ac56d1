// The next update, with every number filled in.
import { html, nothing } from "lit-html";
import { note, selectField } from "../../controls/controls";
import { diagramWithChoice } from "../network/network";
import { Chosen } from "../network/weights";
import { pointPicker } from "../parts/point-picker";
import { worked } from "../parts/worked";
import type { Panel } from "../state/widget";

export const arithmetic: Panel = {
  show(widget) {
    const { words, names } = widget;
    const [chosen, choose] = widget.kept(Chosen);
    const step = widget.ask.arithmetic(chosen);
    if (!step) return note(words.say("arithmetic.noPoints"));
    const shown = Math.min(chosen.neuron, names.classes.length - 1);
    const classChoice = selectField(
      words.say("arithmetic.class"),
      shown,
      [...names.classes.entries()],
      (neuron) => choose({ neuron }),
    );
    const forNeuron = widget.task === "classes" ? html`<div class="fields">${classChoice}</div>` : nothing;
    return html`<p>
        <strong>${step.title}</strong> ${step.ended ? html`<span class="note">${step.ended}</span>` : nothing}
      </p>
      ${widget.spec!.network ? [diagramWithChoice(widget), pointPicker(widget)] : forNeuron}
      ${worked(words, step.blocks, widget)}`;
  },
};
