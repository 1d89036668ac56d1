// A pupil's answers on a learning platform. They go there together with their score, so that the two always agree.
import type { Judged } from "../../bindings";
import { toJson } from "../../engine/core";
import { newId } from "../../saved/database";
import { pack, unpack } from "../../share/link";
import { type Interaction, MOST_KEPT, type Platform, type Report } from "../../share/platform";
import { type Answer, type Assignment, type HandIn, asked, blankWork } from "../common/assignment";
import { Examiner, type Verdict, judged } from "../common/examiner";
import { valueText } from "../common/pieces";
import { rules, rulesOf } from "../common/rules";
import type { Sentences } from "../i18n";
import { type Place, inBrowser } from "./places";

/** The whole work, and if need be as much as any platform keeps. The attempts go first, and then the longest answers. */
async function packed(work: HandIn): Promise<string[]> {
  const size = ([, answer]: [string, Answer]) => JSON.stringify(answer).length;
  // An abridged answer is dated a moment earlier, so that the browser's whole one is taken where there is one.
  const shorter = Object.entries(work.answers)
    .map(([id, answer]): [string, Answer] => [
      id,
      { ...answer, attempts: [], changedAt: Math.max(answer.changedAt - 1, 0) },
    ])
    .toSorted((a, b) => size(a) - size(b));
  const whole = await pack(work);
  let kept = whole;
  let count = shorter.length + 1;
  while (kept.length > MOST_KEPT && count > 0)
    kept = await pack({ ...work, answers: Object.fromEntries(shorter.slice(0, --count)) });
  return count < shorter.length ? [whole, kept] : [kept];
}

/**
 * The browser keeps a copy too, for what the platform could not take. It belongs to the sheet that the platform's
 * record names, so it is never opened by another pupil, nor after a reset.
 */
export function onPlatform(assignment: Assignment, words: Sentences, platform: Platform): Place {
  const browser = inBrowser(assignment);
  const examiner = new Examiner(words, assignment);
  const exam = rulesOf(assignment, words);
  const questions = asked(assignment);
  const verdicts = new WeakMap<Answer, Verdict>();
  /** As the platform had it when the page was opened. */
  let record: HandIn | undefined;
  let latest: HandIn | undefined;
  let preparing: Promise<unknown> = Promise.resolve();

  async function marksOf({ answers, isHandedIn, name }: HandIn): Promise<Report> {
    // A score that is shown by the platform would give withheld feedback away.
    if (assignment.feedback === "withheld" && !isHandedIn) return {};
    const interactions: Interaction[] = [];
    const marks: Judged[] = [];
    for (const [index, question] of questions.entries()) {
      const answer = answers[question.id];
      const numbers = answer?.numbers ?? rules().plainName(name);
      const verdict = (answer && verdicts.get(answer)) ?? (await examiner.mark(question, answer, numbers));
      if (answer) verdicts.set(answer, verdict);
      marks.push(judged(verdict));
      interactions.push({
        id: `question-${index + 1}`,
        response: valueText(words, question, answer?.value),
        result: verdict.status === "right" ? "correct" : verdict.status === "wrong" ? "wrong" : "neutral",
        isText: question.type === "text",
        isOld: record?.isHandedIn && record.answers[question.id]?.changedAt === answer?.changedAt,
      });
    }
    const hasReport = isHandedIn && platform.interactions !== undefined;
    return {
      score: exam.tally(marks).score,
      isCompleted: isHandedIn,
      ...(hasReport && { interactions }),
    };
  }

  return {
    async recall() {
      record = await unpack(platform.kept)
        .then(rules().readHandIn)
        .catch(() => undefined);
      if (record?.assignment.id !== assignment.id)
        return [blankWork(assignment, newId(), platform.pupilName)];
      const copies = platform.isReadOnly ? [] : await browser.recall().catch(() => []);
      const copy = copies.find(({ id }) => id === record!.id);
      const work = copy ? exam.joined(toJson(record), toJson(copy)) : record;
      return [
        {
          ...work,
          name: platform.pupilName || work.name,
          isHandedIn: record.isHandedIn || platform.isCompleted,
        },
      ];
    },
    async keep(work, isUrgent) {
      if (platform.isReadOnly) return;
      latest = work;
      browser.keep(work).catch(() => {});
      const prepare = async () => work === latest && { kept: await packed(work), ...(await marksOf(work)) };
      const report = await (preparing = preparing.then(prepare, prepare));
      const losesText =
        platform.interactions === undefined &&
        questions.some(({ id, type }) => type === "text" && work.answers[id]?.value);
      if (report && (!(await platform.report(report, isUrgent)) || losesText))
        throw new Error("The platform did not keep it all");
    },
  };
}
