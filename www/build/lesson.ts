// A lesson's Markdown as a list of blocks, from which both its page and its assignment are made.
import type { Words } from "../i18n/words";
import challenges from "../lessons/challenges.json" with { type: "json" };
import { FIGURES } from "./figures";
import type { ChoiceQuestion, Condition, GoalQuestion } from "../homework/common/assignment";
import type { Facts } from "./facts";

export type SiteStrings = typeof import("../lessons/en/site.json");
export type FigureName = keyof typeof FIGURES;

export type Block =
  | { is: "text"; text: string; kind?: string; name?: string }
  | { is: "figure"; name: FigureName; caption: string }
  | { is: "prediction"; question: ChoiceQuestion }
  | { is: "challenge"; question: GoalQuestion; figure: FigureName }
  | { is: "sheet"; blocks: Block[] }
  | { is: "desk" };

/** A block lies between two lines with equally many colons. */
const FENCED = /^(:{3,}) (\w+)(?: (\w+))?\n(.*?)^\1$/gms;
const OPTION = /^- \[([ x])\] (.*)\n/gm;

export function known<Table extends object>(table: Table, name: string): keyof Table {
  if (!Object.hasOwn(table, name)) throw new Error(`There is no figure, challenge or hint "${name}"`);
  return name as keyof Table;
}

function prediction(source: string): Block {
  const options = [...source.matchAll(OPTION)];
  const last = options.at(-1)!;
  const question: ChoiceQuestion = {
    id: "prediction",
    type: "choice",
    text: source.slice(0, options[0]!.index).trim(),
    options: options.map(([, , text], index) => ({ id: String(index), text: text! })),
    right: String(options.findIndex(([, mark]) => mark === "x")),
    explanation: source.slice(last.index + last[0].length).trim(),
    points: 1,
  };
  return { is: "prediction", question };
}

function challenge(name: string, text: string, site: SiteStrings): Block {
  const { figure, conditions } = challenges[known(challenges, name)];
  const withHints = conditions.map(
    (condition) => ({ ...condition, hint: site[known(site, condition.hint)] }) as Condition,
  );
  return {
    is: "challenge",
    figure: known(FIGURES, figure),
    question: { id: name, type: "goal", text, conditions: withHints, points: 1 },
  };
}

function parse(source: string, site: SiteStrings): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  for (const match of source.matchAll(FENCED)) {
    const [whole, , kind, name = "", inside = ""] = match;
    blocks.push({ is: "text", text: source.slice(done, match.index).trim() });
    done = match.index + whole.length;
    if (kind === "figure") blocks.push({ is: kind, name: known(FIGURES, name), caption: inside.trim() });
    else if (kind === "predict") blocks.push(prediction(inside));
    else if (kind === "challenge") blocks.push(challenge(name, inside.trim(), site));
    else if (kind === "sheet") blocks.push({ is: kind, blocks: parse(inside, site) });
    else if (["learnt", "payoff", "table"].includes(kind!))
      blocks.push({ is: "text", text: inside.trim(), kind, name });
    else if (kind === "desk") blocks.push({ is: kind });
    else throw new Error(`There is no block "${kind}"`);
  }
  blocks.push({ is: "text", text: source.slice(done).trim() });
  return blocks.filter((block) => block.is !== "text" || block.text !== "");
}

export function blocksOf(source: string, words: Words, site: SiteStrings, facts: Facts): Block[] {
  const inTex = (number: string) => number.replace(",", "{,}").replace("−", "-");
  const withFormulas = source.replace(/\$\$.*?\$\$|\$.*?\$/g, (formula) => facts.fill(formula, words, inTex));
  return parse(facts.fill(withFormulas, words), site);
}
