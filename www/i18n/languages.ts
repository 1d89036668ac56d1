// The widget's sentences in each language.
import type { Language } from "../bindings";
import da from "./da";
import en from "./en";
import ru from "./ru";
import { Words } from "./words";

export const WORDS: Record<Language, Words> = {
  en: new Words("en", en),
  da: new Words("da", da),
  ru: new Words("ru", ru),
};
