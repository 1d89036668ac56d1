// The form for one question.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { ChoiceQuestion, Condition, GoalQuestion, Question } from "../../questions/question";
import { newId } from "../../saved/database";
import { actionSelect, button, selectField } from "../../views/controls";
import { type Assignment, numberOf } from "../assignment";
import { GOAL_MENU, type MenuCheck, conditionText, fitsTask, isOnMenu } from "../goals";
import { numberBox, prose, typing } from "../pieces";
import type { Draft } from "./draft";
import { modelAndSteps, numberFields } from "./number-fields";
import { problemWith } from "./problems";
import { rules } from "../rules";

export const TYPES: Question["type"][] = ["number", "step", "goal", "choice", "text", "read"];
const MOST_OPTIONS = 8;

/** It is about the same figure as the question before it. */
export function newQuestion(type: Question["type"], { figures, questions }: Assignment): Question {
  const figure = questions.at(-1)?.figure ?? (figures.length > 0 ? 0 : undefined);
  const common = { id: newId(), text: "", figure, points: type === "read" ? 0 : 1 };
  const model = figures[figure ?? -1]?.view?.model ?? 0;
  switch (type) {
    case "number":
      return { ...common, type, model, steps: 1, asks: "weight", index: 1, at: [], decimals: 2 };
    case "step":
      return { ...common, type, model, steps: 0 };
    case "goal":
      return {
        ...common,
        type,
        conditions: [
          { check: "keepsPoints" },
          fitsTask("allRight", figures[figure ?? -1])
            ? { check: "allRight" }
            : { check: "lossBelow", value: GOAL_MENU.lossBelow },
        ],
      };
    case "choice":
      return { ...common, type, options: ["", ""], right: 0, explanation: "" };
    default:
      return { ...common, type };
  }
}

function conditions(draft: Draft, question: GoalQuestion): TemplateResult {
  const { words } = draft.surface;
  const { say } = words;
  const set = (own: Condition[]) => draft.changeQuestion(question, { conditions: own });
  const row = (condition: Condition, index: number) => {
    // A lesson's hint names its own number, and would be untrue of another.
    const setValue = (value?: number) =>
      set(question.conditions.with(index, { check: condition.check, value }));
    return html`<li class="row">
      <span>${conditionText(words, condition) ?? say("write.lessonsOwn", { hint: condition.hint })}</span>
      ${condition.value !== undefined && isOnMenu(condition.check) ? numberBox(words, say("write.value"), condition.value, setValue, { least: 0 }) : nothing}
      ${button(say("write.removeCondition", { number: index + 1 }), () => set(question.conditions.toSpliced(index, 1)), { icon: "remove" })}
    </li>`;
  };
  const menu = (Object.keys(GOAL_MENU) as MenuCheck[])
    .filter((check) => fitsTask(check, draft.assignment.figures[question.figure ?? -1]))
    .map((check): [MenuCheck, string] => [check, conditionText(words, { check, value: GOAL_MENU[check] })!]);
  const add = (check: MenuCheck) => set([...question.conditions, { check, value: GOAL_MENU[check] }]);
  return html`<p class="note">${say("write.aboutGoal")}</p>
    <ul class="rows">
      ${question.conditions.map(row)}
    </ul>
    ${actionSelect(say("write.addCondition"), menu, add)}`;
}

