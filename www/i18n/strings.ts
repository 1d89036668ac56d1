import type en from "./en";

/** A sentence that counts something has one form per plural category, chosen by its `count`. */
export type Sentence = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

export type Strings = Record<keyof typeof en, Sentence>;
