// A slider over the stops that the core gives a number.
import type { Dial } from "../../bindings";
import type { Slider } from "../../controls/slider";
import type { Widget } from "../state/widget";

/** What each slider's stops lie round, for as long as the work is the same. */
class Anchors {
  identity?: symbol;
  byName = new Map<string, number>();
}

/** `name` tells the picked model's sliders apart. */
export function tuned(
  widget: Widget,
  [name, label]: [name: string, label: string],
  dialAround: (around?: number) => Dial | undefined,
  set: (value: number) => void,
): Slider | undefined {
  const anchors = widget.local(Anchors);
  if (anchors.identity !== widget.identity)
    Object.assign(anchors, new Anchors(), { identity: widget.identity });
  const dial = dialAround(anchors.byName.get(`${widget.outline.picked} ${name}`));
  if (!dial) return undefined;
  anchors.byName.set(`${widget.outline.picked} ${name}`, dial.around);
  const notches = dial.stops.length - 1;
  const slide = (position: number) => set(dial.stops[Math.round(position * notches)]!);
  const text = dial.value === undefined ? "…" : widget.words.digits(dial.value, 3);
  return { label, text, notches, position: dial.stop / notches, slide, disabled: !widget.allows("settings") };
}
