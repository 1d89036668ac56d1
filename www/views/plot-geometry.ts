// Between a plot's pixels and its own units.
import type { Layout, Point } from "../bindings";
import { clamp } from "./clamp";

export function boundsOf({ frame: { world } }: Layout): [number, number, number, number] {
  return [world.min.x, world.max.x, world.min.y, world.max.y];
}

export function toPixel({ frame: { area, world } }: Layout, { x, y }: Point): Point {
  return {
    x: area.min.x + ((x - world.min.x) / (world.max.x - world.min.x)) * (area.max.x - area.min.x),
    y: area.max.y - ((y - world.min.y) / (world.max.y - world.min.y)) * (area.max.y - area.min.y),
  };
}

export function toWorld({ frame: { area, world } }: Layout, { x, y }: Point): Point {
  return {
    x: world.min.x + ((x - area.min.x) / (area.max.x - area.min.x)) * (world.max.x - world.min.x),
    y: world.min.y + ((area.max.y - y) / (area.max.y - area.min.y)) * (world.max.y - world.min.y),
  };
}

/** In pixels. */
export function middleOf({ frame: { area } }: Layout): Point {
  return { x: (area.min.x + area.max.x) / 2, y: (area.min.y + area.max.y) / 2 };
}

/** The round place inside the plot that is nearest to a pixel. */
export function roundPlace(layout: Layout, pixel: Point): Point {
  const { min, max } = layout.frame.area;
  const inside = (axis: "x" | "y") => clamp(pixel[axis], min[axis] + 2, max[axis] - 2);
  const { x, y } = toWorld(layout, { x: inside("x"), y: inside("y") });
  const round = (value: number, step: number) => tidy(Math.round(value / step) * step);
  return { x: round(x, layout.snap[0]), y: round(y, layout.snap[1]) };
}

/** So many round steps to the right of a place, and above it. */
export function nudged({ snap }: Layout, { x, y }: Point, right: number, up: number): Point {
  return { x: tidy(x + right * snap[0]), y: tidy(y + up * snap[1]) };
}

/** Drops the stray last digits of 0.1 + 0.2. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e-300 ? 0 : Number(value.toPrecision(13));
}

export function isInside({ x, y }: Point, { frame: { area } }: Layout): boolean {
  return x >= area.min.x && x <= area.max.x && y >= area.min.y && y <= area.max.y;
}

export function pixelOf(event: Pick<MouseEvent, "clientX" | "clientY" | "currentTarget">): Point {
  const target = event.currentTarget as HTMLElement;
  const box = target.getBoundingClientRect();
  // A host such as a slide deck may scale the whole widget.
  const zoom = box.width / target.offsetWidth;
  return { x: (event.clientX - box.left) / zoom, y: (event.clientY - box.top) / zoom };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
