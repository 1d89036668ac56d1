// A lesson's Markdown as HTML, with MathML formulas, live figures, predictions and challenges.
import { container } from "@mdit/plugin-container";
import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";
import type { Experiment } from "../bindings";
import type { Words } from "../i18n/words";
import { challenges } from "../lessons/challenges";
import { PRESET_FIGURES, figures, storyFigures } from "../lessons/figures";
import { inLanguage } from "../presets";
import { element, escapeHtml } from "../share/snippets";
import type { Facts } from "./facts";

export type SiteStrings = typeof import("../lessons/en/site.json");

function known<Table extends object>(table: Table, name: string): Table[keyof Table] {
  if (!Object.hasOwn(table, name)) throw new Error(`There is no figure or challenge "${name}"`);
  return table[name as keyof Table];
}

function figureElement(name: string, experiment: Experiment): string {
  const attributes = ` id="figure-${name}" keep="figure-${name}"${name in storyFigures ? " compact" : ""}${name === "opening" ? " autoplay" : ""}`;
  const still = `<!--still ${name}-->`;
  if (!(name in PRESET_FIGURES)) return element(experiment, attributes, still);
  const { panel, panels = [], hidden = [] } = experiment.view!;
  const source = `preset="${known(PRESET_FIGURES, name)}" panel="${panel}" panels="${panels.join(" ")}" hide="${hidden.join(" ")}"`;
  return `<neuron-lab${attributes} ${source}>${still}</neuron-lab>`;
}

export function lessonRenderer(
  words: Words,
  site: SiteStrings,
  facts: Facts,
  stills: Record<string, string>,
): (markdown: string) => string {
  const markdown = new MarkdownIt({ typographer: true }).disable("replacements");
  markdown.use(tex, {
    render: (formula: string, displayMode: boolean) => {
      const filled = facts.fill(formula, words, (number) => number.replace(",", "{,}").replace("−", "-"));
      const mathml = temml.renderToString(filled, { displayMode, throwOnError: true, wrap: "none" });
      return displayMode ? `<div class="display">${mathml}</div>` : mathml;
    },
  });
  const block = (name: string, open: (argument: string) => string, close: string) =>
    markdown.use(container, {
      name,
      openRender: (tokens, index) => open(tokens[index]!.info.trim().split(/\s+/)[1] ?? ""),
      closeRender: () => close,
    });
  block(
    "figure",
    (name) => {
      const experiment = inLanguage(known(figures, name), words.language);
      const hasTwoColumns = experiment.view?.panel || (experiment.data.points?.[0]?.length ?? 0) > 3;
      return `<figure class="${hasTwoColumns && !(name in storyFigures) ? "wide" : ""}">${figureElement(name, experiment)}<figcaption>`;
    },
    "</figcaption></figure>",
  );
  block(
    "challenge",
    (name) => {
      const hints = known(challenges, name).conditions.map(([, hint]) => [
        hint,
        `${site.notYet} ${site[hint]}`,
      ]);
      const attributes = `data-challenge="${name}" data-hints="${escapeHtml(JSON.stringify(Object.fromEntries(hints)))}"`;
      return `<div class="challenge" ${attributes}><p class="label">${site.challenge}<span role="status" data-solved="${site.solved}"></span></p>`;
    },
    `<p class="hint" aria-live="polite"></p></div>`,
  );
  block(
    "predict",
    () =>
      `<div class="predict" data-right="${site.right}" data-wrong="${site.wrong}"><p class="label">${site.predict}</p>`,
    "</div><!--predict-->",
  );
  // Only a browser that runs no scripts finds an element in <noscript>. It gets the figures one after another.
  block("story", () => `<div class="story"><noscript><i></i></noscript>`, "</div>");
  block("sheet", () => `<section class="sheet">`, "</section>");

  return (source) =>
    facts
      .fill(markdown.render(source), words)
      .replace(
        /<li>\[([ x])\] (.*?)<\/li>/gs,
        (_, mark, text) =>
          `<li><button type="button" aria-pressed="false"${mark === "x" ? " data-correct" : ""}>${text}</button></li>`,
      )
      .replace(
        /(<\/button><\/li>\s*<\/ul>)(.*?)<\/div><!--predict-->/gs,
        `$1<div aria-live="polite"><div class="answer" hidden>$2</div></div></div>`,
      )
      .replace(
        /(<!--still (\w+)--><\/neuron-lab><figcaption>\s*<p>)(<strong>.*?<\/strong>)/g,
        `$1<a href="here:figure-$2">$3</a>`,
      )
      .replace(/<math(?:(?!<math).)*?<\/math>[.,;:?]/g, `<span class="unbroken">$&</span>`)
      .replaceAll("<figcaption></figcaption>", "")
      .replaceAll("<table>", `<div class="scroll" tabindex="0"><table>`)
      .replaceAll("</table>", "</table></div>")
      .replace(/<!--still (\w+)-->/g, (_, name: string) => stills[name]!);
}
