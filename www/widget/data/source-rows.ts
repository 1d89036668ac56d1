// Which row of an imported file each point came from. An experiment keeps them as runs from a first row to a last.
import type { Data } from "../../bindings";

type Runs = NonNullable<Data["sourceRows"]>;

/** One number for each point that came from the file, but no more than `most`. */
export function rowNumbers(runs: Runs, most: number): number[] {
  const rows: number[] = [];
  for (const [first, last] of runs)
    for (let row = first; row <= last && rows.length < most; row++) rows.push(row);
  return rows;
}

export function asRuns(rows: number[]): Runs {
  const runs: Runs = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last?.[1] === row - 1) last[1] = row;
    else runs.push([row, row]);
  }
  return runs;
}
