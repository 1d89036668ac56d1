// What stands round the plot: a chip for each model, and the picked one's loss, equation and notices.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Chip, Edit, LossPart, Measure, Measures, Readout } from "../../bindings";
import { button, note, notice } from "../../controls/controls";
import { classColour, lineSwatch, swatch } from "../parts/classes";
import type { Widget } from "../state/widget";

/** They are the plot's legend, a scoreboard, and the way to pick a model. */
export function modelChips(widget: Widget, { chips }: Readout): TemplateResult | typeof nothing {
  const score = ({ loss, fit, hasWrongPoints, iterations }: Chip) => {
    if (widget.concealed) return html`<span><i>${widget.names.loss}</i> = ?</span>`;
    if (fit === undefined) return "…";
    return html`${loss ? html`<span><i>${widget.names.loss}</i> = ${loss}</span>` : nothing}
      <span class=${hasWrongPoints ? "wrong" : ""}>${fit}</span>
      ${iterations ? html`<span>${iterations}</span>` : nothing}`;
  };
  const chip = (own: Chip, model: number) => {
    const name = html`<span class="name"
      >${widget.outline.image ? nothing : lineSwatch(widget, model)}<span>${own.name}</span></span
    >`;
    const content = html`${name} <span class="score">${score(own)}</span>`;
    if (chips.length === 1) return html`<span class="chip">${content}</span>`;
    const pick = () => widget.setView({ model });
    return html`<button
      type="button"
      class="chip"
      aria-pressed=${model === widget.outline.picked}
      @click=${pick}
    >
      ${content}
    </button>`;
  };
  if (chips.length === 0) return nothing;
  return html`<div class="chips" role="group" aria-label=${widget.words.say("model.all")}>
    ${chips.map(chip)}
  </div>`;
}

export function findings(widget: Widget, readout: Readout): TemplateResult {
  return html`${lossBar(widget, readout)} ${readout.sizes.map(measures)} ${equation(widget, readout)}`;
}

export function results(widget: Widget<"report">, readout: Readout): TemplateResult {
  return html`${findings(widget, readout)} ${notices(widget, readout)}`;
}

/** Each point's part is as long as its contribution. */
function lossBar(widget: Widget, { lossBar: bar }: Readout): TemplateResult | typeof nothing {
  if (!bar) return nothing;
  const part = ({ row, class: own, name, amount, length }: LossPart) =>
    html`<span
      class=${row !== undefined && row === widget.pickedPoint ? "picked-part" : ""}
      title="${name}: ${amount}"
      .style=${`width:${100 * length}%;--ink:${own === undefined ? "var(--muted)" : classColour(widget, own)}`}
      ><b>${amount}</b></span
    >`;
  return html`<p class="loss-bar">
    <span><i>E</i>&nbsp;=&nbsp;${bar.factor}</span>
    <span class="parts" role="img" aria-label=${bar.summary}>${bar.parts.map(part)}</span>
    <span>=&nbsp;${bar.loss}</span>
  </p>`;
}

function measures(own: Measures): TemplateResult {
  const measure = ({ name, label, text, length, undecided }: Measure) =>
    html`<div class=${name}>
      <dt>${label}</dt>
      <dd>
        ${text}<i .style=${`width:${100 * length}%`}></i
        >${undecided > length ? html`<i class="undecided" .style=${`width:${100 * undecided}%`}></i>` : nothing}
      </dd>
    </div>`;
  return html`<dl class="sizes">${own.measures.map(measure)}</dl>
    ${note(own.note)}`;
}

function equation(
  widget: Widget,
  { equations, remarks, captions }: Readout,
): TemplateResult | typeof nothing {
  const { task, outline, words } = widget;
  if (equations.length + remarks.length === 0) return nothing;
  // A polynomial keeps to one line, so that the slider for its degree stays under the finger.
  const curve = (text: string) =>
    html`<span class="scroll curve" role="group" tabindex="0" aria-label=${words.say("plot.equation")}
      >${text}</span
    >`;
  const plain = (text: string, index: number) =>
    html`<span>${task === "classes" ? swatch(widget, index) : nothing}${text}</span>`;
  return html`<p class="equation">
    ${equations.map(task === "number" && outline.features === 1 ? curve : plain)}
    ${remarks.map((text) => html`<span class="note">${text}</span>`)}
    ${captions ? html`<span class="key">${captions}</span>` : nothing}
  </p>`;
}

function notices(widget: Widget<"report">, readout: Readout): TemplateResult {
  const { say } = widget.words;
  const offer = (label: string, edit: Edit) =>
    html`<div class="row">${button(label, () => widget.edit(edit))}</div>`;
  const isStopped = widget.report.models.some((model) =>
    model.notices.some(({ code }) => code === "stopped"),
  );
  const advice =
    widget.allows("settings") && widget.shows("notices") && !widget.busy && widget.result?.advice;
  // Away from its slider, a moved threshold would make the boundary look wrong.
  const threshold = widget.view.panel !== "evaluation" && readout.threshold;
  return html`${readout.notices.map((text) => notice(text))}
  ${isStopped ? offer(say("retrain"), "trainToEnd") : nothing}
  ${advice ? offer(say("advice.follow"), { useModel: advice.model }) : nothing} ${notice(threshold)}
  ${threshold && widget.allows("settings") ? offer(say("roc.reset"), { set: { key: "threshold" } }) : nothing}`;
}
