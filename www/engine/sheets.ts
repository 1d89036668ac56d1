// The spreadsheet reader and writer, which is loaded on first use.
import type { Choices, Data, Imported, Limits, Preview } from "../bindings";
import glue, { type Reader } from "../generated/sheets.js";
import { toJson, toRows } from "./core";
import { Failure } from "./failure";
import { instantiate } from "./programs";
import { SLICE_MS, yieldToBrowser } from "./slices";

export interface Sheet {
  name: string;
  rows: (string | number | null)[][];
}

/** One open file. Each has its own instance, so its memory goes when it does. */
export class Workbook {
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly reader: Reader,
    private readonly onProgress?: (share: number) => void,
  ) {}

  /** A string is pasted text. */
  static async open(source: Blob | string, onProgress?: (share: number) => void): Promise<Workbook> {
    const program = await instantiate("sheets", glue);
    const limit = (program.limits() as Limits).bytes;
    if (typeof source !== "string" && source.size > limit) throw new Failure({ code: "fileTooLarge", limit });
    const book = new Workbook(new program.Reader(), onProgress);
    const content = typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer());
    await book.run((reader) =>
      typeof content === "string" ? reader.openText(content) : reader.open(content),
    );
    return book;
  }

  static async write(sheets: Sheet[]): Promise<Blob> {
    const book = new Workbook(new (await instantiate("sheets", glue)).Reader());
    const bytes = await book.run<Uint8Array<ArrayBuffer>>((reader) => reader.write(JSON.stringify(sheets)));
    return new Blob([bytes], { type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" });
  }

  preview(choices: Choices): Promise<Preview> {
    return this.run((reader) => reader.preview(toJson(choices)));
  }

  async convert(choices: Choices): Promise<Data & { points: number[][] }> {
    type Result = Omit<Imported, "values"> & { values: Float64Array };
    const { values, task, width, names, dropped } = await this.run<Result>((reader) =>
      reader.convert(toJson(choices)),
    );
    const points = toRows(values, width);
    await yieldToBrowser();
    return { ...(task !== "two" && { task }), points, names, ...(dropped.length > 0 && { dropped }) };
  }

  private run<Result>(start: (reader: Reader) => void): Promise<Result> {
    const job = this.queue.then(async () => {
      try {
        start(this.reader);
        for (;;) {
          const result = this.reader.work(SLICE_MS) as Result | undefined;
          if (result !== undefined) return result;
          this.onProgress?.(this.reader.progress());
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
