// The spreadsheet reader and writer, which is loaded on first use.
import type { Choices, Data, Imported, Limits, Opening, Preview } from "../bindings";
import glue, { type Reader } from "../generated/sheets.js";
import { toJson, toRows } from "./core";
import { Failure } from "./failure";
import { instantiate } from "./programs";
import { SLICE_MS, yieldToBrowser } from "./slices";

export interface Sheet {
  name: string;
  rows: (string | number | null)[][];
}

/** Hears how much is done, from 0 to 1. By throwing, it ends the work. */
type Progress = (share: number) => void;

export interface Conversion {
  data: Data & Required<Pick<Data, "points" | "sourceRows">>;
  /** What the file calls each point, if it has a column of names. They stay out of the experiment, and so of links. */
  rowNames: string[];
}

/** One open file. Each has its own instance, so its memory goes when it does. */
export class Workbook {
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(private readonly reader: Reader) {}

  /** A string is pasted text. */
  static async open(source: Blob | string, opening: Opening, onProgress?: Progress): Promise<Workbook> {
    const program = await instantiate("sheets", glue);
    const limit = (program.limits() as Limits).bytes;
    if (typeof source !== "string" && source.size > limit) throw new Failure({ code: "fileTooLarge", limit });
    const book = new Workbook(new program.Reader());
    const content = typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer());
    await book.run(
      (reader) =>
        typeof content === "string"
          ? reader.openText(content, toJson(opening))
          : reader.open(content, toJson(opening)),
      onProgress,
    );
    return book;
  }

  /** A string is the sheets as JSON. */
  static async write(sheets: Sheet[] | string): Promise<Blob> {
    const json = typeof sheets === "string" ? sheets : JSON.stringify(sheets);
    const book = new Workbook(new (await instantiate("sheets", glue)).Reader());
    const bytes = await book.run<Uint8Array<ArrayBuffer>>((reader) => reader.write(json));
    return new Blob([bytes], { type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" });
  }

  preview(choices: Choices, onProgress?: Progress): Promise<Preview> {
    return this.run((reader) => reader.preview(toJson(choices)), onProgress);
  }

  async convert(choices: Choices, onProgress?: Progress): Promise<Conversion> {
    type Result = Omit<Imported, "values"> & { values: Float64Array };
    const { values, task, width, names, image, dropped, sourceRows, rowNames } = await this.run<Result>(
      (reader) => reader.convert(toJson(choices)),
      onProgress,
    );
    const points = toRows(values, width);
    await yieldToBrowser();
    const data = {
      ...(task !== "two" && { task }),
      points,
      names,
      ...(image && { image }),
      ...(dropped.length > 0 && { dropped }),
      sourceRows,
    };
    return { data, rowNames };
  }

  private run<Result>(start: (reader: Reader) => void, onProgress?: Progress): Promise<Result> {
    const job = this.queue.then(async () => {
      try {
        start(this.reader);
        for (;;) {
          const result = this.reader.work(SLICE_MS) as Result | undefined;
          if (result !== undefined) return result;
          onProgress?.(this.reader.progress());
          await yieldToBrowser();
        }
      } catch (thrown) {
        // The readers of old workbook formats can stop dead on a damaged file.
        throw thrown instanceof WebAssembly.RuntimeError
          ? new Failure({ code: "damaged", detail: thrown.message })
          : thrown;
      }
    });
    this.queue = job.catch(() => {});
    return job;
  }
}
