// Adding, dragging, recolouring and deleting points on the plot, by mouse, touch and keyboard.
import type { Experiment, Layout, Point, Request } from "../bindings";
import { recoloured, withModel, withPoint, withView, withoutPoint } from "../store/edits";
import type { Store } from "../store/store";

/** What a click on an empty place does: nothing, or add a point of this class. */
export type Tool = "move" | 1 | -1;

const REACH_PX = { mouse: 14, touch: 24 };
const MAGNET_PX = 16;
const DRAG_THRESHOLD_PX = 3;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

type Target = { row: number } | { handle: number };

interface Drag {
  target: Target;
  from: Point;
  /** From the pointer to the centre of what it took hold of. */
  offset: Point;
  layout: Layout;
  place?: Point;
}

export class PointEditor {
  tool: Tool = "move";
  layout?: Layout;
  private drag?: Drag;
  /** A drag ends in a click, which must not count as one. */
  private skipClick = false;
  private catchingUp = false;

  constructor(private readonly store: Store) {}

  /** Holds the plot still during a drag, and shows the point where the pointer is. */
  get request(): Request {
    const { drag } = this;
    if (!drag?.place) return {};
    const moving =
      "row" in drag.target ? { dragged: drag.place } : { handles: this.handles(drag, drag.target.handle) };
    return { world: boundsOf(drag.layout), ...moving };
  }

  /** Only a touch on a point is kept from scrolling the page. */
  readonly touchStart = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (this.drag) event.preventDefault();
    },
  };

  readonly pointerDown = (event: PointerEvent): void => {
    const [from, { layout, store }] = [pixelOf(event), this];
    const hit = event.isPrimary && event.button === 0 ? this.hit(from, event.pointerType) : undefined;
    this.skipClick = hit !== undefined;
    if (!hit || !layout) return;
    if ("row" in hit.target) store.setView({ point: hit.target.row });
    if ("row" in hit.target && !store.allows("points")) return;
    this.drag = { target: hit.target, from, offset: { x: hit.at.x - from.x, y: hit.at.y - from.y }, layout };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };

  readonly pointerMove = (event: PointerEvent): void => {
    const [at, { drag }] = [pixelOf(event), this];
    if (!drag) {
      const adds = this.tool !== "move" || this.store.view.panel === "predict";
      (event.currentTarget as HTMLElement).style.cursor = this.hit(at, "mouse")
        ? "grab"
        : adds
          ? "crosshair"
          : "";
    } else if (event.isPrimary && (drag.place || distance(at, drag.from) > DRAG_THRESHOLD_PX)) {
      drag.place = this.placeAt({ x: at.x + drag.offset.x, y: at.y + drag.offset.y }, drag.layout);
      this.store.activities.add("dragging");
      void this.follow();
    }
  };

  readonly pointerUp = (): void => {
    const { drag, store } = this;
    this.drag = undefined;
    store.activities.delete("dragging");
    if (drag?.place) this.apply(drag);
  };

  readonly click = (event: MouseEvent): void => {
    const [{ layout, store, tool }, at] = [this, pixelOf(event)];
    if (this.skipClick || !layout || !isInside(at, layout)) return;
    const features = lift(layout, layout.held, this.placeAt(at, layout));
    if (tool !== "move" && store.allows("points")) this.add(features, tool);
    else store.setView(store.view.panel === "predict" ? { probe: features.map(tidy) } : { point: undefined });
  };

  readonly keyDown = (event: KeyboardEvent): void => {
    const { store, layout } = this;
    if (!layout || event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, arrow, editable] = [store.pickedPoint, ARROWS[event.key], store.allows("points")];
    const point = row === undefined || !editable ? undefined : store.points[row];
    // Keys go by their place on the keyboard, so that they also work in a Russian layout.
    if (event.code === "KeyN" || (arrow && !point)) this.pickNext(arrow ? arrow[0] - arrow[1] : 1);
    else if (event.code === "KeyP") this.pickNext(-1);
    else if (event.key === "Escape") store.setView({ point: undefined });
    else if (event.key === "Enter" && editable) this.addAtCentre();
    else if (point && arrow) {
      const [{ x, y }, steps] = [project(layout, point), event.shiftKey ? 10 : 1];
      const place = {
        x: tidy(x + steps * arrow[0] * layout.snap[0]),
        y: tidy(y + steps * arrow[1] * layout.snap[1]),
      };
      this.edit(withPoint(store.doc, row!, lift(layout, point, place)), `nudge ${row}`);
    } else if (point && event.code === "KeyC") this.recolour();
    else if (point && (event.key === "Delete" || event.key === "Backspace")) this.remove();
    else return;
    event.preventDefault();
  };

  pickNext(step: number): void {
    const { points, pickedPoint } = this.store;
    const next = (pickedPoint ?? (step > 0 ? -1 : 0)) + step + points.length;
    if (points.length > 0) this.store.setView({ point: next % points.length });
  }

  recolour(): void {
    const row = this.store.pickedPoint!;
    this.edit(withPoint(this.store.doc, row, recoloured(this.store.points[row]!)));
  }

  remove(): void {
    this.edit(withoutPoint(this.store.doc, this.store.pickedPoint!));
  }

  addAtCentre(): void {
    const { layout } = this;
    if (!layout) return;
    const { min, max } = layout.frame.area;
    const centre = this.placeAt({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }, layout);
    this.add(lift(layout, layout.held, centre), this.tool === "move" ? 1 : this.tool);
  }

  private add(features: number[], sign: number): void {
    this.edit(withPoint(this.store.doc, this.store.points.length, [...features.map(tidy), sign]));
  }

  /** The first edit fixes the bounds, so that the plot does not jump with every point. */
  private edit(experiment: Experiment, gesture?: unknown): void {
    const bounds = this.store.view.bounds ?? (this.layout && boundsOf(this.layout));
    this.store.edit(withView(experiment, { bounds }), gesture);
  }

  /** Lets slow training finish before starting the next, so that the boundary follows the drag. */
  private async follow(): Promise<void> {
    if (this.store.runner.busy) this.store.update();
    if (this.catchingUp) return;
    this.catchingUp = true;
    if (this.store.runner.busy) await this.store.runner.settled();
    this.catchingUp = false;
    if (this.drag) this.apply(this.drag);
  }

  private apply(drag: Drag): void {
    const [{ store }, { target, layout, place }] = [this, drag];
    if (!store.ready || !place) return;
    if ("row" in target) {
      const point = store.points[target.row];
      if (point) this.edit(withPoint(store.doc, target.row, lift(layout, point, place)), drag);
    } else if (store.result) {
      const handles = Float64Array.from(this.handles(drag, target.handle).flatMap(({ x, y }) => [x, y]));
      const weights = store.core.handWeights(handles, target.handle, Float64Array.from(store.result.weights));
      this.edit(withModel(store.doc, store.picked, { startWeights: Array.from(weights) }), drag);
    }
  }

  private handles(drag: Drag, moved: number): [Point, Point, Point] {
    return drag.layout.handles!.with(moved, drag.place!) as [Point, Point, Point];
  }

  private hit(pixel: Point, pointerType: string): { target: Target; at: Point } | undefined {
    const { layout } = this;
    if (!layout) return undefined;
    let [best, nearest] = [
      undefined as { target: Target; at: Point } | undefined,
      pointerType === "mouse" ? REACH_PX.mouse : REACH_PX.touch,
    ];
    const consider = (target: Target, place: Point) => {
      const at = toPixel(layout, place);
      if (distance(at, pixel) <= nearest) [best, nearest] = [{ target, at }, distance(at, pixel)];
    };
    // Among crowded points, a tool for adding would otherwise never find an empty place.
    if (this.tool !== "move" || this.store.view.panel === "predict") nearest = 6;
    this.store.points.forEach((point, row) => consider({ row }, project(layout, point)));
    layout.handles?.forEach((place, handle) => consider({ handle }, place));
    return best;
  }

  /** The nearest round place inside the plot, or the marked place if it is close. */
  private placeAt(pixel: Point, layout: Layout): Point {
    const [{ area, world }, { mark }] = [layout.frame, this.store.view];
    if (mark && distance(pixel, toPixel(layout, { x: mark[0], y: mark[1] })) < MAGNET_PX)
      return { x: mark[0], y: mark[1] };
    const along = (axis: "x" | "y", share: number, step: number) => {
      const value =
        world.min[axis] + Math.min(Math.max(share, 0.005), 0.995) * (world.max[axis] - world.min[axis]);
      return tidy(Math.round(value / step) * step);
    };
    return {
      x: along("x", (pixel.x - area.min.x) / (area.max.x - area.min.x), layout.snap[0]),
      y: along("y", (area.max.y - pixel.y) / (area.max.y - area.min.y), layout.snap[1]),
    };
  }
}

