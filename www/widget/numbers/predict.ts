// A new point, typed or clicked, and the arithmetic that gives its answer.
import { html, nothing } from "lit-html";
import { button, note } from "../../controls/controls";
import { probabilityBars } from "../parts/classes";
import { featureFields } from "../parts/feature-fields";
import { worked } from "../parts/worked";
import type { Panel } from "../state/widget";
import { predictList } from "./predict-list";

export const predict: Panel<"settled"> = {
  picture: (widget) => widget.view.probe && probabilityBars(widget, widget.view.probe),
  show(widget) {
    const { words, view, points, ask } = widget;
    // Pictures have too many features to type, and are drawn instead.
    if (widget.outline.image) return predictList(widget);
    const example = points[widget.pickedPoint ?? -1] ?? view.slice ?? points[0];
    const probe = view.probe ?? widget.names.features.map((_, i) => example?.[i] ?? 0);
    const found = ask.workedPrediction(probe);
    const answer =
      found &&
      html`<p class="notice good" role="status">${found.verdict}</p>
        ${probabilityBars(widget, probe)} ${worked(words, found.blocks)}`;
    const setProbe = (next?: number[]) => widget.setView({ probe: next });
    return html`${note(words.say(widget.outline.showsFeatures ? "predict.about" : "predict.type"))}
      <div class="fields">${featureFields(widget, ask.featureFields(probe), probe, setProbe)}</div>
      ${answer}
      ${view.probe ? html`<div class="row">${button(words.say("predict.clear"), () => setProbe())}</div>` : nothing}
      ${predictList(widget)}`;
  },
};
