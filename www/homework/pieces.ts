// The pieces that the pupil's, the writer's and the marker's pages are all built from.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Experiment, Language } from "../bindings";
import type { NeuronLab } from "../element";
import { textRenderer } from "../questions/text";
import { field } from "../views/controls";
import type { Sentences } from "./i18n";
import type { Pending } from "./surface";
import { rules } from "./rules";

const renderer = textRenderer(false);

/** A teacher's text, with its formulas. The renderer lets no HTML of the text's own through. */
export function prose(text: string): unknown {
  return text.trim()
    ? html`<div class="prose">${guard([text], () => unsafeHTML(renderer.block(text)))}</div>`
    : nothing;
}

export function phrase(text: string): unknown {
  return guard([text], () => unsafeHTML(renderer.inline(text)));
}

export function whenReady<Result>(
  words: Sentences,
  { result, problem }: Pending<Result>,
  show: (result: Result) => unknown,
): unknown {
  if (problem) return html`<p class="notice bad" role="alert">${problem}</p>`;
  return result === undefined ? html`<p class="note">${words.say("loading")}</p>` : show(result);
}

export interface TypingOptions {
  /** Makes it a box of so many lines. */
  rows?: number;
  most?: number;
  isWrong?: boolean;
  enter?(): void;
}

/** `set` hears of every letter, so that nothing typed is ever unsaved. */
export function typing(
  label: string,
  value: string,
  set: (text: string) => void,
  options: TypingOptions = {},
): TemplateResult {
  const { rows, most, isWrong, enter } = options;
  const input = ({ target }: Event) => set((target as HTMLInputElement).value);
  const keyDown = ({ key }: KeyboardEvent) => key === "Enter" && enter?.();
  return field(
    label,
    rows
      ? html`<textarea
          rows=${rows}
          maxlength=${most ?? nothing}
          .value=${live(value)}
          @input=${input}
        ></textarea>`
      : html`<input
          type="text"
          autocomplete="off"
          maxlength=${most ?? nothing}
          aria-invalid=${isWrong || nothing}
          .value=${live(value)}
          @input=${input}
          @keydown=${keyDown}
        />`,
  );
}

export interface Range {
  least?: number;
  most?: number;
  isWhole?: boolean;
  /** What an empty field means. Without it, the field must be filled in. */
  usual?: string;
}

/** A number that is out of range is refused beside its field, and the old one stays. */
export function numberBox(
  words: Sentences,
  label: string,
  value: number | undefined,
  set: (value: number | undefined) => void,
  range: Range = {},
): TemplateResult {
  const { least: low = -1e12, most: high = 1e12, isWhole, usual } = range;
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const typed = rules().typedNumber(input.value) ?? NaN;
    const isEmpty = usual !== undefined && input.value.trim() === "";
    const fits = isEmpty || (typed >= low && typed <= high && (!isWhole || Number.isInteger(typed)));
    const problem = Number.isNaN(typed) ? "input.number" : isWhole ? "input.wholeRange" : "input.range";
    input.setCustomValidity(fits ? "" : words.say(problem, { low, high }));
    if (input.reportValidity()) set(isEmpty ? undefined : typed);
  };
  return field(
    label,
    html`<input
      type="text"
      autocomplete="off"
      placeholder=${usual ?? nothing}
      .value=${value === undefined ? "" : words.exact(value)}
      @change=${change}
    />`,
  );
}

/** A widget whose Reset leads to `original`. `changed` hears of the user's edits. */
export function widgetWith(
  language: Language,
  original: Experiment,
  draft?: Experiment,
  changed?: (own: Experiment) => void,
): NeuronLab {
  const lab = document.createElement("neuron-lab");
  lab.lang = language;
  lab.append(
    Object.assign(document.createElement("script"), {
      type: "application/json",
      textContent: JSON.stringify(original),
    }),
  );
  lab.draft = Promise.resolve(draft);
  if (changed) lab.addEventListener("edit", () => changed(lab.experiment!));
  return lab;
}
