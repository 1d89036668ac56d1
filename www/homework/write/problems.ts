// What must be mended before an assignment can be handed out.
import type { Question } from "../../questions/question";
import { asked } from "../assignment";
import type { Draft } from "./draft";

/** Undefined if the question can be answered and marked. */
export async function problemWith(
  { examiner, surface }: Draft,
  question: Question,
): Promise<string | undefined> {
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
  if (question.type === "goal") return question.conditions.length > 0 ? undefined : say("write.noCondition");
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
