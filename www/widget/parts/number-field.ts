// A field for one number. Whatever is wrong with what was typed is said beside it, until it is mended.
import { type TemplateResult, html, nothing } from "lit-html";
import { Directive, directive } from "lit-html/directive.js";
import { live } from "lit-html/directives/live.js";
import type { Cause } from "../../i18n/failure";
import type { Words } from "../../i18n/words";
import type { Widget } from "../state/widget";
import { button, field } from "../../controls/controls";

export interface InputOptions {
  whole?: boolean;
  /** What applies if the field is left empty. Without it, the field must be filled in. */
  usual?: string;
  disabled?: boolean;
  /** The value that is shown is not the one that is set, so typing it again is a change. */
  setsWhenEqual?: boolean;
  /** In place of the widget's. */
  words?: Words;
  /** How the value is written, if not with every digit. */
  text?: string;
  /** Makes the arrow keys go up and down by so many steps. */
  step?(by: number): void;
}

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

type Arguments = [
  widget: Widget,
  label: string,
  value: number | undefined,
  set: (value: number | undefined) => void,
  options?: InputOptions,
];

/** A pupil who types in a field should hear of that field, and not of its path in the document. */
function explain(words: Words, label: string, cause: Cause, whole: boolean): string {
  switch (cause.code) {
    case "outOfRange":
      if (!whole && cause.value > cause.high) return words.say("input.atMost", { high: cause.high });
      return words.say(whole ? "input.wholeRange" : "input.range", { low: cause.low, high: cause.high });
    case "notPositive":
      return words.say("input.positive");
    // The number is well formed, so only its size can be at fault.
    case "badValue":
    case "notFinite":
      return words.say("input.tooLarge");
    default:
      return words.explain("path" in cause ? { ...cause, path: label } : cause);
  }
}

class NumberInput extends Directive {
  private given!: Arguments;
  /** The value, point and model that the field was last rendered for. If they change, typed text is dropped. */
  private subject: unknown[] = [];
  /** Text that has not been accepted. */
  private typed?: string;
  private problem?: string;
  private choices: number[] = [];

  private get words(): Words {
    return this.given[4]?.words ?? this.given[0].words;
  }

  render(...given: Arguments): TemplateResult {
    const [widget, label, value, , { whole, usual, disabled, text, step } = {}] = (this.given = given);
    const subject = [label, value, widget.outline.picked, widget.pickedPoint, widget.identity];
    if (subject.some((part, i) => part !== this.subject[i])) this.forget();
    this.subject = subject;
    const choose = (choice: number) => button(this.words.exact(choice), () => this.accept(choice));
    // A phone's decimal keypad has no minus sign, so only whole numbers ask for a keypad.
    return html`<input
        type="text"
        inputmode=${whole ? "numeric" : nothing}
        autocomplete="off"
        role=${step ? "spinbutton" : nothing}
        aria-valuenow=${step ? value : nothing}
        aria-label=${label}
        aria-invalid=${this.problem ? "true" : nothing}
        aria-description=${this.problem ?? nothing}
        placeholder=${usual ?? nothing}
        ?disabled=${disabled}
        .value=${live(this.typed ?? text ?? (value === undefined ? "" : this.words.exact(value)))}
        @input=${this.input}
        @blur=${this.commit}
        @change=${this.commit}
        @keydown=${this.keyDown}
      />${this.problem ? html`<span class="problem" role="alert">${this.problem} ${this.choices.map(choose)}</span>` : nothing}`;
  }

  private readonly input = ({ target }: Event): void => {
    this.forget();
    this.typed = (target as HTMLInputElement).value;
    this.redraw();
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const step = this.given[4]?.step;
    if (step && key in STEPS) return void (event.preventDefault(), step(STEPS[key]!));
    if (key === "Enter") this.commit();
    if (key !== "Escape") return;
    this.forget();
    this.redraw();
  };

  private readonly commit = (): void => {
    const [widget, , , , { whole = false, usual } = {}] = this.given;
    const { words, typed } = this;
    if (typed === undefined || this.problem || !widget.ready) return;
    if (typed.trim() === "" && usual !== undefined) return this.accept(undefined);
    const values = [...widget.rules.readings(typed, whole, words.comma)];
    if (values.length === 1 && Number.isFinite(values[0])) return this.accept(values[0]);
    if (values.length === 0) this.problem = words.say(whole ? "input.whole" : "input.number");
    else if (values.length === 1) this.problem = words.say("input.tooLarge");
    else {
      this.problem = words.say("input.ambiguous");
      this.choices = values;
    }
    this.redraw();
  };

  private accept(value: number | undefined): void {
    const [widget, label, before, set, { whole = false, setsWhenEqual } = {}] = this.given;
    const { typed } = this;
    this.forget();
    const refusal = value === before && !setsWhenEqual ? undefined : widget.refusalOf(() => set(value));
    if (refusal) {
      this.typed = typed;
      this.problem = explain(this.words, label, refusal, whole);
    }
    this.redraw();
  }

  private forget(): void {
    this.typed = this.problem = undefined;
    this.choices = [];
  }

  private redraw(): void {
    this.given[0].update();
  }
}

export const numberInput: (...given: Arguments) => unknown = directive(NumberInput);

export function numberField(...given: Arguments): TemplateResult {
  return field(given[1], numberInput(...given));
}
