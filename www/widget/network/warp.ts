// The plane as the last hidden layer sees it.
import { html } from "lit-html";
import { note } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { figure } from "../plot/plot";
import type { Panel } from "../state/widget";

const NOTCHES = 50;

class Bending {
  /** From 0, for the plane as it is, to 1. */
  bend = 1;
}

export const warp: Panel = {
  picture: (widget) => figure(widget, { kind: "warp", bend: widget.local(Bending).bend }),
  show(widget) {
    const { say, percent } = widget.words;
    const { features, classes } = widget.outline;
    const size = widget.spec!.network!.hidden.at(-1)!;
    const [{ bend }, change] = widget.kept(Bending);
    const hasBorders = widget.task !== "number" && (size <= 2 || classes.length <= 3);
    return html`${figure(widget, { kind: "warp", bend })}
      <div class="tuner">
        <span class="note">${say("warp.flat")}</span>
        ${slider({ label: say("warp.bend"), text: percent(bend), notches: NOTCHES, position: bend, slide: (to) => change({ bend: to }) })}
        <span class="note">${say("warp.bent")}</span>
      </div>
      ${note(say("warp.about"), hasBorders && say("warp.line"), size > 2 && say("warp.many", { count: size }), features > 2 && say("warp.slice"))}`;
  },
};