export function boundsOf({ frame: { world } }: Layout): [number, number, number, number] {
  return [world.min.x, world.max.x, world.min.y, world.max.y];
}

export function toPixel({ frame: { area, world } }: Layout, { x, y }: Point): Point {
  return {
    x: area.min.x + ((x - world.min.x) / (world.max.x - world.min.x)) * (area.max.x - area.min.x),
    y: area.max.y - ((y - world.min.y) / (world.max.y - world.min.y)) * (area.max.y - area.min.y),
  };
}

/** Drops the stray last digits of 0.1 + 0.2. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e-300 ? 0 : Number(value.toPrecision(13));
}

function project({ axes, heights }: Layout, point: number[]): Point {
  return { x: point[axes[0]]!, y: heights ? heights[point.at(-1)! > 0 ? 0 : 1] : point[axes[1]]! };
}

function lift({ axes }: Layout, point: number[], place: Point): number[] {
  return point.with(axes[1], place.y).with(axes[0], place.x);
}

function isInside({ x, y }: Point, { frame: { area } }: Layout): boolean {
  return x >= area.min.x && x <= area.max.x && y >= area.min.y && y <= area.max.y;
}

function pixelOf(event: MouseEvent): Point {
  const target = event.currentTarget as HTMLElement;
  const box = target.getBoundingClientRect();
  // A host such as a slide deck may scale the whole widget.
  const zoom = box.width / target.offsetWidth;
  return { x: (event.clientX - box.left) / zoom, y: (event.clientY - box.top) / zoom };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
