// The controls that every view is built from, so that they look and behave alike.
import { type SVGTemplateResult, type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";
import type { Table } from "../bindings";
import type { Words } from "../i18n/words";
import ICONS from "./icons.json" with { type: "json" };

export interface ButtonOptions {
  /** Shown in place of the label, which then becomes its name and tooltip. */
  icon?: keyof typeof ICONS | SVGTemplateResult;
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  primary?: boolean;
}

/** A disabled button keeps the focus, so that a keyboard user is not thrown to the top of the page. */
export function button(label: string, act: () => unknown, options: ButtonOptions = {}): TemplateResult {
  const { icon, disabled, pressed, expanded, primary } = options;
  return html`<button
    type="button"
    class="${icon ? "icon" : ""} ${primary ? "primary" : ""}"
    aria-label=${icon ? label : nothing}
    title=${icon ? label : nothing}
    aria-pressed=${pressed ?? nothing}
    aria-expanded=${expanded ?? nothing}
    aria-disabled=${disabled || nothing}
    @click=${() => disabled || act()}
  >
    ${icon ? html`<svg viewBox="0 0 20 20" aria-hidden="true">${typeof icon === "string" ? unsafeSVG(ICONS[icon]) : icon}</svg>` : label}
  </button>`;
}

/** Four buttons for what the arrow keys do. */
export function wayButtons(
  words: Words,
  verb: "pan" | "turn",
  go: (right: number, up: number) => void,
): TemplateResult {
  const way = (name: "left" | "right" | "up" | "down", icon: keyof typeof ICONS, right: number, up: number) =>
    button(words.say(`${verb}.${name}`), () => go(right, up), { icon });
  return html`<div class="row end">
    ${way("left", "back", -1, 0)}${way("right", "forward", 1, 0)}${way("up", "up", 0, 1)}${way("down", "down", 0, -1)}
  </div>`;
}

/** Two buttons for a choice between no and yes. */
export function segments(
  [no, yes]: readonly [string, string],
  value: boolean,
  set: (value: boolean) => unknown,
): TemplateResult {
  const choice = (label: string, own: boolean) => button(label, () => set(own), { pressed: value === own });
  return html`<div class="segments">${choice(no, false)}${choice(yes, true)}</div>`;
}

/** Pages are counted from 0. */
export function pager(
  { say }: Words,
  page: number,
  pages: number,
  turn: (page: number) => void,
  between: unknown,
): TemplateResult {
  return html`<div class="row end quiet pager">
    ${button(say("table.previous"), () => turn(page - 1), { icon: "back", disabled: page === 0 })} ${between}
    ${button(say("table.next"), () => turn(page + 1), { icon: "forward", disabled: page === pages - 1 })}
  </div>`;
}

export function fold(summary: string, content: unknown, isOpen = false): TemplateResult {
  return html`<details ?open=${isOpen}>
    <summary>${summary}</summary>
    ${content}
  </details>`;
}

export function optionsOf<Value>(
  values: readonly Value[],
  name: (value: Value, index: number) => string,
): [Value, string][] {
  return values.map((value, index) => [value, name(value, index)]);
}

export function field(label: string, control: unknown): TemplateResult {
  return html`<label class="field"><span>${label}</span>${control}</label>`;
}

/** `set` gets the text without spaces at its ends, once it is left or Enter is pressed. */
export function textField(
  label: string,
  value: string,
  set: (text: string) => void,
  placeholder = "",
): TemplateResult {
  const change = ({ target }: Event) => set((target as HTMLInputElement).value.trim());
  return field(
    label,
    html`<input
      type="text"
      autocomplete="off"
      placeholder=${placeholder}
      .value=${value}
      @change=${change}
    />`,
  );
}

export function select<Value>(
  label: string,
  value: Value,
  options: [Value, string][],
  set: (value: Value) => void,
): TemplateResult {
  const change = ({ target }: Event) => set(options[(target as HTMLSelectElement).selectedIndex]![0]);
  return html`<select aria-label=${label} @change=${change}>
    ${options.map(([own, text]) => html`<option .selected=${live(own === value)}>${text}</option>`)}
  </select>`;
}

/** A list that does something with the chosen option, and then shows its label again. */
export function actionSelect<Value>(
  label: string,
  options: [Value, string][],
  act: (value: Value) => unknown,
): TemplateResult {
  return select<Value | undefined>(label, undefined, [[undefined, `${label}…`], ...options], (value) => {
    if (value !== undefined) act(value);
  });
}

export type Group<Value> = [label: string, options: [Value, string][]];

/** Its first option, `prompt`, has the value "". */
export function groupedSelect<Value extends string>(
  label: string,
  value: Value | "",
  prompt: string,
  groups: Group<Value>[],
  set: (value: Value | "") => void,
): TemplateResult {
  const option = ([own, text]: [string, string]) =>
    html`<option value=${own} .selected=${live(own === value)}>${text}</option>`;
  return html`<select
    aria-label=${label}
    @change=${({ target }: Event) => set((target as HTMLSelectElement).value as Value)}
  >
    ${option(["", prompt])}
    ${groups.map(([name, options]) => html`<optgroup label=${name}>${options.map(option)}</optgroup>`)}
  </select>`;
}

export function selectField<Value>(...args: Parameters<typeof select<Value>>): TemplateResult {
  return field(args[0], select(...args));
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  const change = ({ target }: Event) => set((target as HTMLInputElement).checked);
  return html`<label class="check"
    ><input type="checkbox" .checked=${live(checked)} @change=${change} />${label}</label
  >`;
}

/** One checkbox per option. `set` gets those that are ticked, in the options' order. */
export function checklist<Value>(
  ticked: Value[],
  options: [Value, string][],
  set: (ticked: Value[]) => void,
): TemplateResult {
  const toggle = (changed: Value, on: boolean) =>
    set(options.map(([value]) => value).filter((value) => (value === changed ? on : ticked.includes(value))));
  return html`<div class="checks">
    ${options.map(([value, text]) => checkbox(text, ticked.includes(value), (on) => toggle(value, on)))}
  </div>`;
}

export function progressBar(words: Words, label: string, share: number, stop: () => void): TemplateResult {
  return html`<div class="row working">
    <span>${label}</span><progress aria-label=${label} .value=${share}></progress>
    ${button(words.say("stop"), stop)}
  </div>`;
}

/** `take` gets several files only if it asks for `multiple`. */
export function filePicker(
  label: string,
  types: string,
  take: (...files: File[]) => unknown,
  multiple = false,
): TemplateResult {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.length) take(...input.files);
    input.value = "";
  };
  return html`<label class="picker"
    >${label}<input class="unseen" type="file" accept=${types} ?multiple=${multiple} @change=${change}
  /></label>`;
}

