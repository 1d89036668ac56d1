// Has the core draw a plot: on its canvas, or into a file.
import type { Layout, Plot as Subject, Request, View } from "../../bindings";
import { download } from "../../share/download";
import type { Widget } from "../state/widget";
import { PLAIN, inksOf } from "../../style/look";
import type { Size } from "./plot-sizes";

/** What the core needs to draw a plot. */
export interface Picture {
  subject: Subject;
  /** In pixels, where the style sheet's height does not fit. */
  height?: number;
  onLayout?: (layout: Layout) => void;
}

export type PlotCanvas = HTMLCanvasElement & { plot: Picture; painted?: unknown[] };

/** The core keeps layers on these, out of sight, for all the page's widgets. */
const spareCanvases: HTMLCanvasElement[] = [];

/** Phones refuse much larger canvases. */
const MOST_PIXELS = 12e6;

const SAVED_WIDTH = 720;
const PNG_SCALE = 3;

/** Each of these keys of the view matters only to the plots that it lists. */
const SEEN_BY: Partial<Record<keyof View, Subject["kind"][]>> = {
  iteration: [],
  space: [],
  turn: ["space"],
  zoom: ["data"],
  landscapeZoom: ["landscape", "space"],
};
export const OF_STUDIES: Subject["kind"][] = ["intervals", "evaluation", "sweep", "roc", "folds"];
const LARGE: Subject["kind"][] = ["data", "landscape", "image", "space", "warp"];

export function requestFor(widget: Widget, plot: Picture, width: number, height: number): Request {
  const { subject } = plot;
  const playing = subject.kind === "data" && widget.playing;
  return {
    plot: subject,
    point: widget.highlight?.point,
    width,
    height,
    concealed: widget.concealed,
    playing,
  };
}

/** A file is light, whatever the page is. */
export function savedPicture(widget: Widget, plot: Picture): { request: Request; colours: Uint32Array } {
  const { scheme, classes } = widget.look;
  const height = Math.max(plot.height ?? 0, LARGE.includes(plot.subject.kind) ? 540 : 300);
  return {
    request: { ...requestFor(widget, plot, SAVED_WIDTH, height), concealed: false },
    colours: inksOf(scheme === "light" ? { scheme, classes } : PLAIN, widget.view.colours),
  };
}

export function savePlot(widget: Widget, plot: Picture, format: "svg" | "png"): void {
  const { request, colours } = savedPicture(widget, plot);
  const name = `neuron-lab-${plot.subject.kind}.${format}`;
  if (format === "svg")
    return download(new Blob([widget.ask.svg(request, colours)], { type: "image/svg+xml" }), name);
  const size = { width: request.width * PNG_SCALE, height: request.height * PNG_SCALE };
  const target = Object.assign(document.createElement("canvas"), size);
  widget.ask.draw(target, request, colours, undefined, PNG_SCALE, spareCanvases);
  target.toBlob((picture) => picture && download(picture, name));
}

/** A device that runs short of graphics memory takes every canvas away, and later gives it back empty. */
export function repaintWiped(widget: Widget, target: PlotCanvas): void {
  spareCanvases.length = 0;
  target.painted = undefined;
  widget.update();
}

export function paintIfChanged(
  widget: Widget<"runner">,
  target: PlotCanvas,
  [width, height]: Size,
  magnification: number,
): void {
  if (width === 0 || height === 0) return;
  const { plot } = target;
  const { look } = widget;
  const scale = Math.min(magnification * devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  const request = requestFor(widget, plot, width, height);
  const seen = Object.entries(widget.view).filter(
    ([key]) => SEEN_BY[key as keyof View]?.includes(plot.subject.kind) ?? true,
  );
  // The view is never changed in place, so its values can be compared as they are.
  const picture = [
    JSON.stringify([request, look]),
    scale,
    widget.words,
    widget.runner.revision,
    OF_STUDIES.includes(plot.subject.kind) && widget.runner.studyRevision,
    seen.length,
    ...seen.flat(),
  ];
  if (picture.every((part, i) => part === target.painted?.[i])) return;
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  if (target.width !== size.width || target.height !== size.height) Object.assign(target, size);
  const layout = widget.ask.draw(
    target,
    request,
    inksOf(look, widget.view.colours),
    look.font,
    scale,
    spareCanvases,
  );
  target.painted = picture;
  if (layout) plot.onLayout?.(layout);
}
