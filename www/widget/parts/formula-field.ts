// A field for typed mathematics. The core reads it, and says how it is set and what is wrong with it.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import type { FormulaField, Math as Term } from "../../bindings";
import { button, field } from "../../controls/controls";
import type { Widget } from "../state/widget";

const TAGS: Record<Term["is"], string> = {
  number: "mn",
  name: "mi",
  sign: "mo",
  text: "mtext",
  row: "mrow",
  fraction: "mfrac",
  power: "msup",
  root: "msqrt",
  table: "mtable",
  line: "mtr",
  cell: "mtd",
};

function inMathML({ is, of }: Term): Element {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", TAGS[is]);
  element.append(...(typeof of === "string" ? [of] : of.map(inMathML)));
  return element;
}

/** The text as it was typed, which stands until the formula is changed in another way. */
class Draft {
  typed = "";
  over = "";
}

const stateOf = ({ outline }: Widget, { key, text }: FormulaField): string =>
  `${outline.picked} ${key} ${text}`;

function formulaField(widget: Widget, own: FormulaField): TemplateResult {
  const { key, label, letters, examples, lines } = own;
  const [draft, keep] = widget.kept(Draft);
  const text = draft.over === stateOf(widget, own) ? draft.typed : own.text;
  const reading = widget.ask.readFormula(text, letters);
  const mistake = "message" in reading ? reading : undefined;
  const store = (value: string, gesture: string) =>
    widget.edit(key === "function" ? { function: value } : { set: { key, value } }, { gesture });
  const type = ({ target }: Event) => {
    const typed = (target as HTMLInputElement).value;
    const read = widget.ask.readFormula(typed, letters);
    if ("stored" in read) store(read.stored, `${key} ${widget.outline.picked}`);
    const now = widget.ask.formulaFields().find((other) => other.key === key);
    keep({ typed, over: stateOf(widget, now ?? own) });
  };
  const input = html`<input
    type="text"
    autocomplete="off"
    autocapitalize="off"
    autocorrect="off"
    spellcheck="false"
    aria-invalid=${Boolean(mistake)}
    .value=${live(text)}
    @input=${type}
  />`;
  const example = ([stored, name]: [string, string]) => {
    const take = () => {
      keep(new Draft());
      widget.edit({ exampleLoss: stored });
    };
    return button(name, take, { pressed: "stored" in reading && reading.stored === stored });
  };
  const pointed = ([before, wrong, after]: string[]) =>
    html`<code>${before}<mark>${wrong}</mark>${after}</code>`;
  const typeset = () => lines.map((line) => html`<math displaystyle="true">${inMathML(line)}</math>`);
  return html`<div class="typed">
    <fieldset ?disabled=${!widget.allows(key === "function" ? "points" : "settings")}>
      ${examples.length > 0 ? html`<div class="row pills">${examples.map(example)}</div>` : nothing}
      ${field(label, input)}
    </fieldset>
    <div role="status">
      ${mistake ? html`<p class="notice bad">${pointed(mistake.parts)} ${mistake.message}</p>` : nothing}
    </div>
    <div class="scroll typeset" role="group" tabindex="0" aria-label=${label} ?hidden=${lines.length === 0}>
      ${guard([JSON.stringify(lines)], typeset)}
    </div>
  </div>`;
}

/** The function, or else the picked neuron's loss and activation. */
export function formulaFields(widget: Widget, ...keys: string[]): TemplateResult[] {
  const wanted = widget.ask.formulaFields().filter(({ key }) => keys.includes(key));
  return wanted.map((own) => formulaField(widget, own));
}
