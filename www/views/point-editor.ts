// Adding, dragging, recolouring and deleting points on the plot, by mouse, touch and keyboard.
import type { Drag as Dragged, Experiment, Layout, Point } from "../bindings";
import { withModel, withPoint, withTarget, withView, withoutPoint } from "../store/edits";
import type { Store } from "../store/store";
import { boundsOf, distance, isInside, pixelOf, tidy, toPixel } from "./plot-geometry";
import { HOLD_MS, TouchIntent } from "./touch";

/** What a click on an empty place does: nothing, or add a point of the class with this index. */
export type Tool = "move" | number;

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
  /** A finger may only be passing over it on its way down the page. */
  touch?: TouchIntent;
}

export class PointEditor {
  layout?: Layout;
  /** Once the plot has been reached by keyboard, its keys stay explained, so that nothing moves. */
  showsKeys = false;
  private chosenTool: Tool = "move";
  private drag?: Drag;
  /** What the pointer came down on. A drag ends in a click, which must not add a point. */
  private pressed?: Target;
  private holdTimer?: ReturnType<typeof setTimeout>;
  private catchingUp = false;

  constructor(private readonly store: Store) {}

  /** A class that the data no longer has cannot be added. */
  get tool(): Tool {
    const { chosenTool, store } = this;
    return chosenTool === "move" || chosenTool < Math.max(store.outline.classes.length, 1)
      ? chosenTool
      : "move";
  }

  set tool(tool: Tool) {
    this.chosenTool = tool;
    this.store.update();
  }

  /** Holds the plot still during a drag, and shows the point where the pointer is. */
  get dragged(): Dragged | undefined {
    const { drag } = this;
    if (!drag?.place) return undefined;
    const moving =
      "row" in drag.target ? { point: drag.place } : { handles: this.handles(drag, drag.target.handle) };
    return { world: drag.layout.frame.world, ...moving };
  }