function optionRows(draft: Draft, question: ChoiceQuestion): TemplateResult {
  const { say } = draft.surface.words;
  const { options: all, right } = question;
  const change = (changes: Partial<ChoiceQuestion>) => draft.changeQuestion(question, changes);
  const row = (option: string, index: number) => {
    const number = index + 1;
    const remove = () => change({ options: all.toSpliced(index, 1), right: right - Number(right > index) });
    return html`<li class="row">
      ${typing(say("write.option", { number }), option, (text) => change({ options: all.with(index, text) }))}
      <label class="check">
        <input
          type="radio"
          name=${question.id}
          aria-label=${`${say("write.option", { number })}: ${say("status.right")}`}
          .checked=${live(index === right)}
          @change=${() => change({ right: index })}
        />${say("status.right")}
      </label>
      ${button(say("write.removeOption", { number }), remove, { icon: "remove", disabled: all.length <= 2 || index === right })}
    </li>`;
  };
  return html`<ul class="rows">
      ${all.map(row)}
    </ul>
    <div class="row">
      ${button(say("write.addOption"), () => change({ options: [...all, ""] }), { disabled: all.length >= MOST_OPTIONS })}
    </div>
    ${typing(say("write.explanation"), question.explanation, (explanation) => change({ explanation }))}`;
}

/** What pupils will be asked and what is right, or what stands in the way. */
function outcome(draft: Draft, question: Question): unknown {
  const { surface, examiner, assignment } = draft;
  const { say } = surface.words;
  const wording = { ...question, text: Boolean(question.text.trim()), explanation: "" };
  const input = [JSON.stringify(wording), assignment.figures[question.figure ?? -1], assignment.ownNumbers];
  const { result, problem } = surface.await(`outcome ${question.id}`, input, async () => {
    const found = await problemWith(draft, question);
    if (found) return html`<p class="notice">${found}</p>`;
    if (question.type === "step")
      return html`<p class="note">${(await examiner.taskFor(question, "")).sentence}</p>`;
    if (question.type !== "number") return nothing;
    const { sentence, givens } = await examiner.taskFor(question, "");
    const answer = assignment.ownNumbers
      ? say("write.answerVaries")
      : say("write.answer", { value: await examiner.expected(question) });
    return html`<p class="note">
      ${sentence} <strong>${answer}</strong> ${givens ? nothing : say("write.readOff")}
    </p>`;
  });
  return html`<div class="outcome">${problem ? html`<p class="notice bad">${problem}</p>` : result}</div>`;
}

export function questionEditor(draft: Draft, question: Question, index: number): TemplateResult {
  const { words } = draft.surface;
  const { say } = words;
  const { figures, questions } = draft.assignment;
  const number = numberOf(draft.assignment, question);
  const change = (changes: Partial<Question>) => draft.changeQuestion(question, changes);
  const choices: [number | undefined, string][] = [
    [undefined, say("share.noPanel")],
    ...figures.map((_, own): [number, string] => [own, say("write.figureNumber", { number: own + 1 })]),
  ];
  const name = number > 0 ? `${number}. ${say(`type.${question.type}`)}` : say("type.read");
  return html`<section class="card stack" role="group" aria-label=${name} data-question=${question.id}>
    <div class="row quiet">
      <h3>${name}</h3>
      <div class="row end">
        ${button(say("write.up"), () => draft.moveQuestion(index, index - 1), { icon: "up", disabled: index === 0 })}
        ${button(say("write.down"), () => draft.moveQuestion(index, index + 1), { icon: "down", disabled: index === questions.length - 1 })}
        ${button(say("write.removeQuestion"), () => draft.removeQuestion(index), { icon: "remove" })}
      </div>
    </div>
    ${typing(say("write.text"), question.text, (text) => change({ text }), { rows: question.type === "read" ? 5 : 2, most: rules().assignmentLimits().letters })}
    ${question.text.includes("$") ? prose(question.text) : nothing}
    <div class="fields">
      ${selectField(say("write.figure"), question.figure, choices, (figure) => change({ figure }))}
      ${question.type === "number" ? numberFields(draft, question) : question.type === "step" ? modelAndSteps(draft, question) : nothing}
      ${number > 0 ? numberBox(words, say("write.points"), question.points, (points) => change({ points }), { least: 0, most: rules().assignmentLimits().points }) : nothing}
    </div>
    ${question.type === "goal" ? conditions(draft, question) : question.type === "choice" ? optionRows(draft, question) : nothing}
    ${outcome(draft, question)}
  </section>`;
}
