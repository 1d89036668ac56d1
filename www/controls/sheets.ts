const sheets = new Map<string, CSSStyleSheet>();

/** A strict content security policy allows an adopted sheet, but not a <style>. */
export function sheetOf(css: string): CSSStyleSheet {
  if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)!.replaceSync(css);
  return sheets.get(css)!;
}
