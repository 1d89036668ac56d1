// Adding, dragging, recolouring and deleting points on the plot, by mouse, touch and keyboard.
import type { Drag as Dragged, Experiment, Layout, Point } from "../bindings";
import { withModel, withPoint, withTarget, withView, withoutPoint } from "../store/edits";
import type { Store } from "../store/store";
import { ARROWS, hasModifier } from "./arrows";
import { Dragging, type Grip, REACH_PX } from "./dragging";
import { Pacer } from "./pacer";
import type { Handling } from "./plot";
import {
  boundsOf,
  distance,
  isInside,
  middleOf,
  nudged,
  pixelOf,
  roundPlace,
  toPixel,
} from "./plot-geometry";
import { Zooming, withZooming } from "./zooming";

/** What a click on an empty place does: nothing, or add a point of the class with this index. */
export type Tool = "move" | number;

/** A point that comes this near the marked place snaps to it. */
const MAGNET_PX = 16;
const PLACING_REACH_PX = 6;
/** How many points are sampled to find their median. */
const SAMPLE = 101;
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

type Target = { row: number } | { handle: number };

interface Drag {
  target: Target;
  layout: Layout;
  place?: Point;
}

export class PointEditor {
  layout?: Layout;
  /** The row that the mouse is over. */
  pointed?: number;
  readonly zooming: Zooming;
  readonly listeners: Handling["listeners"];
  private readonly dragging: Dragging;
  private chosenTool: Tool = "move";
  private drag?: Drag;
  /** What the pointer came down on. */
  private pressed?: Target;

  constructor(private readonly store: Store) {
    this.zooming = new Zooming(store, "zoom", () => this.layout, this.zoomFocus);
    this.dragging = new Dragging(store, this.take, this.hover);
    const own = {
      ...this.dragging.listeners,
      click: this.click,
      keydown: this.keyDown,
      pointerleave: () => this.point(undefined),
    };
    this.listeners = withZooming(own, this.zooming);
  }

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

  /** Whether a click on an empty place does more than let go of the picked point. */
  private get places(): boolean {
    return this.tool !== "move" || this.store.view.panel === "predict";
  }

  private readonly take = (from: Point, pointer: keyof typeof REACH_PX): Grip | undefined => {
    const { layout, store } = this;
    const hit = this.hit(from, pointer);
    this.pressed = hit?.target;
    if (!hit) return this.places ? undefined : this.zooming.grip(from, pointer);
    const { target, at: centre } = hit;
    if (!layout?.plane || ("row" in target && !store.allows("points"))) return undefined;
    const drag: Drag = (this.drag = { target, layout });
    return {
      held: () => "row" in target && this.light(target.row),
      move: (at, isFirst) => {
        if (isFirst && "row" in target) store.setView({ point: target.row });
        drag.place = this.placeAt({ x: at.x + centre.x - from.x, y: at.y + centre.y - from.y }, layout);
        void store.local(Pacer).whenFree(() => this.drag === drag && this.apply(drag));
      },
      release: () => {
        this.drag = undefined;
        this.apply(drag);
        this.light(undefined);
      },
    };
  };

  private readonly hover = (at: Point, surface: HTMLElement): void => {
    const onPoint = this.layout?.plane ? "grab" : "pointer";
    const elsewhere = this.layout?.plane && this.places ? "crosshair" : "";
    const target = this.hit(at, "mouse")?.target;
    surface.style.cursor = target ? onPoint : elsewhere;
    this.point(target && "row" in target ? target.row : undefined);
  };

  private point(row: number | undefined): void {
    const hasChanged = row !== this.pointed;
    this.pointed = row;
    if (hasChanged && this.store.doc.data.sourceRows) this.store.update();
  }

