// Sentences and numbers in the reader's language.
import type { Language } from "../bindings";
import { type Cause, Failure, causeOf } from "./failure";
import type { Sentence, Strings } from "./strings";

export type Key = keyof Strings;
export type Fields = Record<string, string | number | string[] | undefined>;

export const LANGUAGES: Record<Language, string> = { en: "English", da: "Dansk", ru: "Русский" };

const MOST_REMEMBERED = 500;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function languageOf(tag: string | null | undefined): Language | undefined {
  const code = tag?.toLowerCase().split(/[-_]/)[0] ?? "";
  return Object.keys(LANGUAGES).includes(code) ? (code as Language) : undefined;
}

/** Intl is slow, and most of a frame's numbers were also in the frame before. */
function remembering(format: Intl.NumberFormat): (value: number) => string {
  const texts = new Map<number, string>();
  return (value) => {
    if (!texts.has(value)) {
      if (texts.size >= MOST_REMEMBERED) texts.clear();
      const text = format.format(value);
      // A true minus sign, and none before a number that rounds to zero.
      texts.set(value, text.replace(/^[-−]/, /[1-9∞]/.test(text) ? "−" : ""));
    }
    return texts.get(value)!;
  };
}

export class Words<Keys extends string = Key> {
  private readonly formats = new Map<string, (value: number) => string>();
  private hasComma?: boolean;
  private plurals?: Intl.PluralRules;

  constructor(
    readonly language: Language,
    private readonly strings: Partial<Record<string, Sentence>>,
  ) {}

  get comma(): boolean {
    return (this.hasComma ??= this.fixed(0, 1).includes(","));
  }

  /** With the sentences of a part that is loaded later. */
  with<More extends string>(more: Record<More, Sentence>): Words<Keys | More> {
    return new Words(this.language, { ...this.strings, ...more });
  }

  readonly say = (key: Key | Keys, fields?: Fields): string => {
    const sentence = this.strings[key]!;
    const form =
      typeof sentence === "string"
        ? sentence
        : (sentence[
            (this.plurals ??= new Intl.PluralRules(this.language)).select(Number(fields?.["count"]))
          ] ?? sentence.other);
    // Without fields, braces are those of a formula.
    if (!fields) return form;
    return form.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = fields[name] ?? "";
      if (typeof value === "number")
        return Number.isSafeInteger(value) ? this.count(value) : this.digits(value);
      return typeof value === "string" ? value : value.join(", ");
    });
  };

  /** Each of a `group` of choices, with its name. */
  options<Value extends string>(group: string, values: readonly Value[]): [Value, string][] {
    return values.map((value) => [value, this.say(`${group}.${value}` as Key)]);
  }

  has(key: string): boolean {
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

  /** Only all is 100%, and only none is 0%. */
  readonly percent = (share: number): string => {
    const inPercent = (value: number, decimals: number) =>
      this.format(value, { style: "percent", maximumFractionDigits: decimals });
    const gap = Math.min(share, 1 - share);
    if (!(gap > 0) || gap >= 0.0005) return inPercent(share, 1);
    if (gap < 1e-6) return share < 0.5 ? `<\u00a0${inPercent(1e-6, 4)}` : `>\u00a0${inPercent(1 - 1e-6, 4)}`;
    return inPercent(share, Math.ceil(-Math.log10(100 * gap)));
  };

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

  /** Every digit that it takes to tell the number from its neighbours. */
  readonly shortest = (value: number): string => {
    const significant = Math.abs(value).toExponential().split("e")[0]!.replace(".", "").length;
    return this.digits(value, significant);
  };

  /** Every digit, as it would be typed. */
  readonly exact = (value: number): string => String(value).replace(".", this.comma ? "," : ".");

  private format(value: number, options: Intl.NumberFormatOptions): string {
    if (Number.isNaN(value)) return "–";
    const { style, maximumFractionDigits, maximumSignificantDigits, useGrouping } = options;
    const key = `${style} ${maximumFractionDigits} ${maximumSignificantDigits} ${useGrouping}`;
    let format = this.formats.get(key);
    if (!format) this.formats.set(key, (format = remembering(new Intl.NumberFormat(this.language, options))));
    return format(value);
  }
}
