import type * as Core from "../bindings";
import type en from "./en.json";

/** A sentence that counts something has one form per plural category, chosen by its `count`. */
export type Sentence = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

/** The core puts these keys together, so the type checker is asked to see that each has a sentence. */
type Composed =
  | `kind.${Core.Kind}`
  | `total.${Exclude<Core.Rule, "linear">}`
  | `notice.${Core.Notice["code"]}`
  | `advice.${Core.Advice["remedy"]["code"]}`
  | `outcome.${Core.Outcome}`
  | `activation.${Core.Activation}`
  | `optimiser.${Core.Optimiser}`
  | `shape.${Core.Shape}`
  | `slip.${Core.Slip}`;

export type Strings = Record<keyof typeof en | Composed, Sentence>;
