// A class's marks as a workbook. What pupils have typed goes in as text, and is never taken for a formula.
import { type Sheet, Workbook } from "../../engine/sheets";
import type { Remark } from "../../bindings";
import { download, fileName } from "../../share/download";
import { plainText, valueText } from "../common/pieces";
import type { Sentences } from "../i18n";
import type { Markbook } from "./markbook";

export async function saveWorkbook(words: Sentences, book: Markbook, remarks: Remark[]): Promise<void> {
  const { say } = words;
  const { rows, questions } = book;
  const numbered = questions.map((_, index) => say("pupil.questionNumber", { number: index + 1 }));
  const marks = rows.map((row) => [
    row.name,
    ...questions.map((question) => book.points(row, question) ?? null),
    book.total(row),
    book.possible,
    row.papers.map(({ file }) => file).join("; "),
  ]);
  const answers = rows.flatMap((row) =>
    questions.map((question, index) => {
      const { value, attempts = [] } = book.answer(row, question) ?? {};
      const { expected = "", slips = [] } = book.verdict(row, question) ?? {};
      const points = book.points(row, question) ?? null;
      return [
        row.name,
        index + 1,
        valueText(words, question, value),
        plainText(expected),
        say(`status.${book.status(row, question)}`),
        points,
        attempts.length,
        slips.map(plainText).join(" "),
      ];
    }),
  );
  const slips = questions.flatMap((question, index) =>
    book.commonestSlips(question).map(([slip, pupils]) => [index + 1, plainText(slip), pupils]),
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
