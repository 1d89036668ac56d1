// Where a pointer is on a plot.
import type { Layout, Point } from "../../bindings";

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
