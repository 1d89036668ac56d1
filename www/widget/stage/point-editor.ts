// Adding, dragging, recolouring and deleting points on the plot, by mouse, touch and keyboard.
import type { Drag as Dragged, Grabbed, Layout, Point } from "../../bindings";
import { ARROWS, hasModifier } from "../../controls/arrows";
import { Dragging, type Grip, type Pointer, REACH_PX } from "../plot/dragging";
import { Pacer } from "../plot/pacer";
import { isInside, pixelOf } from "../plot/pixels";
import type { Listeners } from "../plot/plot";
import { Zooming } from "../plot/zooming";
import type { Widget } from "../state/widget";

/** What a click on an empty place does: nothing, or add a point of the class with this index. */
export type Tool = "move" | number;

/** While a click places a point, the reach is short. Otherwise a crowded plot would have no empty place to click. */
const PLACING_REACH_PX = 6;

interface Drag extends Grabbed {
  layout: Layout;
  to?: Point;
}

export class PointEditor {
  layout?: Layout;
  /** The row that the mouse is over. */
  pointed?: number;
  readonly zooming: Zooming;
  readonly listeners: Listeners[];
  private readonly dragging: Dragging;
  private chosenTool: Tool = "move";
  private drag?: Drag;
  /** What the pointer came down on. */
  private pressed?: Grabbed;

  constructor(private readonly widget: Widget<"setActivity" | "doc">) {
    const focus = (layout: Layout) =>
      widget.pickedPoint === undefined && this.zooming.isZoomed
        ? undefined
        : widget.ask.zoomFocus(layout, widget.pickedPoint);
    this.zooming = new Zooming(widget, "zoom", () => this.layout, focus);
    this.dragging = new Dragging(widget, this.take, this.hover);
    const own = { click: this.click, keydown: this.keyDown, pointerleave: () => this.point(undefined) };
    this.listeners = [own, this.dragging.listeners, this.zooming.listeners];
  }

  /** A class that the data no longer has cannot be added, and nor can any without the tools. */
  get tool(): Tool {
    const { widget } = this;
    const chosenTool = widget.offers("points") ? this.chosenTool : "move";
    return chosenTool !== "move" && chosenTool < Math.max(widget.outline.classes.length, 1)
      ? chosenTool
      : "move";
  }

  set tool(tool: Tool) {
    this.chosenTool = tool;
    this.widget.update();
  }

  /** Holds the plot still during a drag, and shows the point where the pointer is. */
  get dragged(): Dragged | undefined {
    if (!this.drag?.to) return undefined;
    const { layout, handle, to } = this.drag;
    const moving = handle === undefined ? { point: to } : { handles: layout.handles.with(handle, to) };
    return { world: layout.frame.world, ...moving };
  }

  /** Whether a click on an empty place does more than let go of the picked point. */
  private get places(): boolean {
    return this.tool !== "move" || this.widget.view.panel === "predict";
  }

  private readonly take = (from: Point, pointer: Pointer): Grip | undefined => {
    const { layout, widget } = this;
    const grabbed = (this.pressed = this.grabbed(from, pointer));
    if (!grabbed) return this.places ? undefined : this.zooming.grip(from, pointer);
    const { row, at: centre, goal } = grabbed;
    if (!layout?.plane || (row !== undefined && !widget.allows("points"))) return undefined;
    const drag: Drag = (this.drag = { ...grabbed, layout });
    return {
      wants: (down) => row === undefined || (goal !== undefined && down * (goal.y - from.y) > 0),
      held: () => row !== undefined && widget.light({ point: row }),
      move: (at, isFirst) => {
        if (isFirst && row !== undefined) widget.setView({ point: row });
        drag.to = widget.ask.placeAt(layout, at.x + centre.x - from.x, at.y + centre.y - from.y);
        void widget.local(Pacer).whenFree(() => this.drag === drag && this.apply(drag));
      },
      release: () => {
        this.drag = undefined;
        this.apply(drag);
        widget.light(undefined);
      },
    };
  };

  private readonly hover = (at: Point, surface: HTMLElement): void => {
    const onPoint = this.layout?.plane ? "grab" : "pointer";
    const elsewhere = this.layout?.plane && this.places ? "crosshair" : "";
    const grabbed = this.grabbed(at, "mouse");
    surface.style.cursor = grabbed ? onPoint : elsewhere;
    this.point(grabbed?.row);
  };

