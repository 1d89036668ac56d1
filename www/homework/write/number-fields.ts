// The fields that say which number or step a question asks for.
import { nothing } from "lit-html";
import type { NumberQuestion, StepQuestion } from "../../questions/question";
import { selectField } from "../../views/controls";
import { classNames, featureNames, modelName } from "../../views/names";
import { weightName } from "../../views/notation";
import { numberBox } from "../pieces";
import type { Draft } from "./draft";

const MOST_STEPS = 1_000_000;
const MOST_COORDINATES = 12;
const MOST_LISTED = 200;

/** What the question's figure calls its models, weights, features and classes. */
function namesIn(draft: Draft, question: NumberQuestion | StepQuestion) {
  const figure = draft.assignment.figures[question.figure ?? -1];
  const model = figure?.models[question.model] ? question.model : 0;
  return draft.surface.await(`names ${question.id}`, [figure, model], () =>
    draft.examiner.look({ ...question, model }, "", 0, (store) => ({
      models: store.doc.models.map((_, index) => modelName(store, index)),
      weights: store.core.lab
        .weights(model)!
        .slice(0, MOST_LISTED)
        .map((weight): [number, string] => [weight.position, weightName(store, weight)]),
      features: featureNames(store),
      firstPoint: store.points[0]?.slice(0, -1),
      classes: store.task === "classes" ? classNames(store) : [],
    })),
  ).result;
}

export function modelAndSteps(draft: Draft, question: NumberQuestion | StepQuestion): unknown {
  const { words } = draft.surface;
  const { say } = words;
  const models = namesIn(draft, question)?.models ?? [];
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

export function numberFields(draft: Draft, question: NumberQuestion): unknown {
  const { words } = draft.surface;
  const { say } = words;
  const { weights = [], features = [], classes = [], firstPoint } = namesIn(draft, question) ?? {};
  const change = (changes: Partial<NumberQuestion>) => draft.changeQuestion(question, changes);
  const kinds = (["weight", "loss", "output"] as const)
    .filter((kind) => kind !== "output" || features.length <= MOST_COORDINATES)
    .map((kind): [typeof kind, string] => [kind, say(`write.${kind}`)]);
  const ask = (asks: NumberQuestion["asks"]) =>
    change({ asks, index: 0, at: asks === "output" ? (firstPoint ?? features.map(() => 0)) : [] });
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
    modelAndSteps(draft, question),
    numberBox(words, say("write.decimals"), question.decimals, (decimals) => change({ decimals }), {
      least: 0,
      most: 9,
      isWhole: true,
    }),
  ];
}