/** A table row that begins with a button, which shows what the row describes. The shown row is lit. */
export function choiceRow(
  label: string,
  rest: unknown[],
  { isShown, show, disabled }: { isShown: boolean; show: () => void; disabled: boolean },
): TemplateResult {
  const choice = html`<button
    type="button"
    class="choice"
    aria-pressed=${isShown}
    ?disabled=${disabled}
    @click=${show}
  >
    ${label}
  </button>`;
  return html`<tr class=${isShown ? "lit" : ""}>
    ${cells([choice, ...rest])}
  </tr>`;
}

export function table(label: string, head: unknown[], rows: TemplateResult[] | unknown[][]): TemplateResult {
  const line = (row: TemplateResult | unknown[]) =>
    Array.isArray(row)
      ? html`<tr>
          ${cells(row)}
        </tr>`
      : row;
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${label}>
    <table>
      <thead>
        <tr>
          ${head.map((cell) => (cell === "" ? html`<td></td>` : html`<th scope="col">${cell}</th>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(line)}
      </tbody>
    </table>
  </div>`;
}

export function cells([first, ...rest]: unknown[]): TemplateResult {
  return html`<th scope="row">${first}</th>
    ${rest.map((cell) => html`<td>${cell}</td>`)}`;
}

export function tableOf(label: string, { head, rows, note: text }: Table): TemplateResult {
  return html`${table(label, head, rows)}${note(text)}`;
}

/** Those of the sentences that apply, as a paragraph in small print. */
export function note(...sentences: (string | false | undefined)[]): TemplateResult | typeof nothing {
  const text = sentences.filter(Boolean).join(" ");
  return text ? html`<p class="note">${text}</p>` : nothing;
}

export function notice(
  text: string | false | undefined,
  tone: "" | "good" | "bad" = "",
): TemplateResult | typeof nothing {
  return text ? html`<p class="notice ${tone}">${text}</p>` : nothing;
}

/** A tick or a cross. */
export function sign(isGood: boolean, label: string): TemplateResult {
  return html`<span class=${isGood ? "passed" : "failed"} role="img" aria-label=${label}></span>`;
}

/** Text to copy. Where a sandbox refuses the clipboard, it is left selected, to be copied by hand. */
export function copyField(
  { say }: Words,
  label: string,
  text: string,
  isCopied: boolean,
  onCopied: () => void,
): TemplateResult {
  const copy = ({ currentTarget }: Event) => {
    (currentTarget as Element).parentElement!.querySelector("textarea")!.select();
    navigator.clipboard?.writeText(text).then(onCopied, () => {});
  };
  return html`<div class="copy">
    ${field(label, html`<textarea readonly rows="2" .value=${text}></textarea>`)}
    <button type="button" aria-disabled=${!text} @click=${text ? copy : nothing}>
      ${say(isCopied ? "share.copied" : "share.copy")}
    </button>
  </div>`;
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
          aria-invalid=${isWrong ?? nothing}
          .value=${live(value)}
          @input=${input}
          @keydown=${keyDown}
        />`,
  );
}