  private point(row: number | undefined): void {
    const hasChanged = row !== this.pointed;
    this.pointed = row;
    if (hasChanged && this.widget.doc.data.sourceRows) this.widget.update();
  }

  private readonly click = (event: MouseEvent): void => {
    const { layout, widget, tool, pressed } = this;
    const pixel = pixelOf(event);
    if (this.dragging.hasMoved) return;
    if (pressed) return void (pressed.row !== undefined && widget.setView({ point: pressed.row }));
    if (!layout || !isInside(pixel, layout)) return;
    const at = widget.ask.placeAt(layout, pixel.x, pixel.y);
    if (layout.plane && tool !== "move" && widget.allows("points")) return this.add(at);
    if (String([at.x, at.y]) === String(widget.view.mark) && this.fillRing(layout)) return;
    const probe = widget.view.panel === "predict" ? widget.ask.featuresAt(layout, at.x, at.y) : undefined;
    widget.setView({ point: undefined, ...(probe && { probe }) });
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    const { widget, layout } = this;
    if (!layout || hasModifier(event)) return;
    const row = widget.allows("points") ? widget.pickedPoint : undefined;
    const isHeld = row !== undefined;
    const arrow = ARROWS[event.key];
    if (this.zooming.takesKey(event, event.shiftKey && !isHeld)) return event.preventDefault();
    // Keys go by their place on the keyboard, so that they also work in a Russian layout.
    if (event.code === "KeyN" || (arrow && !(isHeld && layout.plane)))
      this.pickNext(arrow ? arrow[0] - arrow[1] : 1);
    else if (event.code === "KeyP") this.pickNext(-1);
    else if (event.key === "Escape") widget.setView({ point: undefined });
    else if (event.key === "Enter" && widget.allows("points")) void (this.fillRing(layout) || this.add());
    else if (isHeld && arrow) {
      const steps = event.shiftKey ? 10 : 1;
      const { x, y } = widget.ask.placeOf(layout, row)!;
      const to = widget.ask.nudged(layout, x, y, steps * arrow[0], steps * arrow[1]);
      widget.edit({ movePoint: { row, to, layout } }, { gesture: `nudge ${row}` });
    } else if (isHeld && event.code === "KeyC" && widget.task !== "number")
      widget.edit({ recolour: { row, layout } });
    else if (isHeld && ["Delete", "Backspace"].includes(event.key))
      widget.edit({ removePoint: { row, layout } });
    else return;
    event.preventDefault();
  };

  dispose(): void {
    this.dragging.dispose();
    this.drag = undefined;
  }

  /** By default in the middle. */
  add(at?: Point): void {
    const { layout, tool } = this;
    if (layout) this.widget.edit({ addPoint: { at, class: tool === "move" ? 0 : tool, layout } });
  }

  /** Does without a drag what the dashed ring asks for. Returns whether that was still to do. */
  private fillRing(layout: Layout): boolean {
    const [row, to] = (this.widget.allows("points") && this.widget.ask.invited(layout)) || [];
    if (to) this.widget.edit({ movePoint: { row: row!, to, layout } });
    return to !== undefined;
  }

  private pickNext(step: number): void {
    const { points, pickedPoint } = this.widget;
    const next = (pickedPoint ?? (step > 0 ? -1 : 0)) + step + points.length;
    if (points.length > 0) this.widget.setView({ point: next % points.length });
  }

  private apply(drag: Drag): void {
    const { row, handle, layout, to } = drag;
    if (!this.widget.ready || !to) return;
    const edit =
      row === undefined
        ? { moveHandle: { handle: handle!, to, layout } }
        : { movePoint: { row, to, layout } };
    this.widget.edit(edit, { gesture: drag });
  }

  private grabbed({ x, y }: Point, pointer: Pointer): Grabbed | undefined {
    const { layout, widget } = this;
    const reach = this.places ? PLACING_REACH_PX : REACH_PX[pointer];
    return layout && widget.ready ? widget.ask.grabbed(layout, x, y, reach) : undefined;
  }
}
