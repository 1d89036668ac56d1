// What a link or a file tells whoever gets it, said before it goes out.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data } from "../bindings";
import { type Core, toJson } from "../engine/core";
import type { Words } from "../i18n/words";

interface Teller {
  words: Words;
  rules: Core;
}

/** `lead` says what carries them. Points without named columns tell nothing about anyone. */
export function carriedColumns(
  { words, rules }: Teller,
  { names, image }: Data,
  lead: string,
): TemplateResult | typeof nothing {
  if (!names?.features && !names?.target) return nothing;
  return html`<div class="contents note">
    <p>${lead}</p>
    <ul>
      ${rules.carriedColumns(words, toJson(names), image !== undefined).map((text) => html`<li>${text}</li>`)}
    </ul>
  </div>`;
}

/** For a way out that carries all of `data`. */
export function contents(teller: Teller, data: Data): TemplateResult | typeof nothing {
  const { points = [], test = [] } = data;
  const key = test.length > 0 ? "contents.withTest" : "contents.rows";
  return carriedColumns(teller, data, teller.words.say(key, { count: points.length, test: test.length }));
}
