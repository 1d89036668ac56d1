// A lesson's blocks as HTML, with MathML formulas, live figures, predictions and challenges.
import type { Alternative, Experiment, Language } from "../bindings";
import { FIGURES, PRESET_FIGURES, controlsOf, expanded } from "./figures";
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
  const controls = controlsOf(name)?.join(" ");
  const staging = (controls ? ` controls="${controls}"` : "") + (name === "opening" ? " autoplay" : "");
  const attributes = ` id="figure-${name}" keep="figure-${name}"${staging}`;
  if (!(name in PRESET_FIGURES)) return element(experiment, attributes, still);
  const { panel, panels = [], hidden = [] } = experiment.view!;
  const preset = PRESET_FIGURES[name as keyof typeof PRESET_FIGURES];
  return `<neuron-lab${attributes} preset="${preset}" panel="${panel}" panels="${panels.join(" ")}" hide="${hidden.join(" ")}">${still}</neuron-lab>`;
}

/** The bold words that a caption begins with are a link to it. */
function linked(caption: string, anchor: string): string {
  return text.block(caption).replace(/^<p>(<strong>[^<]*\.<\/strong>)/, `<p><a href="here:${anchor}">$1</a>`);
}

function prose({ text: own, kind, name = "" }: Block & { is: "text" }, site: SiteStrings): string {
  if (kind === "table") return `<div class="table" id="${name}">${linked(own, name)}</div>`;
  if (kind === "payoff")
    return `<div class="payoff" role="status"><div hidden>${text.block(own)}</div></div>`;
  return kind
    ? `<div class="learnt"><p class="label">${site.learnt}</p>${text.block(own)}</div>`
    : text.block(own);
}

function figure(name: FigureName, caption: string, { language, stills }: Setting): string {
  const experiment = expanded(FIGURES[name], language);
  const hasTwoColumns = controlsOf(name)?.includes("plot") ?? true;
  return `<figure class="${hasTwoColumns ? "wide" : ""}">${widget(name, experiment, stills[name] ?? "")}${caption && `<figcaption>${linked(caption, `figure-${name}`)}</figcaption>`}</figure>`;
}

function prediction({ text: asked, options, right, explanation }: ChoiceQuestion, site: SiteStrings): string {
  const option = (own: Alternative) =>
    `<li><button type="button" aria-pressed="false"${own.id === right ? " data-correct" : ""}>${text.inline(own.text)}</button></li>`;
  return `<div class="predict" data-right="${site.right}" data-wrong="${site.wrong}"><p class="label">${site.predict}</p>${text.block(asked)}<ul>${options.map(option).join("")}</ul><div aria-live="polite"><div class="answer" hidden>${text.block(explanation)}</div></div></div>`;
}

/** On paper, the answer waits at the end of the lesson. */
function solution({ options, right, explanation }: ChoiceQuestion, site: SiteStrings): string {
  const answer = text.block(`**${options[Number(right)]!.text}.** ${explanation}`);
  return `<div class="solution"><p class="label">${site.solution}</p>${answer}</div>`;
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
        return prose(block, setting.site);
      case "figure":
        return figure(block.name, block.caption, setting);
      case "prediction":
        return prediction(block.question, setting.site);
      case "challenge":
        return challenge(block.question, block.figure, setting.site);
      case "sheet":
        return `<section class="sheet">${htmlOf(block.blocks, setting)}</section>`;
      case "desk":
        return `<neuron-lab-desk id="desk"></neuron-lab-desk>`;
    }
  };
  const solutions = blocks.map((block) =>
    block.is === "prediction" ? solution(block.question, setting.site) : "",
  );
  return blocks.map(one).join("\n") + solutions.join("");
}
