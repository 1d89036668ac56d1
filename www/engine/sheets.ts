// The spreadsheet reader and writer, which is loaded on first use.
import type { Choices, Data, Decision, Imported, Limits, Opening, Preview } from "../bindings";
import glue, { type Exports, type Reader } from "../generated/sheets.js";
import { toJson } from "./core";
import { Failure } from "../i18n/failure";
import { instantiate } from "./programs";
import { ofWidth, rowsInSlices } from "./rows";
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
  axes?: [number, number];
}

/** WebAssembly's memory never shrinks. A reader with more than this is let go after its work, and reads the file anew for more. */
const LARGE_READER = 2 ** 27;

type Job<Result = never> = (reader: Reader, deliver: (result: Result) => void) => void;

/** For what needs no file. It is there once one has been opened. */
let rules: Exports;

export function decided(choices: Choices, decision: Decision, preview: Preview): Choices {
  return rules.decided(toJson(choices), toJson(decision), toJson(preview));
}

/** One open file. Each has its own instance, so its memory goes when it does. */
export class Workbook {
  private queue: Promise<unknown> = Promise.resolve();
  private started?: { reader: Reader; memory: WebAssembly.Memory };

  /** `opening` gives the job that reads the file, if there is one. */
  private constructor(private readonly opening?: (limits: Limits) => Promise<Job>) {}

  /** A string is pasted text. */
  static async open(source: Blob | string, opening: Opening, onProgress?: Progress): Promise<Workbook> {
    let bytes: Uint8Array | undefined;
    const book = new Workbook(async ({ bytes: limit }) => {
      if (typeof source === "string") return (reader) => reader.openText(source, toJson(opening));
      if (source.size > limit) throw new Failure({ code: "fileTooLarge", limit });
      // The file may have changed on the disk by the time that it is read anew.
      const content = (bytes ??= new Uint8Array(await source.arrayBuffer()));
      return (reader) => reader.open(content, toJson(opening));
    });
    rules ??= await instantiate("sheets", glue);
    await book.start(onProgress);
    return book;
  }

  /** A string is the sheets as JSON. */
  static async write(sheets: Sheet[] | string): Promise<Blob> {
    const json = typeof sheets === "string" ? sheets : JSON.stringify(sheets);
    const book = new Workbook();
    const bytes = await book.run<Uint8Array<ArrayBuffer>>((reader, deliver) => reader.write(json, deliver));
    return new Blob([bytes], { type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" });
  }

  preview(choices: Choices, onProgress?: Progress): Promise<Preview> {
    return this.run((reader, deliver) => reader.preview(toJson(choices), deliver), onProgress);
  }

  async convert(choices: Choices, onProgress?: Progress): Promise<Conversion> {
    type Result = Omit<Imported, "values"> & { values: Float64Array };
    const { values, task, width, names, image, dropped, sourceRows, rowNames, axes } = await this.run<Result>(
      (reader, deliver) => reader.convert(toJson(choices), deliver),
      onProgress,
    );
    if ((this.started?.memory.buffer.byteLength ?? 0) > LARGE_READER) this.started = undefined;
    const points = await rowsInSlices(ofWidth(values, width));
    await yieldToBrowser();
    const data = {
      ...(task !== "two" && { task }),
      points,
      names,
      ...(image && { image }),
      ...(dropped.length > 0 && { dropped }),
      sourceRows,
    };
    return { data, rowNames, axes };
  }

  private async start(onProgress?: Progress): Promise<Reader> {
    const program = await instantiate("sheets", glue);
    const reader = new program.Reader();
    if (this.opening) await carryOut(await this.opening(program.limits()), reader, onProgress);
    this.started = { reader, memory: program.memory };
    return reader;
  }

  private run<Result>(job: Job<Result>, onProgress?: Progress): Promise<Result> {
    const result = this.queue.then(async () =>
      carryOut<Result>(job, this.started?.reader ?? (await this.start(onProgress)), onProgress),
    );
    this.queue = result.catch(() => {});
    return result;
  }
}

async function carryOut<Result>(job: Job<Result>, reader: Reader, onProgress?: Progress): Promise<Result> {
  try {
    let result: Result | undefined;
    job(reader, (delivered) => (result = delivered));
    while (!reader.work(SLICE_MS)) {
      onProgress?.(reader.progress());
      await yieldToBrowser();
    }
    return result!;
  } catch (thrown) {
    // The readers of old workbook formats can stop dead on a damaged file.
    throw thrown instanceof WebAssembly.RuntimeError
      ? new Failure({ code: "damaged", detail: thrown.message })
      : thrown;
  }
}
