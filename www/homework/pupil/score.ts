// Tells a learning platform how a pupil is doing.
import type { Platform } from "../../share/platform";
import { type HandIn, asked } from "../common/assignment";
import type { Examiner } from "../common/examiner";
import { CHECK_SECONDS } from "./question-card";

/** The score is the share of the points that need no teacher. Returns whether the platform took it. */
export async function reportScore(
  platform: Platform,
  examiner: Examiner,
  work: HandIn,
  isHandedIn: boolean,
): Promise<boolean> {
  let earned = 0;
  let possible = 0;
  for (const [index, question] of asked(examiner.assignment).entries()) {
    const answer = work.answers[question.id];
    const { status } = await examiner.mark(question, answer, work.name, CHECK_SECONDS);
    if (question.type !== "text") possible += question.points;
    if (status === "right") earned += question.points;
    const result = question.type === "text" ? "neutral" : status === "right" ? "correct" : "wrong";
    const response =
      question.type === "choice"
        ? question.options[Number(answer?.value)]
        : [answer?.value].flat().join("; ");
    if (isHandedIn) platform.recordAnswer(index, `question-${index + 1}`, response ?? "", result);
  }
  return platform.report({ score: possible > 0 ? earned / possible : undefined, isCompleted: isHandedIn });
}
