// Sentences and numbers in the reader's language.
import type { Language } from "../bindings";
import { type Cause, Failure, causeOf } from "../engine/failure";
import en from "./en";

/** A sentence that counts something has one form per plural category, chosen by its `count`. */
export type Sentence = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });
export type Key = keyof typeof en;
export type Strings = Record<Key, Sentence>;
export type Fields = Record<string, string | number | string[] | undefined>;

export const LANGUAGES: Record<Language, string> = { en: "English", da: "Dansk", ru: "Русский" };

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

export function subscript(letter: string, index: number): string {
  return letter + String(index).replace(/\d/g, (digit) => SUBSCRIPTS[Number(digit)]!);
}

export function languageOf(tag: string | null | undefined): Language | undefined {
  const code = tag?.toLowerCase().split(/[-_]/)[0] ?? "";
  return Object.hasOwn(LANGUAGES, code) ? (code as Language) : undefined;
}

/** Reads a number as pupils type it, with a decimal comma or point. NaN if it is none. */
export function parseNumber(text: string): number {
  const plain = text.replace(/\s/g, "").replace(/[−–]/g, "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** In a whole number, a mark before three digits can only separate thousands. */
export function parseCount(text: string): number {
  const value = parseNumber(/^\s*[1-9]\d{0,2}([.,]\d{3})+\s*$/.test(text) ? text.replace(/[.,]/g, "") : text);
  return Number.isInteger(value) && value >= 0 ? value : NaN;
}

export class Words {
  static readonly english: Words = new Words("en", en);
  private readonly formats = new Map<string, Intl.NumberFormat>();
  private plurals?: Intl.PluralRules;

  constructor(
    readonly language: Language,
    private readonly strings: Strings,
  ) {}

  static async load(language: Language): Promise<Words> {
    if (language === "en") return Words.english;
    return new Words(language, (await (language === "da" ? import("./da") : import("./ru"))).default);
  }

  get comma(): boolean {
    return this.fixed(0, 1).includes(",");
  }

  readonly say = (key: Key, fields: Fields = {}): string => {
    const sentence = this.strings[key];
    const form =
      typeof sentence === "string"
        ? sentence
        : (sentence[(this.plurals ??= new Intl.PluralRules(this.language)).select(Number(fields["count"]))] ??
          sentence.other);
    return form.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = fields[name] ?? "";
      if (typeof value === "number")
        return Number.isSafeInteger(value) ? this.count(value) : this.digits(value);
      return typeof value === "string" ? value : value.join(", ");
    });
  };

  has(key: string): key is Key {
    return Object.hasOwn(this.strings, key);
  }

  explain(cause: Cause): string {
    const inMegabytes = ["fileTooLarge", "unpackedTooLarge", "experimentTooLarge"].includes(cause.code);
    const limit = inMegabytes && "limit" in cause ? { limit: Math.round(cause.limit / 2 ** 20) } : {};
    const row = "row" in cause ? { row: String(cause.row) } : {};
    return this.say(`problem.${cause.code}`, { ...cause, ...limit, ...row });
  }

  error(thrown: unknown): Failure {
    const cause = causeOf(thrown);
    return new Failure(cause, this.explain(cause));
  }

  readonly count = (value: number): string => this.format(value, { maximumFractionDigits: 0 });

  readonly percent = (share: number): string =>
    this.format(share, { style: "percent", maximumFractionDigits: 1 });

  /** With this many decimals. */
  readonly fixed = (value: number, decimals = 2): string =>
    Math.abs(value) >= 1e7
      ? this.digits(value, 3)
      : this.format(value, {
          minimumFractionDigits: decimals,
          maximumFractionDigits: decimals,
          useGrouping: false,
        });

  /** With at most this many significant digits. */
  readonly digits = (value: number, digits = 4): string => {
    const size = Math.abs(value);
    if (size === 0 || !Number.isFinite(size) || (size >= 1e-4 && size < 1e7)) {
      return this.format(value, { maximumSignificantDigits: digits, useGrouping: false });
    }
    const [mantissa, power = ""] = value.toExponential(digits - 1).split("e");
    const raised = power.replace("+", "").replace(/./g, (sign) => SUPERSCRIPTS[Number(sign)] ?? "⁻");
    return `${this.digits(Number(mantissa), digits)}·10${raised}`;
  };

  /** Every digit, as it would be typed. */
  readonly exact = (value: number): string => String(value).replace(".", this.comma ? "," : ".");

  private format(value: number, options: Intl.NumberFormatOptions): string {
    if (Number.isNaN(value)) return "–";
    const key = JSON.stringify(options);
    let format = this.formats.get(key);
    if (!format) this.formats.set(key, (format = new Intl.NumberFormat(this.language, options)));
    const text = format.format(value);
    return text.replace(/^[-−]/, /[1-9∞]/.test(text) ? "−" : "");
  }
}
