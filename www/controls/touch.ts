// Tells a finger that is scrolling the page from one that means to move something.

const DECISIVE_PX = 8;
/** A swipe within 30° of the vertical scrolls, since a thumb seldom moves straighter than that. */
const SCROLL_SLOPE = Math.tan(Math.PI / 6);
/** A finger that rests this long has taken hold, and may then go in any direction. */
export const HOLD_MS = 350;

interface Place {
  clientX: number;
  clientY: number;
}

export class TouchIntent {
  meaning?: "scroll" | "drag";
  private readonly start: Place;
  private readonly startedAt: number;

  constructor(
    { clientX, clientY, timeStamp }: PointerEvent,
    private readonly wants?: (down: number) => boolean,
  ) {
    this.start = { clientX, clientY };
    this.startedAt = timeStamp;
  }

  /** Decides once, at the first clear movement. `time` is the event's, since the page may have been busy. */
  follow({ clientX, clientY }: Place, time: number): TouchIntent["meaning"] {
    const across = Math.abs(clientX - this.start.clientX);
    const down = clientY - this.start.clientY;
    if (this.meaning) return this.meaning;
    if (time - this.startedAt >= HOLD_MS) this.meaning = "drag";
    else if (Math.hypot(across, down) >= DECISIVE_PX)
      this.meaning = across < SCROLL_SLOPE * Math.abs(down) && !this.wants?.(down) ? "scroll" : "drag";
    return this.meaning;
  }
}
