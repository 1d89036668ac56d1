// The plots that follow the slider: loss, weights and the σ curve.
import { nothing } from "lit-html";
import { figure } from "../plot/plot";
import type { Panel, Widget } from "../state/widget";

export const curves: Panel = {
  group: "explore",
  show: (widget) =>
    widget.result ? [figure(widget, { kind: "loss" }), figure(widget, { kind: "weights" })] : nothing,
};

const sigmoidCurve = (widget: Widget): unknown => figure(widget, { kind: "sigmoid" });

export const sigmoid: Panel = { group: "explore", show: sigmoidCurve, picture: sigmoidCurve };
