// A table as a list of rows, and as one run of numbers, which is quicker to copy and is what the core takes.
import { SLICE_MS, yieldToBrowser } from "./slices";

export type Flat = [values: Float64Array, lengths: Uint32Array];

const ROWS_BETWEEN_PAUSES = 500;

export function isTable(rows: unknown): rows is unknown[][] {
  return Array.isArray(rows) && Array.from(rows).every(Array.isArray);
}

/** Anything that is not a number becomes NaN, which the core refuses by its place. */
export function flatten(rows: unknown[][]): Flat {
  const lengths = Uint32Array.from(rows, (row) => row.length);
  const values = new Float64Array(lengths.reduce((sum, length) => sum + length, 0));
  let next = 0;
  for (const row of rows) {
    // Counting is several times quicker here than iterating, and there may be millions of numbers.
    for (let i = 0; i < row.length; i++) {
      const value = row[i];
      values[next++] = typeof value === "number" ? value : NaN;
    }
  }
  return [values, lengths];
}

export function ofWidth(values: Float64Array, width: number): Flat {
  return [values, new Uint32Array(values.length / width).fill(width)];
}

export function* rowsOf([values, lengths]: Flat): Generator<number[]> {
  let next = 0;
  for (const length of lengths) {
    const row: number[] = [];
    while (row.length < length) row.push(values[next++]!);
    yield row;
  }
}

/** So many small lists keep the garbage collector busy, so a large table is given several tasks. */
export async function rowsInSlices(flat: Flat): Promise<number[][]> {
  const rows: number[][] = [];
  let start = performance.now();
  for (const row of rowsOf(flat)) {
    if (rows.push(row) % ROWS_BETWEEN_PAUSES === 0 && performance.now() - start > SLICE_MS) {
      await yieldToBrowser();
      start = performance.now();
    }
  }
  return rows;
}
