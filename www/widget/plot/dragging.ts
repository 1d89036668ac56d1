// A drag on a plot, by mouse or finger. A finger that is only scrolling the page passes over it.
import type { Point } from "../../bindings";
import type { Widget } from "../state/widget";
import type { Listeners } from "./plot";
import { distance, pixelOf } from "./pixels";
import { HOLD_MS, TouchIntent } from "../../controls/touch";

const THRESHOLD_PX = 3;
/** How far from something a pointer can take hold of it. */
export const REACH_PX = { mouse: 14, touch: 24 };

export type Pointer = keyof typeof REACH_PX;

/** What a pointer has taken hold of. */
export interface Grip {
  /** Whether a finger that moves so far down means to drag it, however straight that is. */
  wants?(down: number): boolean;
  /** A finger has rested on it, and may now go in any direction. */
  held?(): void;
  /** `at` is the pointer's pixel. */
  move(at: Point, isFirst: boolean): void;
  release?(): void;
}

export class Dragging {
  /** The browser fires a click at the end of a drag. Click handlers read this, to ignore that one. */
  hasMoved = false;
  private drag?: { grip: Grip; from: Point; touch?: TouchIntent };
  private holdTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly widget: Widget<"setActivity">,
    private readonly take: (at: Point, pointer: Pointer) => Grip | undefined,
    /** A mouse is moving without holding anything. */
    private readonly hover?: (at: Point, surface: HTMLElement) => void,
  ) {}

  readonly listeners: Listeners = {
    pointerdown: (event) => this.begin(event),
    pointermove: (event) => this.follow(event),
    pointerup: () => this.end(),
    pointercancel: () => this.end(),
    touchmove: (event) => {
      const meaning = this.drag?.touch?.follow(event.touches[0]!, event.timeStamp);
      if (meaning === "drag" && event.cancelable) event.preventDefault();
    },
    // A long press takes hold of what is under the finger, so the browser's menu must not open.
    contextmenu: (event) => this.drag?.touch && event.preventDefault(),
  };

  dispose(): void {
    clearTimeout(this.holdTimer);
    this.drag = undefined;
  }

  private begin(event: PointerEvent): void {
    // A second finger means a pinch.
    this.end();
    if (!event.isPrimary || event.button !== 0) return;
    this.hasMoved = false;
    const from = pixelOf(event);
    const isMouse = event.pointerType === "mouse";
    const grip = this.take(from, isMouse ? "mouse" : "touch");
    if (!grip) return;
    this.drag = { grip, from, touch: isMouse ? undefined : new TouchIntent(event, grip.wants) };
    if (!isMouse) this.holdTimer = setTimeout(() => grip.held?.(), HOLD_MS);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  private follow(event: PointerEvent): void {
    const { drag, hasMoved } = this;
    const surface = event.currentTarget as HTMLElement;
    const at = pixelOf(event);
    if (!drag) return void (event.pointerType === "mouse" && this.hover?.(at, surface));
    const meaning = drag.touch ? drag.touch.follow(event, event.timeStamp) : "drag";
    if (meaning === "scroll") return this.end();
    if (!meaning || (!hasMoved && distance(at, drag.from) <= THRESHOLD_PX)) return;
    if (!hasMoved) {
      // Taking the focus makes a field accept what was typed in it, before the drag picks another point.
      surface.focus({ preventScroll: true });
      this.widget.setActivity("dragging", true);
    }
    this.hasMoved = true;
    drag.grip.move(at, !hasMoved);
  }

  private end(): void {
    const { drag } = this;
    this.dispose();
    if (!drag) return;
    drag.grip.release?.();
    this.widget.setActivity("dragging", false);
    this.widget.update();
  }
}