  /** Only a finger that has taken hold of something is kept from scrolling the page. */
  readonly touchMove = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      const meaning = this.drag?.touch?.follow(event.touches[0]!, event.timeStamp);
      if (meaning === "drag" && event.cancelable) event.preventDefault();
    },
  };

  /** A long press takes hold of a point, and opens no menu. */
  readonly contextMenu = (event: Event): void => {
    if (this.drag?.touch) event.preventDefault();
  };

  readonly pointerDown = (event: PointerEvent): void => {
    const { layout, store } = this;
    const from = pixelOf(event);
    const hit = event.isPrimary && event.button === 0 ? this.hit(from, event.pointerType) : undefined;
    this.pressed = hit?.target;
    if (!hit || !layout?.plane || ("row" in hit.target && !store.allows("points"))) return;
    const { target, at } = hit;
    const touch = event.pointerType === "mouse" ? undefined : new TouchIntent(event);
    this.drag = { target, from, offset: { x: at.x - from.x, y: at.y - from.y }, layout, touch };
    if (touch && "row" in target) this.holdTimer = setTimeout(() => this.light(target.row), HOLD_MS);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };

  readonly pointerMove = (event: PointerEvent): void => {
    const { drag, store } = this;
    const surface = event.currentTarget as HTMLElement;
    const at = pixelOf(event);
    if (!drag) {
      const adds = this.tool !== "move" || store.view.panel === "predict";
      const [onPoint, elsewhere] = this.layout?.plane ? ["grab", adds ? "crosshair" : ""] : ["pointer", ""];
      surface.style.cursor = this.hit(at, "mouse") ? onPoint : elsewhere;
      return;
    }
    if (!event.isPrimary) return;
    const meaning = drag.touch ? drag.touch.follow(event, event.timeStamp) : "drag";
    if (meaning === "scroll") return this.pointerUp();
    if (!meaning || (!drag.place && distance(at, drag.from) <= DRAG_THRESHOLD_PX)) return;
    if (!drag.place) {
      // A number that is being typed belongs to the point that was picked until now.
      surface.focus({ preventScroll: true });
      store.setActivity("dragging", true);
      if ("row" in drag.target) store.setView({ point: drag.target.row });
    }
    drag.place = this.placeAt({ x: at.x + drag.offset.x, y: at.y + drag.offset.y }, drag.layout);
    void this.follow();
  };

  readonly pointerUp = (): void => {
    const { drag, store } = this;
    this.dispose();
    if (drag?.place) this.apply(drag);
    store.setActivity("dragging", false);
    if (drag?.touch) this.light(undefined);
  };

  readonly click = (event: MouseEvent): void => {
    const { layout, store, tool, pressed } = this;
    const at = pixelOf(event);
    if (pressed) return void ("row" in pressed && store.setView({ point: pressed.row }));
    if (!layout || !isInside(at, layout)) return;
    const row = this.newRow(this.placeAt(at, layout), layout);
    if (row && tool !== "move" && store.allows("points")) this.add(row);
    else
      store.setView(
        row && store.view.panel === "predict"
          ? { probe: row.slice(0, -1), point: undefined }
          : { point: undefined },
      );
  };

  readonly keyDown = (event: KeyboardEvent): void => {
    const { store, layout } = this;
    if (!layout || event.ctrlKey || event.metaKey || event.altKey) return;
    const row = store.pickedPoint;
    const arrow = ARROWS[event.key];
    const editable = store.allows("points");
    const point = row === undefined || !editable ? undefined : store.points[row];
    // Keys go by their place on the keyboard, so that they also work in a Russian layout.
    if (event.code === "KeyN" || (arrow && !(point && layout.plane)))
      this.pickNext(arrow ? arrow[0] - arrow[1] : 1);
    else if (event.code === "KeyP") this.pickNext(-1);
    else if (event.key === "Escape") store.setView({ point: undefined });
    else if (event.key === "Enter" && editable) this.addAtCentre();
    else if (point && arrow) {
      const { x, y } = store.core.lab.placeOf(layout, row!) as Point;
      const steps = event.shiftKey ? 10 : 1;
      const place = {
        x: tidy(x + steps * arrow[0] * layout.snap[0]),
        y: tidy(y + steps * arrow[1] * layout.snap[1]),
      };
      this.move(row!, place, layout, `nudge ${row}`);
    } else if (point && event.code === "KeyC" && store.task !== "number") this.recolour();
    else if (point && (event.key === "Delete" || event.key === "Backspace")) this.remove();
    else return;
    event.preventDefault();
  };

  dispose(): void {
    clearTimeout(this.holdTimer);
    this.drag = undefined;
  }

  pickNext(step: number): void {
    const { points, pickedPoint } = this.store;
    const next = (pickedPoint ?? (step > 0 ? -1 : 0)) + step + points.length;
    if (points.length > 0) this.store.setView({ point: next % points.length });
  }

  /** Gives a point the next class in turn. */
  recolour(row: number = this.store.pickedPoint!): void {
    const { classes } = this.store.outline;
    const point = this.store.points[row]!;
    const next = classes[(classes.indexOf(point.at(-1)!) + 1) % classes.length]!;
    this.edit(withPoint(this.store.doc, row, withTarget(point, next)));
  }

  remove(): void {
    const { doc, pickedPoint: row, points } = this.store;
    // In a gallery the next picture moves up, and the buttons stay where the focus is.
    const next = doc.data.image && points.length > 1 ? Math.min(row!, points.length - 2) : undefined;
    this.edit(withView(withoutPoint(doc, row!), { point: next, retouched: undefined }));
  }

  addAtCentre(): void {
    const { layout } = this;
    if (!layout) return;
    const { min, max } = layout.frame.area;
    const centre = this.placeAt({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }, layout);
    // Where the plot shows no features, the new point is a copy to be typed over.
    const row = this.newRow(centre, layout) ?? this.store.points.at(-1);
    if (row) this.add(row);
  }

  /** Shows that a resting finger has taken hold. */
  private light(point: number | undefined): void {
    this.store.highlight = point === undefined ? undefined : { point };
    this.store.update();
  }

  private newRow({ x, y }: Point, layout: Layout): number[] | undefined {
    const written = this.store.outline.classes[this.tool === "move" ? 0 : this.tool];
    const row = this.store.core.lab.newRow(layout, written, x, y);
    return row && Array.from(row);
  }

  private add(row: number[]): void {
    this.edit(withPoint(this.store.doc, this.store.points.length, [...row]));
  }

  private move(row: number, { x, y }: Point, layout: Layout, gesture: unknown): void {
    const moved = this.store.core.lab.movedRow(layout, row, x, y);
    if (moved) this.edit(withPoint(this.store.doc, row, Array.from(moved)), gesture);
  }

  /** The first edit fixes the bounds, so that the plot does not jump with every point. */
  private edit(experiment: Experiment, gesture?: unknown): void {
    const bounds = this.store.view.bounds ?? (this.layout?.plane && boundsOf(this.layout));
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
    const { store } = this;
    const { target, layout, place } = drag;
    if (!store.ready || !place) return;
    if ("row" in target) {
      this.move(target.row, place, layout, drag);
    } else if (store.result) {
      const handles = Float64Array.from(this.handles(drag, target.handle).flatMap(({ x, y }) => [x, y]));
      const weights = store.core.handWeights(handles, target.handle, Float64Array.from(store.result.weights));
      this.edit(withModel(store.doc, store.picked, { startWeights: Array.from(weights) }), drag);
    }
  }

  private handles(drag: Drag, moved: number): Point[] {
    return drag.layout.handles.with(moved, drag.place!);
  }

  private hit(pixel: Point, pointerType: string): { target: Target; at: Point } | undefined {
    const { layout } = this;
    if (!layout || !this.store.ready) return undefined;
    let best = undefined as { target: Target; at: Point } | undefined;
    let nearest = pointerType === "mouse" ? REACH_PX.mouse : REACH_PX.touch;
    const consider = (target: Target, place: Point) => {
      const at = toPixel(layout, place);
      if (distance(at, pixel) > nearest) return;
      best = { target, at };
      nearest = distance(at, pixel);
    };
    // Among crowded points, a tool for adding would otherwise never find an empty place.
    if (this.tool !== "move" || this.store.view.panel === "predict") nearest = 6;
    const { lab } = this.store.core;
    const row = lab.nearestRow(layout, pixel.x, pixel.y);
    if (row !== undefined) consider({ row }, lab.placeOf(layout, row) as Point);
    layout.handles.forEach((place, handle) => consider({ handle }, place));
    return best;
  }

  /** The nearest round place inside the plot, or the marked place if it is close. */
  private placeAt(pixel: Point, layout: Layout): Point {
    const { area, world } = layout.frame;
    const { mark } = this.store.view;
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
