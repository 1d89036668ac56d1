// Between the data plot's pixels and its own units.
import type { Layout, Point } from "../bindings";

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

export function isInside({ x, y }: Point, { frame: { area } }: Layout): boolean {
  return x >= area.min.x && x <= area.max.x && y >= area.min.y && y <= area.max.y;
}

export function pixelOf(event: MouseEvent): Point {
  const target = event.currentTarget as HTMLElement;
  const box = target.getBoundingClientRect();
  // A host such as a slide deck may scale the whole widget.
  const zoom = box.width / target.offsetWidth;
  return { x: (event.clientX - box.left) / zoom, y: (event.clientY - box.top) / zoom };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
