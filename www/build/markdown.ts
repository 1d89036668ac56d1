// A lesson's blocks as HTML, with MathML formulas, live figures, predictions and challenges.
import type { Alternative, Experiment, Language } from "../bindings";
import { FIGURES, PRESET_FIGURES, expanded, isInStory } from "./figures";
import type { ChoiceQuestion, GoalQuestion } from "../homework/common/assignment";
import { textRenderer } from "../homework/common/text";
import { element, escapeHtml } from "../share/snippets";
import type { Block, FigureName, SiteStrings } from "./lesson";

/** What the blocks of one language need beside themselves. */
export interface Setting {
  language: Language;
  site: SiteStrings;
  stills: Record<string, string>;
}

const text = textRenderer(true);

function data(name: string, value: unknown): string {
  return `data-${name}="${escapeHtml(JSON.stringify(value))}"`;
}

function widget(name: FigureName, experiment: Experiment, still: string): string {
  const staging = (isInStory(name) ? " compact" : "") + (name === "opening" ? " autoplay" : "");
  const attributes = ` id="figure-${name}" keep="figure-${name}"${staging}`;
  if (!(name in PRESET_FIGURES)) return element(experiment, attributes, still);
  const { panel, panels = [], hidden = [] } = experiment.view!;
  const preset = PRESET_FIGURES[name as keyof typeof PRESET_FIGURES];
  return `<neuron-lab${attributes} preset="${preset}" panel="${panel}" panels="${panels.join(" ")}" hide="${hidden.join(" ")}">${still}</neuron-lab>`;
}

function figure(name: FigureName, caption: string, { language, stills }: Setting): string {
  const experiment = expanded(FIGURES[name], language);
  const hasTwoColumns = experiment.view?.panel || (experiment.data.points?.[0]?.length ?? 0) > 3;
  const linked = text
    .block(caption)
    .replace(/^<p>(<strong>.*?<\/strong>)/, `<p><a href="here:figure-${name}">$1</a>`);
  return `<figure class="${hasTwoColumns && !isInStory(name) ? "wide" : ""}">${widget(name, experiment, stills[name] ?? "")}${caption && `<figcaption>${linked}</figcaption>`}</figure>`;
}

function prediction({ text: asked, options, right, explanation }: ChoiceQuestion, site: SiteStrings): string {
  const option = (own: Alternative) =>
    `<li><button type="button" aria-pressed="false">${text.inline(own.text)}</button></li>`;
  return `<div class="predict" ${data("question", { right: Number(right) })} data-right="${site.right}" data-wrong="${site.wrong}"><p class="label">${site.predict}</p>${text.block(asked)}<ul>${options.map(option).join("")}</ul><div aria-live="polite"><div class="answer" hidden>${text.block(explanation)}</div></div></div>`;
}

function challenge(
  { id, text: asked, conditions }: GoalQuestion,
  about: FigureName,
  site: SiteStrings,
): string {
  return `<div class="challenge" data-challenge="${id}" data-figure="${about}" ${data("question", { conditions })} data-not-yet="${site.notYet}"><p class="label">${site.challenge}<span role="status" data-solved="${site.solved}"></span></p>${text.block(asked)}<p class="hint" aria-live="polite"></p></div>`;
}

export function htmlOf(blocks: Block[], setting: Setting): string {
  const one = (block: Block): string => {
    switch (block.is) {
      case "text":
        return text.block(block.text);
      case "figure":
        return figure(block.name, block.caption, setting);
      case "prediction":
        return prediction(block.question, setting.site);
      case "challenge":
        return challenge(block.question, block.figure, setting.site);
      case "story":
        // Only a browser that runs no scripts finds an element in <noscript>. It gets the figures one after another.
        return `<div class="story"><noscript><i></i></noscript>${htmlOf(block.blocks, setting)}</div>`;
      case "sheet":
        return `<section class="sheet">${htmlOf(block.blocks, setting)}</section>`;
      case "desk":
        return `<neuron-lab-desk id="desk"></neuron-lab-desk>`;
    }
  };
  return blocks.map(one).join("\n");
}
