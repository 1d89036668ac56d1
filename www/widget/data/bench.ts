// An open table with what has been decided about it.
import type { Choices, Data, Opening } from "../../bindings";
import { type Conversion, Workbook } from "../../engine/sheets";
import { languageOf } from "../../i18n/words";
import { toJson } from "../../engine/core";
import type { Widget } from "../state/widget";

/** Never changed in place, so that Undo brings back the choices with their data. */
export interface Bench {
  /** A string is pasted or typed text. */
  source: Blob | string;
  book: Workbook;
  /** Only what the user has decided. The rest is guessed anew after every change. */
  chosen: Choices;
  /** Of a text file, if the user has chosen it. */
  encoding?: string;
  /** Set where the source was written out from the data's own points. */
  origin?: Pick<Data, "credit" | "sourceRows">;
}

export interface ReadTable extends Conversion {
  bench: Bench;
}

/**
 * The language from which a file's encoding is guessed. English says nothing about that, so in an English widget
 * the browser's language is used.
 */
export function readersLanguage({ words }: Widget): string {
  return words.language === "en" ? (languageOf(navigator.language) ?? "en") : words.language;
}

export async function readTable(
  source: Blob | string,
  opening: Opening,
  chosen: Choices,
): Promise<ReadTable> {
  const book = await Workbook.open(source, opening);
  return { ...(await book.convert(chosen)), bench: { source, book, chosen, encoding: opening.encoding } };
}

/** Points that were written out and read again still come from the rows of their first file. */
export function dataOf({ rules }: Widget, { data, bench: { origin } }: ReadTable): Data {
  if (!origin) return data;
  const { credit, sourceRows: first } = origin;
  return {
    ...data,
    credit,
    sourceRows: first && rules.sourceRowsThrough(toJson(first), toJson(data.sourceRows)),
  };
}
