// The controls that every view is built from, so that they look and behave alike.
import { type SVGTemplateResult, type TemplateResult, html, nothing, svg } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Table } from "../bindings";
import type { Words } from "../i18n/words";

const ICONS = {
  play: svg`<path class="solid" d="M7 4.5v11l9-5.5z"/>`,
  pause: svg`<path stroke-width="3" d="M7 5v10M13 5v10"/>`,
  back: svg`<path d="m12 5-5 5 5 5"/>`,
  forward: svg`<path d="m8 5 5 5-5 5"/>`,
  undo: svg`<path d="M7 4 3.5 7.5 7 11M4 7.5h8a4 4 0 0 1 0 8H9"/>`,
  redo: svg`<path d="m13 4 3.5 3.5L13 11m3-3.5H8a4 4 0 0 0 0 8h3"/>`,
  reset: svg`<path d="M4 10a6 6 0 1 0 2-4.5L4 7.5M4 3.5v4h4"/>`,
  move: svg`<path d="m5 3 10 7-4.5 1L8 15.5z"/>`,
  recolour: svg`<circle class="solid positive" cx="6" cy="6" r="3"/><path class="solid negative" d="M11 11h6v6h-6z"/><path d="M12 5h3v3M8 15H5v-3"/>`,
  remove: svg`<path d="M4 6h12M8 3.5h4M6 6l.7 10h6.6L14 6"/>`,
  close: svg`<path d="m5 5 10 10M15 5 5 15"/>`,
  plus: svg`<path d="M10 5v10M5 10h10"/>`,
  minus: svg`<path d="M5 10h10"/>`,
  up: svg`<path d="m5 12 5-5 5 5"/>`,
  down: svg`<path d="m5 8 5 5 5-5"/>`,
  zoomIn: svg`<circle cx="9" cy="9" r="5.5"/><path d="m13 13 4 4M6.8 9h4.4M9 6.8v4.4"/>`,
  zoomOut: svg`<circle cx="9" cy="9" r="5.5"/><path d="m13 13 4 4M6.8 9h4.4"/>`,
  expand: svg`<path d="M4 8V4h4m4 0h4v4m0 4v4h-4m-4 0H4v-4"/>`,
  shrink: svg`<path d="M8 4v4H4m8-4v4h4m-4 8v-4h4m-8 4v-4H4"/>`,
  more: svg`<path stroke-width="2.6" d="M4.5 10h0M10 10h0M15.5 10h0"/>`,
};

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
    ${icon ? html`<svg viewBox="0 0 20 20" aria-hidden="true">${typeof icon === "string" ? ICONS[icon] : icon}</svg>` : label}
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

export function filePicker(label: string, types: string, take: (file: File) => unknown): TemplateResult {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  };
  return html`<label class="picker"
    >${label}<input class="unseen" type="file" accept=${types} @change=${change}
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
