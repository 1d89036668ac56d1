// The pieces that the pupil's, the writer's and the marker's pages are all built from.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Experiment, Language } from "../../bindings";
import type { NeuronLab } from "../../widget/element";
import { textRenderer } from "./text";
import { field } from "../../controls/controls";
import type { Sentences } from "../i18n";
import type { Question, Value } from "./assignment";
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

/** For a spreadsheet or a platform's report, which set no formulas. */
export function plainText(text: string): string {
  const SIGNS: Record<string, string> = { mfrac: "/", msup: "^", msub: "_" };
  const spelt = (node: Node): string => {
    const parts = [...node.childNodes].map(spelt);
    const enclosed = (part: string) => (/^[\p{L}\d.,]+$/u.test(part) ? part : `(${part})`);
    if (node.nodeName in SIGNS) return parts.map(enclosed).join(SIGNS[node.nodeName]);
    return node.nodeValue ?? (node.nodeName === "msqrt" ? `√${enclosed(parts.join(""))}` : parts.join(""));
  };
  return spelt(new DOMParser().parseFromString(renderer.inline(text), "text/html").body);
}

export function valueText({ say }: Sentences, question: Question, value: Value | undefined): string {
  if (question.type !== "choice" || !value) return [value ?? []].flat().join("; ");
  return plainText(question.options.find(({ id }) => id === value)?.text ?? say("mark.removedOption"));
}

export function whenReady<Result>(
  words: Sentences,
  { result, problem }: Pending<Result>,
  show: (result: Result) => unknown,
): unknown {
  if (problem) return html`<p class="notice bad" role="alert">${problem}</p>`;
  return result === undefined ? html`<p class="note">${words.say("loading")}</p>` : show(result);
}

export interface Range {
  /** 0 where there is a `most`. */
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
  const { most: high = 1e12, least: low = range.most === undefined ? -1e12 : 0, isWhole, usual } = range;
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
