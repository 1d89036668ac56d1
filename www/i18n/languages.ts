// The widget's sentences in each language. The Danish and the Russian are model-written.
import type { Language } from "../bindings";
import da from "./da.json" with { type: "json" };
import en from "./en.json" with { type: "json" };
import ru from "./ru.json" with { type: "json" };
import type { Strings } from "./strings";
import { Words } from "./words";

export const WORDS: Record<Language, Words> = {
  en: new Words("en", en satisfies Strings),
  da: new Words("da", da satisfies Strings),
  ru: new Words("ru", ru satisfies Strings),
};
