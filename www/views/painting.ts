// Has the core draw a plot: on its canvas, or into a file.
import type { Layout, Plot as Subject, Rect, Request, View } from "../bindings";
import { download } from "../share/download";
import type { Store } from "../store/store";
import { PALETTES, type Scheme } from "../style/palette";
import { Player } from "./transport";

/** What the core needs to draw a plot. */
export interface Picture {
  subject: Subject;
  /** The titles of the axes, and then any names that the plot needs. */
  labels: string[];
  /** In pixels, where the style sheet's height does not fit. */
  height?: number;
  onLayout?: (layout: Layout) => void;
}

export type PlotCanvas = HTMLCanvasElement & { plot: Picture; painted?: unknown[] };

/** The backend only has whole coordinates, so it draws this many times too large, scaled back down. */
const FINE = 16;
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
const LARGE: Subject["kind"][] = ["data", "landscape", "image", "space", "warp"];

export function requestFor(store: Store, plot: Picture, width: number, height: number): Request {
  const { subject, labels } = plot;
  const { comma, say } = store.words;
  return {
    plot: subject,
    labels,
    point: store.highlight?.point,
    width,
    height,
    comma,
    logarithmic: [say("plot.logarithmic"), say("plot.logarithmicLater")],
    concealed: store.concealed,
    playing: subject.kind === "data" && store.local(Player).playing,
  };
}

let washCanvas: OffscreenCanvas | undefined;

/** Stretches a small picture smoothly over `area`. Its outermost pixels lie beyond the area's edges. */
function stretch(
  pen: CanvasRenderingContext2D,
  pixels: Uint8ClampedArray<ArrayBuffer>,
  columns: number,
  area: Rect,
): void {
  const picture = new ImageData(pixels, columns);
  // A canvas of another size starts afresh, so it only ever grows.
  if (!washCanvas || washCanvas.width < picture.width || washCanvas.height < picture.height)
    washCanvas = new OffscreenCanvas(
      Math.max(picture.width, washCanvas?.width ?? 0),
      Math.max(picture.height, washCanvas?.height ?? 0),
    );
  washCanvas.getContext("2d", { willReadFrequently: true })!.putImageData(picture, 0, 0);
  const { min, max } = area;
  pen.drawImage(
    washCanvas,
    1.5,
    1.5,
    picture.width - 3,
    picture.height - 3,
    FINE * min.x,
    FINE * min.y,
    FINE * (max.x - min.x),
    FINE * (max.y - min.y),
  );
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
  return store.core.lab.draw(target, request, FINE, PALETTES[scheme], stretch.bind(undefined, pen)) as
    Layout | undefined;
}

export function savePlot(store: Store, plot: Picture, format: "svg" | "png"): void {
  const kind = plot.subject.kind;
  const height = Math.max(plot.height ?? 0, LARGE.includes(kind) ? 540 : 300);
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
export function paintAll(store: Store, root: ShadowRoot, scheme: Scheme, magnification: number): void {
  for (const target of root.querySelectorAll<PlotCanvas>("canvas.plot")) {
    const { clientWidth: width, clientHeight: height, plot } = target;
    if (width === 0 || height === 0) continue;
    const scale = Math.min(magnification * devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const request = requestFor(store, plot, width, height);
    const picture = [
      JSON.stringify(request),
      scale,
      scheme,
      store.runner.revision,
      JSON.stringify(
        Object.entries(store.view).filter(
          ([key]) => SEEN_BY[key as keyof View]?.includes(plot.subject.kind) ?? true,
        ),
      ),
    ];
    if (picture.every((part, i) => part === target.painted?.[i])) continue;
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    if (target.width !== size.width || target.height !== size.height) Object.assign(target, size);
    const layout = paint(store, target, request, scale, scheme);
    target.painted = picture;
    if (layout) plot.onLayout?.(layout);
  }
}
