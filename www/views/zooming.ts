// Zooming and panning a plot: by wheel, pinch, drag, keys and buttons.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Layout, Point } from "../bindings";
import type { Store } from "../store/store";
import { ARROWS } from "./arrows";
import { clamp } from "./clamp";
import { button, wayButtons } from "./controls";
import type { Grip } from "./dragging";
import type { Handling } from "./plot";
import { boundsOf, distance, middleOf, pixelOf, tidy, toWorld } from "./plot-geometry";

const STEP = 1.6;
/** A key or a button pans by this share of the plot. */
const PAN_SHARE = 0.2;
/** Further in, neighbouring numbers on an axis would look alike. */
const SMALLEST_SHARE = 1e-9;
const SPANS = { least: 1e-60, most: 1e30 };
const ZOOM_KEYS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP };

export class Zooming {
  private pinch?: { layout: Layout; middle: Point; spread: number };

  constructor(
    private readonly store: Store,
    private readonly key: "zoom" | "landscapeZoom",
    private readonly layout: () => Layout | undefined,
    /** Where the buttons and keys zoom in to, in pixels. By default the middle. */
    private readonly focus: (layout: Layout) => Point | undefined = () => undefined,
  ) {}

  get isZoomed(): boolean {
    return this.store.view[this.key] !== undefined;
  }

  readonly listeners = {
    // The wheel alone scrolls the page. A pinch on a touchpad arrives with Ctrl.
    wheel: (event) => {
      const layout = this.layout();
      if (!layout || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const at = pixelOf(event);
      this.show(layout, at, at, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
    },
    touchstart: (event) => {
      const layout = this.layout();
      if (!layout || event.targetTouches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      this.pinch = { layout, ...fingersOf(event) };
      this.store.setActivity("dragging", true);
    },
    touchmove: (event) => {
      const { pinch } = this;
      if (!pinch || event.targetTouches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const { middle, spread } = fingersOf(event);
      this.show(pinch.layout, pinch.middle, middle, spread / pinch.spread);
    },
    touchend: () => {
      if (this.pinch) this.store.setActivity("dragging", false);
      this.pinch = undefined;
    },
  } satisfies Handling["listeners"];

  /** One finger pans only a plot that is zoomed, so that a careless swipe leaves it alone. */
  grip(from: Point, pointer: "mouse" | "touch"): Grip | undefined {
    const layout = this.layout();
    if (!layout || (pointer === "touch" && !this.isZoomed)) return undefined;
    return { move: (at) => this.show(layout, from, at, 1) };
  }

  /** Acts on a key for zooming, and with `pans` on an arrow. Returns whether it did. */
  takesKey({ key }: KeyboardEvent, pans: boolean): boolean {
    const arrow = pans ? ARROWS[key] : undefined;
    if (arrow) this.pan(...arrow);
    else if (key in ZOOM_KEYS) this.zoom(ZOOM_KEYS[key]!);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  zoomButtons(): TemplateResult {
    const { say } = this.store.words;
    return html`${button(say("zoom.out"), () => this.zoom(1 / STEP), { icon: "zoomOut" })}${button(say("zoom.in"), () => this.zoom(STEP), { icon: "zoomIn" })}`;
  }

  panButtons(): TemplateResult {
    return wayButtons(this.store.words, "pan", (right, up) => this.pan(right, up));
  }

  fitButton(): TemplateResult | typeof nothing {
    return this.isZoomed ? button(this.store.words.say("zoom.whole"), () => this.fit()) : nothing;
  }

  private fit(): void {
    this.store.setView({ [this.key]: undefined });
  }

  private zoom(factor: number): void {
    const layout = this.layout();
    if (!layout) return;
    const middle = middleOf(layout);
    this.show(layout, (factor > 1 && this.focus(layout)) || middle, middle, factor);
  }

  private pan(right: number, up: number): void {
    const layout = this.layout();
    if (!layout) return;
    const middle = middleOf(layout);
    const { min, max } = layout.frame.area;
    const ahead = {
      x: middle.x + right * PAN_SHARE * (max.x - min.x),
      y: middle.y - up * PAN_SHARE * (max.y - min.y),
    };
    this.show(layout, ahead, middle, 1);
  }

  /** Magnifies `layout` by `factor`, and moves what it has at the pixel `from` to the pixel `to`. */
  private show(layout: Layout, from: Point, to: Point, factor: number): void {
    const held = toWorld(layout, from);
    const target = toWorld(layout, to);
    const zoom = boundsOf(layout).map((edge, i) => {
      const axis = i < 2 ? "x" : "y";
      return tidy(held[axis] + (edge - target[axis]) / factor);
    });
    const isReadable = (low: number, high: number) =>
      high - low > Math.max(SMALLEST_SHARE * Math.abs(high), SPANS.least) && high - low < SPANS.most;
    const [left, right, bottom, top] = zoom as [number, number, number, number];
    if (isReadable(left, right) && isReadable(bottom, top)) this.store.setView({ [this.key]: zoom });
  }
}

function fingersOf({ targetTouches, currentTarget }: TouchEvent): { middle: Point; spread: number } {
  const at = (finger: number) => {
    const { clientX, clientY } = targetTouches[finger]!;
    return pixelOf({ clientX, clientY, currentTarget });
  };
  return {
    middle: { x: (at(0).x + at(1).x) / 2, y: (at(0).y + at(1).y) / 2 },
    spread: distance(at(0), at(1)),
  };
}

/** The listeners of a plot that is both dragged on and zoomed. */
export function withZooming(listeners: Handling["listeners"], zooming: Zooming): Handling["listeners"] {
  const touchmove = (event: TouchEvent) => {
    listeners.touchmove?.(event);
    zooming.listeners.touchmove(event);
  };
  return { ...listeners, ...zooming.listeners, touchmove };
}
