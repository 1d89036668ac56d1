// The sentences about assignments are kept apart, so that they are only fetched with the code that needs them.
import type { Key, Words } from "../../i18n/words";
import da from "./da";
import en from "./en";
import ru from "./ru";

/** The widget's sentences, and those about assignments. */
export type Sentences = Words<Key | keyof typeof en>;

export function withHomework(words: Words): Sentences {
  return words.with<keyof typeof en>({ en, da, ru }[words.language]);
}
