// A canvas that the core draws on, with the same content as a table and as a file.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Layout, Plot as Subject, Request } from "../bindings";
import { download } from "../share/download";
import type { Store } from "../store/store";
import { PALETTES, type Scheme } from "../style/palette";
import { button, table } from "./controls";

export interface Plot {
  subject: Subject;
  /** The titles of the axes, and then any names that the plot needs. */
  labels: string[];
  title: string;
  /** What the plot shows now, for those who cannot see it. */
  summary: string;
  /** A head, and then rows. */
  numbers: () => [string[], ...string[][]];
  /** Says what units those numbers are in, where the plot's own are others. */
  numbersNote?: string;
  /** In pixels, where the style sheet's height does not fit. */
  height?: number;
  onLayout?: (layout: Layout) => void;
}

export type PlotCanvas = HTMLCanvasElement & { plot: Plot; painted?: unknown[] };

/** Tables beside plots stop here. The Table panel and the export have every row. */
export const MOST_ROWS = 100;
/** The backend only has whole coordinates, so it draws this many times too large, scaled back down. */
const FINE = 16;
/** Phones refuse much larger canvases. */
const MOST_PIXELS = 12e6;

const SAVED_WIDTH = 720;
const PNG_SCALE = 3;

class Menus {
  readonly open = new Set<string>();
}

export function canvas(plot: Plot): TemplateResult {
  return html`<canvas
    class="plot ${plot.subject.kind}"
    role="img"
    aria-label="${plot.title}. ${plot.summary}"
    .style=${plot.height ? `height:${plot.height}px` : ""}
    .plot=${plot}
  ></canvas>`;
}

export function menuButton(store: Store, plot: Plot): TemplateResult {
  const open = store.local(Menus).open;
  const kind = plot.subject.kind;
  const toggle = () => {
    if (!open.delete(kind)) open.add(kind);
    store.update();
  };
  return button(store.words.say("plot.more", { title: plot.title }), toggle, {
    icon: "more",
    expanded: open.has(kind),
  });
}

export function menu(store: Store, plot: Plot): TemplateResult | typeof nothing {
  if (!store.local(Menus).open.has(plot.subject.kind)) return nothing;
  const [head, ...rows] = plot.numbers();
  const save = (format: "svg" | "png") =>
    button(store.words.say(`plot.${format}`), () => store.attempt(() => savePlot(store, plot, format)));
  return html`<div class="plot-menu">
    <div class="row">${save("svg")}${save("png")}</div>
    ${table(plot.title, head, rows)}
    ${plot.numbersNote ? html`<p class="note">${plot.numbersNote}</p>` : nothing}
  </div>`;
}

export function figure(store: Store, plot: Plot, legend: unknown = nothing): TemplateResult {
  return html`<div class="figure">
    <div class="row heading"><strong>${plot.title}</strong>${legend}${menuButton(store, plot)}</div>
    ${canvas(plot)} ${menu(store, plot)}
  </div>`;
}

export function requestFor(store: Store, plot: Plot, width: number, height: number): Request {
  const { subject, labels } = plot;
  return { plot: subject, labels, point: store.highlight?.point, width, height, comma: store.words.comma };
}

function paint(
  store: Store,
  target: HTMLCanvasElement,
  request: Request,
  scale: number,
  scheme: Scheme,
): Layout | undefined {
  const pen = target.getContext("2d", { alpha: false })!;
  Object.assign(pen, { lineCap: "round", lineJoin: "round", direction: "ltr" });
  pen.setTransform(scale / FINE, 0, 0, scale / FINE, 0, 0);
  return store.core.lab.draw(target, request, FINE, PALETTES[scheme]) as Layout | undefined;
}

function savePlot(store: Store, plot: Plot, format: "svg" | "png"): void {
  const kind = plot.subject.kind;
  const height = Math.max(plot.height ?? 0, ["data", "landscape", "image"].includes(kind) ? 540 : 300);
  const request = requestFor(store, plot, SAVED_WIDTH, height);
  const name = `neuron-lab-${kind}.${format}`;
  if (format === "svg")
    return download(new Blob([store.core.lab.svg(request, PALETTES.light)], { type: "image/svg+xml" }), name);
  const size = { width: SAVED_WIDTH * PNG_SCALE, height: height * PNG_SCALE };
  const target = Object.assign(document.createElement("canvas"), size);
  paint(store, target, request, PNG_SCALE, "light");
  target.toBlob((picture) => picture && download(picture, name));
}

/** Redraws the canvases whose picture has changed. */
export function paintAll(store: Store, root: ShadowRoot, scheme: Scheme): void {
  for (const target of root.querySelectorAll<PlotCanvas>("canvas")) {
    const { clientWidth: width, clientHeight: height, plot } = target;
    if (width === 0 || height === 0) continue;
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const request = requestFor(store, plot, width, height);
    const picture = [
      JSON.stringify(request),
      scale,
      scheme,
      store.runner.revision,
      JSON.stringify({ ...store.view, iteration: 0, panel: 0 }),
    ];
    if (picture.every((part, i) => part === target.painted?.[i])) continue;
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    if (target.width !== size.width || target.height !== size.height) Object.assign(target, size);
    const layout = paint(store, target, request, scale, scheme);
    target.painted = picture;
    if (layout) plot.onLayout?.(layout);
  }
}
