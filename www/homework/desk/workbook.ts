// A class's marks as a workbook. What pupils have typed goes in as text, and is never taken for a formula.
import { type Sheet, Workbook } from "../../engine/sheets";
import type { Remark } from "../../bindings";
import { download, fileName } from "../../share/download";
import { plainText, valueText } from "../common/pieces";
import type { Sentences } from "../i18n";
import type { Markbook, Row } from "./markbook";

export async function saveWorkbook(words: Sentences, book: Markbook, remarks: Remark[]): Promise<void> {
  const { say } = words;
  const { rows, questions } = book;
  const marks = (row: Row) => {
    const { points, total, possible } = book.tally(row);
    return [row.name, ...points, total, possible, row.papers.map(({ file }) => file).join("; ")];
  };
  const answers = (row: Row) => {
    const { points } = book.tally(row);
    return questions.map((question, index) => {
      const { value, attempts = [] } = book.answer(row, question) ?? {};
      const { expected = "", slips = [] } = book.verdict(row, question) ?? {};
      const given = [row.name, index + 1, valueText(words, question, value), plainText(expected)];
      const marked = [say(`status.${book.status(row, question)}`), points[index] ?? null];
      return [...given, ...marked, attempts.length, slips.map(plainText).join(" ")];
    });
  };
  const slips = questions.flatMap((question, index) =>
    book.commonestSlips(question).map(([slip, pupils]) => [index + 1, plainText(slip), pupils]),
  );
  const heads = (...keys: Parameters<typeof say>[0][]) => keys.map((key) => say(key));
  const numbered = questions.map((_, index) => say("pupil.questionNumber", { number: index + 1 }));
  const ofMarks = [say("mark.pupil"), ...numbered, ...heads("mark.total", "mark.possible", "mark.file")];
  const ofAnswers = heads("mark.pupil", "mark.question", "mark.answer", "mark.expected");
  const ofVerdicts = heads("mark.verdict", "write.points", "mark.attempts", "mark.slip");
  const sheets: Sheet[] = [
    { name: say("mark.marks"), rows: [ofMarks, ...rows.map(marks)] },
    { name: say("mark.answers"), rows: [[...ofAnswers, ...ofVerdicts], ...rows.flatMap(answers)] },
    { name: say("mark.slips"), rows: [heads("mark.question", "mark.slip", "mark.pupils"), ...slips] },
    {
      name: say("mark.files"),
      rows: [heads("mark.file", "mark.remark"), ...remarks.map((own) => [own.file, own.text])],
    },
  ];
  download(await Workbook.write(sheets), fileName(`${book.assignment.title} - ${say("mark.marks")}`, "xlsx"));
}
