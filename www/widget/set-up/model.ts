// The Model panel: the picked model's settings, and the buttons that add, pin and remove models.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Edit } from "../../bindings";
import { actionSelect, button, note } from "../../controls/controls";
import { formulaFields } from "../parts/formula-field";
import { Settings } from "../parts/settings";
import { PointEditor } from "../stage/point-editor";
import type { Panel, Widget } from "../state/widget";

type Addition = [edit: () => Edit, name: string];

function startWeights(own: Settings): TemplateResult {
  const look = own.find("startWeights")?.input.is === "numbers" ? "tiles" : "fields";
  return html`<div class=${look}>${own.controls("startWeights")}</div>`;
}

/** Any number of iterations above 0 makes the line the start of a training run. */
function lineByHand({ words, task, outline }: Widget, own: Settings): TemplateResult {
  const about =
    task === "two" ? "hand.about" : outline.features === 1 ? "hand.aboutGraph" : "hand.aboutTyping";
  return html`${note(words.say(about))} ${startWeights(own)}
    <div class="fields">${own.controls("maxIterations")}</div>`;
}

function training(widget: Widget, own: Settings): TemplateResult {
  const { say } = widget.words;
  const { network, scale } = widget.spec!;
  const penalty = own.find("l2");
  const isPenaltyChosen =
    penalty?.place === "main" && penalty.input.is === "number" && penalty.input.given === undefined;
  const ofNeuron = widget.result?.kind === "custom" ? "setting.lowestStart" : "setting.foundStart";
  const foundStart = network?.neighbourhood ? "setting.separatingStart" : ofNeuron;
  return html`<div class="fields">${own.at("main")}</div>
    ${formulaFields(widget, "loss", "activation")} ${note(isPenaltyChosen && say("setting.chosenPenalty"))}
    ${own.slider("degree")} ${own.at("inputs")} ${note(widget.result?.foundStart && say(foundStart))}
    ${network ? own.schoolbook() : nothing}
    <details>
      <summary>${say("setting.more")}</summary>
      <div class="fields">${own.at("more")}</div>
      ${startWeights(own)} ${note(scale && say("setting.startScaled"))} ${own.remedies()}
    </details>
    ${note(say("setting.about"))}`;
}

function modelList(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const { picked, kinds, most } = widget.outline;
  const isFull = widget.names.models.length >= most.models;
  // Removing a model whose settings are locked, and adding another, would get round the lock.
  const isTeachers = !widget.allows("settings") && picked < widget.original!.models.length;
  const additions = kinds.map((kind): Addition => [() => ({ addModel: kind }), say(`kind.${kind}`)]);
  const byHand = () => ({ addLineByHand: { layout: widget.local(PointEditor).layout } });
  if (widget.task !== "classes" && !widget.outline.isFunction) additions.push([byHand, say("kind.hand")]);
  return html`<fieldset ?disabled=${!widget.allows("models")}>
    <legend>${say("model.all")}</legend>
    <div class="row">
      ${isFull ? nothing : actionSelect(say("model.add"), additions, (edit) => widget.edit(edit()))}
      ${widget.spec ? button(say("model.pin"), () => widget.edit("pin"), { disabled: isFull }) : nothing}
      ${widget.spec ? button(say("model.remove"), () => widget.edit("removeModel"), { disabled: isTeachers }) : nothing}
    </div>
  </fieldset>`;
}

export const settings: Panel = {
  show(widget) {
    const own = () =>
      html`<fieldset ?disabled=${!widget.allows("settings")}>
        <legend>${widget.names.models[widget.outline.picked]}</legend>
        ${(widget.spec!.handPlaced ? lineByHand : training)(widget, new Settings(widget))}
      </fieldset>`;
    return html`${widget.spec && widget.shows("settings") ? own() : nothing}
    ${widget.shows("models") ? modelList(widget) : nothing}`;
  },
};
