// Numbers as pupils type them, with a decimal comma or point.

/** One mark before exactly three digits, as in 12,250, may be a decimal mark or may group thousands. */
const TWO_READINGS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
/** Groups of three, and then perhaps decimals after the other mark. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;

function plain(text: string): string {
  return text.replace(/\s/g, "").replace(/[−–]/g, "-");
}

function withDecimalMark(text: string): number {
  const number = text.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(number) ? Number(number) : NaN;
}

function withThousands(text: string): number {
  const [, whole, , decimals = ""] = GROUPED.exec(text) ?? [];
  return whole === undefined ? NaN : Number(`${whole.replace(/[.,]/g, "")}.${decimals}`);
}

/** Takes a single mark for the decimal one. NaN if the text is no number. */
export function parseDecimal(text: string): number {
  const value = withDecimalMark(plain(text));
  return Number.isNaN(value) ? withThousands(plain(text)) : value;
}

/** What the text can mean: nothing, one number, or two if its mark is not the page's own decimal mark. */
export function readings(text: string, decimalComma: boolean): number[] {
  const value = parseDecimal(text);
  if (Number.isNaN(value)) return [];
  const mark = TWO_READINGS.exec(plain(text))?.[1];
  return mark === (decimalComma ? "." : ",") ? [value, withThousands(plain(text))] : [value];
}

/** In a whole number, a mark before three digits can only group thousands. */
export function wholeReadings(text: string): number[] {
  const value = TWO_READINGS.test(plain(text)) ? withThousands(plain(text)) : parseDecimal(text);
  return value >= 0 && Math.floor(value) === value ? [value] : [];
}
