// What must be mended before an assignment can be handed out.
import type { Experiment } from "../../bindings";
import type { GoalQuestion, Question } from "../../questions/question";
import { asked } from "../assignment";
import { conditionText, fitsTask } from "../goals";
import type { Draft } from "./draft";

const JUDGING_SECONDS = 10;

async function problemWithGoal(
  { examiner, surface: { words } }: Draft,
  question: GoalQuestion,
  figure: Experiment,
): Promise<string | undefined> {
  if (question.conditions.length === 0) return words.say("write.noCondition");
  const misfit = question.conditions.find(({ check, hint }) => !hint && !fitsTask(check, figure));
  if (misfit) return words.say("write.wrongTask", { condition: conditionText(words, misfit) });
  const untouched = { attempts: [], experiment: figure, changedAt: 0 };
  const { status } = await examiner.mark(question, untouched, "", JUDGING_SECONDS);
  return status === "right" ? words.say("write.alreadyMet") : undefined;
}

/** Undefined if the question can be answered and marked. */
export async function problemWith(draft: Draft, question: Question): Promise<string | undefined> {
  const { examiner, surface } = draft;
  const { say } = surface.words;
  if (
    question.type === "choice" &&
    (question.options.length < 2 || question.options.some((option) => !option.trim()))
  )
    return say("write.emptyOption");
  if (question.type === "read") return undefined;
  if (question.type === "choice" || question.type === "text")
    return question.text.trim() ? undefined : say("write.noText");
  const figure = await examiner.figureFor(question, "");
  if (!figure) return say("write.noFigure");
  if (question.type === "goal") return problemWithGoal(draft, question, figure);
  if (question.type !== "number" && question.type !== "step") return undefined;
  const task = await examiner.taskFor(question, "").catch((thrown: unknown) => {
    if (surface.words.error(thrown).reason.code !== "notAnAssignment") throw thrown;
  });
  if (!task) return say("write.doesNotFit");
  const { iterations, loss } = await examiner.look(question, "", question.steps, (store) => store.result!);
  if ((question.steps ?? 0) > iterations) return say("write.tooManySteps", { count: iterations });
  if (!Number.isFinite(loss)) return say("write.doesNotFit");
  return question.type === "step" && !task.givens ? say("write.notByHand") : undefined;
}

export async function problemsWith(draft: Draft): Promise<string[]> {
  const { assignment } = draft;
  const { say } = draft.surface.words;
  const problems = assignment.title.trim() ? [] : [say("write.noTitle")];
  if (asked(assignment).length === 0) problems.push(say("write.noQuestion"));
  for (const [index, question] of asked(assignment).entries()) {
    const problem = await problemWith(draft, question);
    if (problem) problems.push(`${say("pupil.questionNumber", { number: index + 1 })}: ${problem}`);
  }
  return problems;
}
