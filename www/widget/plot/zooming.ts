// Zooming and panning a plot: by wheel, pinch, drag, keys and buttons.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Layout, Point, Zoom } from "../../bindings";
import type { Widget } from "../state/widget";
import { ARROWS } from "../../controls/arrows";
import { clamp } from "../../controls/clamp";
import { button, wayButtons } from "../../controls/controls";
import type { Grip, Pointer } from "./dragging";
import type { Listeners } from "./plot";
import { distance, pixelOf } from "./pixels";

const STEP = 1.6;
const ZOOM_KEYS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP };

export class Zooming {
  private pinch?: { layout: Layout; middle: Point; spread: number };

  constructor(
    private readonly widget: Widget<"setActivity">,
    private readonly key: "zoom" | "landscapeZoom",
    private readonly plotLayout: () => Layout | undefined,
    /** Where the buttons and keys zoom in to, in pixels. By default the middle. */
    private readonly focus: (layout: Layout) => Point | undefined = () => undefined,
  ) {}

  /** A small figure without tools stands still. */
  private layout(): Layout | undefined {
    return this.widget.offers("tools") ? this.plotLayout() : undefined;
  }

  get isZoomed(): boolean {
    return this.widget.view[this.key] !== undefined;
  }

  readonly listeners: Listeners = {
    // The wheel alone scrolls the page. A pinch on a touchpad arrives with Ctrl.
    wheel: (event) => {
      if (!(event.ctrlKey || event.metaKey) || !this.layout()) return;
      event.preventDefault();
      const at = pixelOf(event);
      this.show({ move: { from: at, to: at, factor: Math.exp(-clamp(event.deltaY, -30, 30) / 100) } });
    },
    touchstart: (event) => {
      const layout = this.layout();
      if (!layout || event.targetTouches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      this.pinch = { layout, ...fingersOf(event) };
      this.widget.setActivity("dragging", true);
    },
    touchmove: (event) => {
      const { pinch } = this;
      if (!pinch || event.targetTouches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const { middle, spread } = fingersOf(event);
      this.show({ move: { from: pinch.middle, to: middle, factor: spread / pinch.spread } }, pinch.layout);
    },
    touchend: () => {
      if (this.pinch) this.widget.setActivity("dragging", false);
      this.pinch = undefined;
    },
  };

  /** One finger pans only a plot that is zoomed, so that a careless swipe leaves it alone. */
  grip(from: Point, pointer: Pointer): Grip | undefined {
    const layout = this.layout();
    if (!layout || (pointer === "touch" && !this.isZoomed)) return undefined;
    return { move: (to) => this.show({ move: { from, to, factor: 1 } }, layout) };
  }

  /** Acts on a key for zooming, and with `pans` on an arrow. Returns whether it did. */
  takesKey({ key }: KeyboardEvent, pans: boolean): boolean {
    if (!this.layout()) return false;
    const arrow = pans ? ARROWS[key] : undefined;
    if (arrow) this.pan(...arrow);
    else if (key in ZOOM_KEYS) this.zoom(ZOOM_KEYS[key]!);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  zoomButtons(): TemplateResult {
    const { say } = this.widget.words;
    return html`${button(say("zoom.out"), () => this.zoom(1 / STEP), { icon: "zoomOut" })}${button(say("zoom.in"), () => this.zoom(STEP), { icon: "zoomIn" })}`;
  }

  panButtons(): TemplateResult {
    return wayButtons(this.widget.words, "pan", (right, up) => this.pan(right, up));
  }

  fitButton(): TemplateResult | typeof nothing {
    return this.isZoomed ? button(this.widget.words.say("zoom.whole"), () => this.fit()) : nothing;
  }

  private fit(): void {
    this.widget.setView({ [this.key]: undefined });
  }

  private zoom(factor: number): void {
    const layout = this.layout();
    this.show({ move: { from: layout && factor > 1 ? this.focus(layout) : undefined, factor } });
  }

  private pan(right: number, up: number): void {
    this.show({ pan: { right, up } });
  }

  private show(zoom: Zoom, layout: Layout | undefined = this.layout()): void {
    const bounds = layout && this.widget.ask.zoomed(layout, zoom);
    if (bounds) this.widget.setView({ [this.key]: bounds });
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
