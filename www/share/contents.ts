// What a link or a file tells whoever gets it, said before it goes out.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Data, Names } from "../bindings";
import type { Words } from "../i18n/words";
import { ONE_HOT } from "../views/names";

/** Each column with its labels, as in "Sex (boy, girl)". A picture's pixels count as one. */
export function columnTexts({ say }: Words, names: Names, isPicture: boolean): string[] {
  const columns = new Map<string, string[]>();
  const add = (name: string, labels: (string | undefined)[]) =>
    columns.set(name, [...(columns.get(name) ?? []), ...labels.filter((label) => label !== undefined)]);
  for (const feature of isPicture ? [say("contents.pixels")] : (names.features ?? [])) {
    const [name = "", ...label] = feature.split(ONE_HOT);
    add(name, label.length > 0 ? [label.join(ONE_HOT)] : []);
  }
  if (names.target) add(names.target, [names.positive, names.negative, ...(names.classes ?? [])]);
  for (const { column, name = column, order = [], missing = [], blank } of names.columns ?? [])
    if (columns.has(name))
      add(name, [
        ...order,
        blank,
        missing.length > 0 ? say("contents.missing", { codes: missing }) : undefined,
        name === column ? undefined : say("contents.inFile", { column }),
      ]);
  return Array.from(columns, ([name, labels]) =>
    labels.length > 0 ? `${name} (${[...new Set(labels)].join(", ")})` : name,
  );
}

/** `lead` says what carries them. Points without named columns tell nothing about anyone. */
export function carriedColumns(
  words: Words,
  { names, image }: Data,
  lead: string,
): TemplateResult | typeof nothing {
  if (!names?.features && !names?.target) return nothing;
  return html`<div class="contents note">
    <p>${lead}</p>
    <ul>
      ${columnTexts(words, names, image !== undefined).map((text) => html`<li>${text}</li>`)}
    </ul>
  </div>`;
}

/** For a way out that carries all of `data`. */
export function contents(words: Words, data: Data): TemplateResult | typeof nothing {
  const { points = [], test = [] } = data;
  const key = test.length > 0 ? "contents.withTest" : "contents.rows";
  return carriedColumns(words, data, words.say(key, { count: points.length, test: test.length }));
}
