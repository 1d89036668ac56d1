// What pointers and keys do on the loss landscape: drag the start, read off the loss, and zoom.
import type { Layout, Point, View } from "../../bindings";
import { ARROWS, hasModifier } from "../../controls/arrows";
import { Dragging, type Grip, type Pointer, REACH_PX } from "../plot/dragging";
import { Pacer } from "../plot/pacer";
import { distance, isInside, pixelOf } from "../plot/pixels";
import type { Listeners } from "../plot/plot";
import { Zooming } from "../plot/zooming";
import type { Widget } from "../state/widget";

/** An arrow key moves by so many of the plot's round steps. */
const KEY_STEPS = 2;

export class Explorer {
  layout?: Layout;
  readonly zooming: Zooming;
  readonly listeners: Listeners[];
  private readonly dragging: Dragging;
  private hovered?: Point;
  /** A place that was clicked, with the axes that it belongs to. */
  private marked?: { place: Point; axes: string };

  constructor(private readonly widget: Widget<"setActivity">) {
    this.zooming = new Zooming(widget, "landscapeZoom", () => this.layout);
    this.dragging = new Dragging(widget, this.take, this.hover);
    const own = { pointerleave: () => this.read(undefined), click: this.click, keydown: this.keyDown };
    this.listeners = [own, this.dragging.listeners, this.zooming.listeners];
  }

  get mark(): Point | undefined {
    return this.marked?.axes === this.axes ? this.marked.place : undefined;
  }

  /** The place whose loss is shown. */
  get reading(): Point | undefined {
    return this.hovered ?? this.mark;
  }

  /** Fixes the plot's bounds, so that an edit is seen to change the path and not the landscape. */
  readonly heldStill = (): View => {
    const world = this.widget.view.landscapeZoom ? undefined : this.layout?.frame.world;
    return world ? { landscapeZoom: [world.min.x, world.max.x, world.min.y, world.max.y] } : {};
  };

  startAt(place: Point, gesture?: unknown): void {
    this.hovered = this.marked = undefined;
    this.widget.edit({ startAt: place }, { gesture, view: this.heldStill() });
  }

  dispose(): void {
    this.dragging.dispose();
  }

  private get axes(): string {
    return `${this.widget.outline.picked} ${String(this.widget.spec?.landscape)}`;
  }

  private isOnStart(at: Point, pointer: Pointer): boolean {
    const { layout, widget } = this;
    if (!layout || !widget.allows("settings")) return false;
    const { x, y } = layout.handles[0]!;
    return distance(at, widget.ask.pixelOf(layout, x, y)) <= REACH_PX[pointer];
  }

  private readonly take = (from: Point, pointer: Pointer): Grip | undefined => {
    this.read(undefined);
    if (!this.isOnStart(from, pointer)) return this.zooming.grip(from, pointer);
    const layout = this.layout!;
    let place: Point;
    const grip: Grip = {
      wants: () => true,
      move: (at) => {
        place = this.widget.ask.placeAt(layout, at.x, at.y);
        void this.widget.local(Pacer).whenFree(() => this.startAt(place, grip));
      },
    };
    return grip;
  };

  private readonly hover = (at: Point, surface: HTMLElement): void => {
    const isOnStart = this.isOnStart(at, "mouse");
    surface.style.cursor = isOnStart ? "grab" : "crosshair";
    this.read(isOnStart ? undefined : this.placeAt(at));
  };

  private readonly click = (event: MouseEvent): void => {
    if (!this.dragging.hasMoved) this.setMark(this.placeAt(pixelOf(event)));
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    const { layout, mark, widget } = this;
    if (!layout || hasModifier(event)) return;
    if (this.zooming.takesKey(event, event.shiftKey)) return event.preventDefault();
    const [right, up] = ARROWS[event.key] ?? [];
    const { x, y } = mark ?? layout.handles[0]!;
    if (right !== undefined)
      this.setMark(widget.ask.nudged(layout, x, y, KEY_STEPS * right, KEY_STEPS * up!));
    else if (event.key === "Enter" && mark && widget.allows("settings")) this.startAt(mark);
    else if (event.key === "Escape") this.setMark(undefined);
    else return;
    event.preventDefault();
  };

  private placeAt(pixel: Point): Point | undefined {
    return this.layout && isInside(pixel, this.layout)
      ? this.widget.ask.placeAt(this.layout, pixel.x, pixel.y)
      : undefined;
  }

  private read(place: Point | undefined): void {
    this.hovered = place;
    this.widget.update();
  }

  private setMark(place: Point | undefined): void {
    this.marked = place && { place, axes: this.axes };
    this.read(undefined);
  }
}