  /**
   * Where to zoom in: on the picked point, or else at first on the median of the points. With one far point, the
   * middle of the plot would be empty.
   */
  private readonly zoomFocus = (layout: Layout): Point | undefined => {
    const { pickedPoint, points, core } = this.store;
    if (pickedPoint === undefined && this.zooming.isZoomed) return undefined;
    // Even steps could fall in with a rhythm in the rows.
    const sample = Array.from({ length: SAMPLE }, (_, i) =>
      Math.floor(((i * GOLDEN_SECTION) % 1) * points.length),
    );
    const places = (pickedPoint === undefined ? sample : [pickedPoint]).flatMap(
      (row) => core.lab.placeOf(layout, row) ?? [],
    );
    const median = (axis: "x" | "y") =>
      places.map((place) => place[axis]).toSorted((a, b) => a - b)[places.length >> 1]!;
    return places.length > 0 ? toPixel(layout, { x: median("x"), y: median("y") }) : undefined;
  };

  private readonly click = (event: MouseEvent): void => {
    const { layout, store, tool, pressed } = this;
    const at = pixelOf(event);
    if (this.dragging.hasMoved) return;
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

  private readonly keyDown = (event: KeyboardEvent): void => {
    const { store, layout } = this;
    if (!layout || hasModifier(event)) return;
    const row = store.pickedPoint;
    const arrow = ARROWS[event.key];
    const editable = store.allows("points");
    const point = row === undefined || !editable ? undefined : store.points[row];
    if (this.zooming.takesKey(event, event.shiftKey && !point)) return event.preventDefault();
    // Keys go by their place on the keyboard, so that they also work in a Russian layout.
    if (event.code === "KeyN" || (arrow && !(point && layout.plane)))
      this.pickNext(arrow ? arrow[0] - arrow[1] : 1);
    else if (event.code === "KeyP") this.pickNext(-1);
    else if (event.key === "Escape") store.setView({ point: undefined });
    else if (event.key === "Enter" && editable) this.addAtCentre();
    else if (point && arrow) {
      const steps = event.shiftKey ? 10 : 1;
      const place = nudged(layout, store.core.lab.placeOf(layout, row!)!, steps * arrow[0], steps * arrow[1]);
      this.move(row!, place, layout, `nudge ${row}`);
    } else if (point && event.code === "KeyC" && store.task !== "number") this.recolour();
    else if (point && (event.key === "Delete" || event.key === "Backspace")) this.remove();
    else return;
    event.preventDefault();
  };

  dispose(): void {
    this.dragging.dispose();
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
    const centre = this.placeAt(middleOf(layout), layout);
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
    const { layout, zooming } = this;
    const bounds =
      this.store.view.bounds ?? (layout?.plane && !zooming.isZoomed ? boundsOf(layout) : undefined);
    this.store.edit(withView(experiment, { bounds }), gesture);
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

  private hit(pixel: Point, pointer: keyof typeof REACH_PX): { target: Target; at: Point } | undefined {
    const { layout } = this;
    if (!layout || !this.store.ready) return undefined;
    let best = undefined as { target: Target; at: Point } | undefined;
    let nearest = REACH_PX[pointer];
    const consider = (target: Target, place: Point) => {
      const at = toPixel(layout, place);
      if (distance(at, pixel) > nearest || !isInside(at, layout)) return;
      best = { target, at };
      nearest = distance(at, pixel);
    };
    // While a click places a point, the reach is short. Otherwise a crowded plot would have no empty place to
    // click.
    if (this.places) nearest = PLACING_REACH_PX;
    const { lab } = this.store.core;
    const row = lab.nearestRow(layout, pixel.x, pixel.y);
    if (row !== undefined) consider({ row }, lab.placeOf(layout, row)!);
    layout.handles.forEach((place, handle) => consider({ handle }, place));
    return best;
  }

  /** The nearest round place inside the plot, or the marked place if it is close. */
  private placeAt(pixel: Point, layout: Layout): Point {
    const { mark } = this.store.view;
    if (mark && distance(pixel, toPixel(layout, { x: mark[0], y: mark[1] })) < MAGNET_PX)
      return { x: mark[0], y: mark[1] };
    return roundPlace(layout, pixel);
  }
}
