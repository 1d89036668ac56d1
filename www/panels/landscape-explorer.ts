// What pointers and keys do on the loss landscape: drag the start, read off the loss, and zoom.
import type { Layout, Model, Point } from "../bindings";
import { withModel, withView } from "../store/edits";
import type { Store } from "../store/store";
import { ARROWS, hasModifier } from "../views/arrows";
import { Dragging, type Grip, REACH_PX } from "../views/dragging";
import { Pacer } from "../views/pacer";
import type { Handling } from "../views/plot";
import { boundsOf, distance, isInside, nudged, pixelOf, roundPlace, toPixel } from "../views/plot-geometry";
import { Zooming, withZooming } from "../views/zooming";
import { keptChoices } from "./tuning";

/** An arrow key moves by so many of the plot's round steps. */
const KEY_STEPS = 2;

export class Explorer {
  layout?: Layout;
  readonly zooming: Zooming;
  readonly listeners: Handling["listeners"];
  private readonly dragging: Dragging;
  private hovered?: Point;
  /** A place that was clicked, with the axes that it belongs to. */
  private marked?: { place: Point; axes: string };

  constructor(private readonly store: Store) {
    this.zooming = new Zooming(store, "landscapeZoom", () => this.layout);
    this.dragging = new Dragging(store, this.take, this.hover);
    const own = { pointerleave: () => this.read(undefined), click: this.click, keydown: this.keyDown };
    this.listeners = withZooming({ ...this.dragging.listeners, ...own }, this.zooming);
  }

  get mark(): Point | undefined {
    return this.marked?.axes === this.axes ? this.marked.place : undefined;
  }

  /** The place whose loss is shown. */
  get reading(): Point | undefined {
    return this.hovered ?? this.mark;
  }

  /** Edits the model and fixes the plot's bounds, so that the path is seen to change and not the landscape. */
  readonly edit = (changes: Partial<Model>, gesture?: unknown): void => {
    const { store, layout } = this;
    const landscapeZoom = store.view.landscapeZoom ?? (layout && boundsOf(layout));
    store.edit(withView(withModel(store.doc, store.picked, changes), { landscapeZoom }), gesture);
  };

  startAt({ x, y }: Point, gesture?: unknown): void {
    const { store } = this;
    const [across, up] = store.spec!.landscape;
    const start = store.core.lab.startWeights(store.picked);
    this.hovered = this.marked = undefined;
    if (start) this.edit({ startWeights: start.with(across, x).with(up, y), ...keptChoices(store) }, gesture);
  }

  dispose(): void {
    this.dragging.dispose();
  }

  private get axes(): string {
    return `${this.store.picked} ${String(this.store.spec?.landscape)}`;
  }

  private isOnStart(at: Point, pointer: keyof typeof REACH_PX): boolean {
    const { layout, store } = this;
    return (
      layout !== undefined &&
      store.allows("settings") &&
      distance(at, toPixel(layout, layout.handles[0]!)) <= REACH_PX[pointer]
    );
  }

  private readonly take = (from: Point, pointer: keyof typeof REACH_PX): Grip | undefined => {
    this.read(undefined);
    if (!this.isOnStart(from, pointer)) return this.zooming.grip(from, pointer);
    const layout = this.layout!;
    let place: Point;
    const grip: Grip = {
      move: (at) => {
        place = roundPlace(layout, at);
        void this.store.local(Pacer).whenFree(() => this.startAt(place, grip));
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
    const { layout, mark, store } = this;
    if (!layout || hasModifier(event)) return;
    if (this.zooming.takesKey(event, event.shiftKey)) return event.preventDefault();
    const [right, up] = ARROWS[event.key] ?? [];
    if (right !== undefined)
      this.setMark(nudged(layout, mark ?? layout.handles[0]!, KEY_STEPS * right, KEY_STEPS * up!));
    else if (event.key === "Enter" && mark && store.allows("settings")) this.startAt(mark);
    else if (event.key === "Escape") this.setMark(undefined);
    else return;
    event.preventDefault();
  };

  private placeAt(pixel: Point): Point | undefined {
    return this.layout && isInside(pixel, this.layout) ? roundPlace(this.layout, pixel) : undefined;
  }

  private read(place: Point | undefined): void {
    this.hovered = place;
    this.store.update();
  }

  private setMark(place: Point | undefined): void {
    this.marked = place && { place, axes: this.axes };
    this.read(undefined);
  }
}
