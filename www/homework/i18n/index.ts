// The sentences about assignments are kept apart, so that they are only fetched with the code that needs them.
// The Danish and the Russian are model-written.
import type { Key, Words } from "../../i18n/words";
import da from "./da.json" with { type: "json" };
import en from "./en.json" with { type: "json" };
import ru from "./ru.json" with { type: "json" };

/** The widget's sentences, and those about assignments. */
export type Sentences = Words<Key | keyof typeof en>;

export function withHomework(words: Words): Sentences {
  return words.with<keyof typeof en>({ en, da, ru }[words.language]);
}
