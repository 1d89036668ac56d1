// Arrow keys for a grid of buttons that is a single stop for Tab.
import { ARROWS, hasModifier } from "./arrows";

export function moveInGrid(event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (!arrow || hasModifier(event)) return;
  event.preventDefault();
  const [right, up] = arrow;
  const grid = event.currentTarget as HTMLElement;
  const cells = [...grid.querySelectorAll("button")];
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  cells[cells.indexOf(event.target as HTMLButtonElement) + right - up * columns]?.focus();
}
