// The fields that say which number or step a question asks for.
import { nothing } from "lit-html";
import type { NumberQuestion, StepQuestion } from "../common/assignment";
import { selectField } from "../../controls/controls";
import type { QuestionMenus } from "../../bindings";
import { numberBox } from "../common/pieces";
import type { Draft } from "./draft";

const MOST_STEPS = 1_000_000;
const MOST_COORDINATES = 12;

export function modelAndSteps(
  draft: Draft,
  question: NumberQuestion | StepQuestion,
  menus?: QuestionMenus,
): unknown {
  const { words } = draft.surface;
  const { say } = words;
  const models = menus?.models ?? [];
  const range = {
    least: 0,
    most: MOST_STEPS,
    isWhole: true,
    usual: question.type === "number" ? say("write.theEnd") : undefined,
  };
  return [
    models.length > 1 || question.model > 0
      ? selectField(say("panel.settings"), question.model, [...models.entries()], (model) =>
          draft.changeQuestion(question, { model }),
        )
      : nothing,
    numberBox(
      words,
      say(question.type === "number" ? "write.steps" : "write.stepsBefore"),
      question.steps,
      (steps) => draft.changeQuestion(question, { steps }),
      range,
    ),
  ];
}

export function numberFields(draft: Draft, question: NumberQuestion, menus?: QuestionMenus): unknown {
  const { words } = draft.surface;
  const { say } = words;
  const { weights = [], features = [], classes = [], firstPoint = [] } = menus ?? {};
  const change = (changes: Partial<NumberQuestion>) => draft.changeQuestion(question, changes);
  const kinds = (["weight", "loss", "output"] as const)
    .filter((kind) => kind !== "output" || features.length <= MOST_COORDINATES)
    .map((kind): [typeof kind, string] => [kind, say(`write.${kind}`)]);
  const ask = (asks: NumberQuestion["asks"]) =>
    change({ asks, index: 0, at: asks === "output" ? firstPoint : [] });
  const coordinate = (name: string, i: number) =>
    numberBox(words, name, question.at[i], (value) =>
      change({ at: features.map((_, j) => (j === i ? value! : (question.at[j] ?? 0))) }),
    );
  const choose = (label: string, options: [number, string][]) =>
    selectField(label, question.index, options, (index) => change({ index }));
  return [
    selectField(say("write.asks"), question.asks, kinds, ask),
    question.asks === "weight" ? choose(say("export.weight"), weights) : nothing,
    question.asks === "output"
      ? [
          features.map(coordinate),
          classes.length > 0 ? choose(say("table.class"), [...classes.entries()]) : nothing,
        ]
      : nothing,
    modelAndSteps(draft, question, menus),
    numberBox(words, say("write.decimals"), question.decimals, (decimals) => change({ decimals }), {
      least: 0,
      most: 9,
      isWhole: true,
    }),
  ];
}
