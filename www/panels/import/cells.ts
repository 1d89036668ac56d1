// Cells as text that the importer reads back as they are.
export function asText(rows: (string | number)[][]): string {
  const quoted = (cell: string | number) =>
    typeof cell === "number" ? cell : `"${cell.replaceAll('"', '""')}"`;
  return `sep=\t\n${rows.map((row) => row.map(quoted).join("\t")).join("\n")}`;
}
