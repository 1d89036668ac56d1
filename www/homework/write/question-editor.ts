// The form for one question.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { ChoiceQuestion, Condition, GoalQuestion, Question } from "../common/assignment";
import { newId } from "../../saved/database";
import {
  actionSelect,
  button,
  checkbox,
  notice,
  optionsOf,
  selectField,
  typing,
} from "../../controls/controls";
import { numberOf } from "../common/assignment";
import type { Alternative, Experiment, QuestionField, QuestionPreview } from "../../bindings";
import { toJson } from "../../engine/core";
import type { Pending } from "../common/surface";
import { numberBox, prose } from "../common/pieces";
import type { Draft } from "./draft";
import { rules } from "../common/rules";

export const TYPES: Question["type"][] = ["number", "step", "goal", "choice", "text", "read"];
const MOST_OPTIONS = 8;

function withoutPoints(figure?: Experiment): string {
  return toJson({ data: { task: figure?.data.task }, view: figure?.view });
}

function conditions(draft: Draft, question: GoalQuestion): TemplateResult {
  const { words } = draft.surface;
  const { say } = words;
  const set = (own: Condition[]) => draft.changeQuestion(question, { conditions: own });
  const row = (condition: Condition, index: number) => {
    // A lesson's hint names its own number, and would be untrue of another.
    const setValue = (value?: number) =>
      set(question.conditions.with(index, { check: condition.check, value }));
    const text = rules().conditionText(words, condition);
    return html`<li class="row">
      <span>${text ?? say("write.lessonsOwn", { hint: condition.hint })}</span>
      ${condition.value !== undefined && text ? numberBox(words, say("write.value"), condition.value, setValue, { least: 0 }) : nothing}
      ${button(say("write.removeCondition", { number: index + 1 }), () => set(question.conditions.toSpliced(index, 1)), { icon: "remove" })}
    </li>`;
  };
  const offered = rules().goalMenu(withoutPoints(draft.assignment.figures[question.figure ?? -1]));
  const menu = optionsOf(offered, (condition) => rules().conditionText(words, condition)!);
  const add = (condition: Condition) => set([...question.conditions, condition]);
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
  const row = ({ id, text: option }: Alternative, index: number) => {
    const number = index + 1;
    const remove = () => change({ options: all.toSpliced(index, 1) });
    return html`<li class="row">
      ${typing(say("write.option", { number }), option, (text) => change({ options: all.with(index, { id, text }) }))}
      <label class="check">
        <input
          type="radio"
          name=${question.id}
          aria-label=${`${say("write.option", { number })}: ${say("status.right")}`}
          .checked=${live(id === right)}
          @change=${() => change({ right: id })}
        />${say("status.right")}
      </label>
      ${button(say("write.removeOption", { number }), remove, { icon: "remove", disabled: all.length <= 2 || id === right })}
    </li>`;
  };
  return html`<ul class="rows">
      ${all.map(row)}
    </ul>
    <div class="row">
      ${button(say("write.addOption"), () => change({ options: [...all, { id: newId(), text: "" }] }), { disabled: all.length >= MOST_OPTIONS })}
    </div>
    ${typing(say("write.explanation"), question.explanation, (explanation) => change({ explanation }))}`;
}

function previewOf({ surface, examiner, assignment }: Draft, question: Question): Pending<QuestionPreview> {
  const wording = { ...question, text: Boolean(question.text.trim()), explanation: "" };
  // What its figure may show depends on the numbers and steps that are asked for elsewhere.
  const worked = assignment.questions.flatMap((own) => ("model" in own ? { ...own, text: "" } : []));
  const input = [JSON.stringify([wording, worked]), assignment.figures, assignment.ownNumbers];
  return surface.await(`preview ${question.id}`, input, () => examiner.preview(question));
}

/** What pupils will be asked and what is right, or what stands in the way. */
function outcome(
  draft: Draft,
  question: Question,
  { result, earlier, problem }: Pending<QuestionPreview>,
): TemplateResult {
  const { say } = draft.surface.words;
  const { guard, isTooHard } = result ?? earlier ?? {};
  const task =
    result?.sentence &&
    html`<p class="note">${result.sentence} <strong>${result.answer}</strong> ${result.remark}</p>`;
  const free = (on: boolean) => draft.changeQuestion(question, { freeFigure: on || undefined });
  const replace = () =>
    draft.surface.attempt(async () => draft.accept(await draft.examiner.byHand(question)));
  return html`<div class="outcome stack">
    ${notice(problem, "bad")}${notice(result?.problem)}${task}
    ${isTooHard ? html`<div class="row">${button(say("write.byHand"), replace)}</div>` : nothing}
    ${guard && !question.freeFigure ? html`<p class="note">${guard}</p>` : nothing}
    ${guard ? checkbox(say("write.freeFigure"), question.freeFigure ?? false, free) : nothing}
  </div>`;
}

export function questionEditor(draft: Draft, question: Question, index: number): TemplateResult {
  const { words } = draft.surface;
  const { say } = words;
  const { figures, questions } = draft.assignment;
  const number = numberOf(draft.assignment, question);
  const change = (changes: Partial<Question>) => draft.changeQuestion(question, changes);
  const preview = previewOf(draft, question);
  const asked = [toJson(question), toJson((preview.result ?? preview.earlier)?.menus ?? null)] as const;
  const control = ({ key, label, value, options, ...range }: QuestionField) => {
    const set = (own?: number) => draft.accept({ question: rules().questionWith(...asked, key, own) });
    return options ? selectField(label, value, options, set) : numberBox(words, label, value, set, range);
  };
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
      ${rules()
        .questionFields(words, ...asked, figures.length)
        .map(control)}
    </div>
    ${question.type === "goal" ? conditions(draft, question) : question.type === "choice" ? optionRows(draft, question) : nothing}
    ${outcome(draft, question, preview)}
  </section>`;
}
