// A square to write on with a finger, a mouse or the keyboard.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Point } from "../../bindings";
import type { Widget } from "../state/widget";
import { ARROWS, hasModifier } from "../../controls/arrows";
import { clamp } from "../../controls/clamp";
import { TouchIntent } from "../../controls/touch";

const SIDE = 100;
const KEY_STEP = 6.25;

export class Pad {
  /** Once the square has been tapped or written on, a finger on it no longer scrolls the page. */
  isInUse = false;
  /** Where the keyboard has the pen, once it has been used. */
  cursor?: Point;
  private strokes: Point[][] = [];
  /** The picture that the strokes gave. If Undo or a link puts another in the view, the strokes are wiped. */
  private made?: number[];
  private pen?: { pointer: number | "keys"; touch?: TouchIntent };

  constructor(private readonly widget: Widget) {}

  get isEmpty(): boolean {
    return this.strokes.length === 0;
  }

  render(): TemplateResult {
    const { say } = this.widget.words;
    if (!this.pen && this.made !== this.widget.view.probe) this.strokes = [];
    const line = (stroke: Point[]) => svg`<path d="M${stroke.map(({ x, y }) => `${x} ${y}`).join(" ")}h0"/>`;
    return html`<div
      class="pad ${this.isInUse ? "in-use" : ""}"
      tabindex="0"
      role="application"
      aria-label=${say("draw.pad")}
      aria-describedby="pad-keys"
      @pointerdown=${this.pointerDown}
      @pointermove=${this.pointerMove}
      @pointerup=${this.pointerUp}
      @pointercancel=${this.pointerUp}
      @touchmove=${this.touchMove}
      @contextmenu=${(event: Event) => event.preventDefault()}
      @keydown=${this.keyDown}
      @blur=${this.leave}
    >
      <svg viewBox="0 0 ${SIDE} ${SIDE}" aria-hidden="true">
        ${this.strokes.map(line)}
        ${this.cursor ? svg`<circle cx=${this.cursor.x} cy=${this.cursor.y} r="5"/>` : nothing}
      </svg>
      ${
        this.isEmpty && !this.cursor
          ? html`<span class="note ${this.isInUse ? "" : "not-by-touch"}">${say("draw.here")}</span>
              ${this.isInUse ? nothing : html`<span class="note by-touch">${say("draw.tap")}</span>`}`
          : nothing
      }
    </div>`;
  }

  clear(): void {
    this.strokes = [];
    this.pen = undefined;
    this.isInUse = true;
    this.publish();
  }

  private readonly pointerDown = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const mayScroll = event.pointerType === "touch" && !this.isInUse;
    this.pen = { pointer: event.pointerId, touch: mayScroll ? new TouchIntent(event) : undefined };
    this.cursor = undefined;
    this.strokes.push([placeOf(event)]);
    if (!mayScroll) this.publish();
  };

  private readonly pointerMove = (event: PointerEvent): void => {
    if (this.pen?.pointer !== event.pointerId) return;
    this.strokes.at(-1)!.push(placeOf(event));
    if (!this.pen.touch || this.pen.touch.follow(event, event.timeStamp) === "drag") this.publish();
  };

  private readonly pointerUp = (event: PointerEvent): void => {
    if (this.pen?.pointer !== event.pointerId) return;
    const { touch } = this.pen;
    // A swipe that scrolled leaves no mark, and neither does the tap that takes the square into use.
    if (touch && touch.meaning !== "drag") this.strokes.pop();
    this.pen = undefined;
    if (event.type === "pointerup" && touch?.meaning !== "scroll") {
      this.isInUse = true;
      (event.currentTarget as HTMLElement).focus({ preventScroll: true });
    }
    this.widget.update();
  };

  private readonly touchMove = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      const meaning = this.pen?.touch?.follow(event.touches[0]!, event.timeStamp);
      if (meaning === "drag" && event.cancelable) event.preventDefault();
    },
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const arrow = ARROWS[event.key];
    const cursor = this.cursor ?? { x: SIDE / 2, y: SIDE / 4 };
    if (arrow) {
      const moved = (from: number, direction: number) => clamp(from + direction * KEY_STEP, 0, SIDE);
      this.cursor = { x: moved(cursor.x, arrow[0]), y: moved(cursor.y, -arrow[1]) };
      if (this.pen?.pointer === "keys") this.strokes.at(-1)!.push(this.cursor);
    } else if (event.key === " " || event.key === "Enter") {
      this.cursor = cursor;
      this.pen = this.pen ? undefined : { pointer: "keys" };
      if (this.pen) this.strokes.push([cursor]);
    } else if (event.key === "Backspace" || event.key === "Delete") {
      this.clear();
    } else return;
    event.preventDefault();
    if (this.pen) this.publish();
    else this.widget.update();
  };

  private readonly leave = (): void => {
    this.isInUse = false;
    this.cursor = undefined;
    if (this.pen?.pointer === "keys") this.pen = undefined;
    this.widget.update();
  };

  private publish(): void {
    this.made = this.isEmpty ? undefined : this.widget.ask.pictureOf(this.strokes);
    this.widget.setView({ probe: this.made });
  }
}

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const inside = (share: number) => SIDE * clamp(share, 0, 1);
  return { x: inside((clientX - left) / width), y: inside((clientY - top) / height) };
}
