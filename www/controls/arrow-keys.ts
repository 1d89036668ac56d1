// In front of a class the arrows step on, unless the keyboard has been taken to a control that needs them.

const TYPED_IN = "input[type=text], textarea, select";
const STEERED = "input, .scroll, [role=application], :is(.pictures, .retouch) button";

/** Returns a test for whether a key belongs to the element that has the focus. */
export function watchArrowKeys(signal: AbortSignal): (event: KeyboardEvent) => boolean {
  // A drag leaves the focus on the plot, where a clicker's next press must not move a point.
  let cameByTab = false;
  addEventListener("pointerdown", () => (cameByTab = false), { signal, capture: true });
  addEventListener("keydown", ({ key }) => (cameByTab ||= key === "Tab"), { signal, capture: true });
  return (event) =>
    (event.composedPath()[0] as Element).matches(cameByTab ? `${TYPED_IN}, ${STEERED}` : TYPED_IN);
}
