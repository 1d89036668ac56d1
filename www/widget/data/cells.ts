// Between cells and text.
import type { Widget } from "../state/widget";

/** The rows as tab-separated text. The first line names the separator, so that the importer need not guess it. */
export function asText(rows: (string | number)[][]): string {
  const quoted = (cell: string | number) =>
    typeof cell === "number" ? cell : `"${cell.replaceAll('"', '""')}"`;
  return `sep=\t\n${rows.map((row) => row.map(quoted).join("\t")).join("\n")}`;
}

/** The numbers that these labels begin with, lowest first. They are only used as a field's first value. */
export function numbersIn({ rules }: Widget, labels: string[]): number[] {
  const numbers = labels.flatMap((label) => rules.typedNumber(/^[-−\d.,]+/.exec(label)?.[0] ?? "") ?? []);
  return numbers.toSorted((a, b) => a - b);
}
