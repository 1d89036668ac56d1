// The plots that follow the slider: loss, weights and the σ curve.
import { nothing } from "lit-html";
import { figure } from "../plot/plot";
import type { Panel } from "../state/widget";

export const curves: Panel = {
  picture: (widget) => figure(widget, { kind: "loss" }),
  show: (widget) =>
    widget.result ? [figure(widget, { kind: "loss" }), figure(widget, { kind: "weights" })] : nothing,
};

export const sigmoid: Panel = { show: (widget) => figure(widget, { kind: "sigmoid" }) };
