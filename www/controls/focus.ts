// Keeps a keyboard user's place when the control that has the focus goes away.

const FOCUSABLE = ":is(button, input, select, textarea, summary, [tabindex]):not(:disabled)";

function focusablesIn(parent: ParentNode): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (each) => each.getClientRects().length > 0,
  );
}

export function focusFirstIn(parent: ParentNode): void {
  focusablesIn(parent)[0]?.focus({ preventScroll: true });
}

/** Runs `change`. If that removes the focused control, whichever took its place gets the focus. */
export function keepingFocus(root: ShadowRoot, change: () => void): void {
  const focused = root.activeElement;
  const places: [ParentNode, number][] = [];
  for (let parent = focused?.parentElement; parent; parent = parent.parentElement)
    places.push([parent, [...parent.querySelectorAll(FOCUSABLE)].indexOf(focused!)]);
  change();
  if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
  for (const [parent, index] of places) {
    const left = focusablesIn(parent);
    const heir = left[Math.min(index, left.length - 1)];
    // On a phone, a text field that gets the focus unasked would bring up the keyboard.
    if (heir?.matches("input[type=text], textarea") && matchMedia("(pointer: coarse)").matches) return;
    if (heir) return heir.focus({ preventScroll: true });
  }
}

/** Safari leaves the focus in a field when a button is pressed, so what was typed would never be accepted. */
export function leaveFieldOnClick(root: ShadowRoot): void {
  const leave = ({ target }: Event) => {
    const field = root.activeElement;
    if (
      field instanceof HTMLInputElement &&
      field.type === "text" &&
      !(field.closest("label") ?? field).contains(target as Node)
    )
      field.blur();
  };
  root.addEventListener("click", leave, { capture: true });
}

/** A host cannot see that a key went to a field in here, and would take it for one of its shortcuts. */
export function keepKeysInside(root: ShadowRoot): void {
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      if (!["Tab", "Escape"].includes((event as KeyboardEvent).key)) event.stopPropagation();
    });
  }
}
