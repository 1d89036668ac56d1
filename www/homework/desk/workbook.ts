// A class's marks as a workbook. What pupils have typed goes in as text, and is never taken for a formula.
import { type Sheet, Workbook } from "../../engine/sheets";
import type { Question } from "../common/question";
import { download, fileName } from "../../share/download";
import type { Value } from "../common/assignment";
import type { Sentences } from "../i18n";
import type { Markbook } from "./markbook";
import type { Remark } from "./pile";

export function valueText(question: Question, value: Value | undefined): string {
  if (question.type === "choice" && typeof value === "number") return question.options[value] ?? "";
  return [value ?? []].flat().join("; ");
}

export async function saveWorkbook({ say }: Sentences, book: Markbook, remarks: Remark[]): Promise<void> {
  const { papers, questions } = book;
  const numbered = questions.map((_, index) => say("pupil.questionNumber", { number: index + 1 }));
  const marks = papers.map((paper) => [
    paper.work.name,
    ...questions.map((question) => book.points(paper, question) ?? null),
    book.total(paper),
    book.possible,
    paper.file,
  ]);
  const answers = papers.flatMap((paper) =>
    questions.map((question, index) => {
      const { value, attempts = [] } = paper.work.answers[question.id] ?? {};
      const { status, expected = "", slips = [] } = book.verdict(paper, question) ?? {};
      const points = book.points(paper, question) ?? null;
      return [
        paper.work.name,
        index + 1,
        valueText(question, value),
        expected,
        say(`status.${status ?? "waiting"}`),
        points,
        attempts.length,
        slips.join(" "),
      ];
    }),
  );
  const slips = questions.flatMap((question, index) =>
    book.commonestSlips(question).map(([slip, pupils]) => [index + 1, slip, pupils]),
  );
  const pupil = say("mark.pupil");
  const question = say("mark.question");
  const sheets: Sheet[] = [
    {
      name: say("mark.marks"),
      rows: [[pupil, ...numbered, say("mark.total"), say("mark.possible"), say("mark.file")], ...marks],
    },
    {
      name: say("mark.answers"),
      rows: [
        [
          pupil,
          question,
          say("mark.answer"),
          say("mark.expected"),
          say("mark.verdict"),
          say("write.points"),
          say("mark.attempts"),
          say("mark.slip"),
        ],
        ...answers,
      ],
    },
    { name: say("mark.slips"), rows: [[question, say("mark.slip"), say("mark.pupils")], ...slips] },
    {
      name: say("mark.files"),
      rows: [[say("mark.file"), say("mark.remark")], ...remarks.map(({ file, text }) => [file, text])],
    },
  ];
  download(await Workbook.write(sheets), fileName(`${book.assignment.title} - ${say("mark.marks")}`, "xlsx"));
}
