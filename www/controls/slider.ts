// A range input that a swipe can pass over. Browsers move its thumb as soon as a finger lands on it.
import { type TemplateResult, html } from "lit-html";
import { Directive, directive } from "lit-html/directive.js";
import { live } from "lit-html/directives/live.js";

export interface Slider {
  label: string;
  /** The value in words. */
  text: string;
  notches: number;
  /** From 0 to 1, like what `slide` gets. */
  position: number;
  slide(position: number): void;
  keyDown?(event: KeyboardEvent): void;
  disabled?: boolean;
}

/** A finger is sliding once it has gone this far along, and less far across. */
const DECISIVE_PX = 6;

class RangeInput extends Directive {
  private slider!: Slider;
  /** A finger that has not yet shown what it wants, and where it would put the thumb. */
  private touch?: { x: number; y: number; position?: number };

  render(slider: Slider): TemplateResult {
    this.slider = slider;
    return html`<input
      type="range"
      max=${slider.notches}
      aria-label=${slider.label}
      aria-valuetext=${slider.text}
      ?disabled=${slider.disabled}
      .value=${live(this.notch)}
      @input=${this.input}
      @keydown=${this.keyDown}
      @pointerdown=${this.pointerDown}
      @pointermove=${this.pointerMove}
      @pointerup=${this.pointerUp}
      @touchend=${this.touchEnd}
    />`;
  }

  private get notch(): string {
    return String(Math.round(this.slider.position * this.slider.notches));
  }

  private readonly input = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const position = input.valueAsNumber / this.slider.notches;
    if (!this.touch) return this.slider.slide(position);
    this.touch.position = position;
    input.value = this.notch;
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    this.touch = undefined;
    this.slider.keyDown?.(event);
  };

  private readonly pointerDown = ({ pointerType, clientX, clientY }: PointerEvent): void => {
    this.touch = pointerType === "mouse" ? undefined : { x: clientX, y: clientY };
  };

  private readonly pointerMove = ({ clientX, clientY }: PointerEvent): void => {
    if (!this.touch) return;
    const along = Math.abs(clientX - this.touch.x);
    if (along > DECISIVE_PX && along > Math.abs(clientY - this.touch.y)) this.letGo();
  };

  /** A tap. A swipe that scrolls ends in `pointercancel` instead. */
  private readonly pointerUp = ({ clientY }: PointerEvent): void => {
    if (this.touch && Math.abs(clientY - this.touch.y) <= 2 * DECISIVE_PX) this.letGo();
  };

  private readonly touchEnd = (): void => {
    this.touch = undefined;
  };

  private letGo(): void {
    const position = this.touch?.position;
    this.touch = undefined;
    if (position !== undefined) this.slider.slide(position);
  }
}

export const slider: (slider: Slider) => unknown = directive(RangeInput);
