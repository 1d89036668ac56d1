// The text face and the maths font, cut down to the signs that the course uses. Both are under the SIL Open Font License.
import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

export interface Font {
  file: string;
  bytes: Buffer;
  /** What its `@font-face` rule says, apart from the address. */
  face: string;
}

/** STIX Two Math, © The STIX Fonts Project Authors. Without a maths font, √ and Σ do not stretch. */
const MATHS = "node_modules/@fontsource/stix-two-math";
/** Source Sans 3, © Adobe. Its licence keeps the name for the whole font, so the subset goes by another. */
const TEXT = "node_modules/source-sans";

/** All that a typed formula can hold. */
const TYPED = "0123456789.,;+−·=<>≤≥(){|√∂πσLabcdefghilmnopqrstuxyz";
/** A browser sets a lone letter in mathematical italic, which is another character: Latin, Greek and ∂, and h apart. */
const ITALICS = [...signsFrom(0x1d434, 52), ...signsFrom(0x1d6e2, 58), "ℎ"];
/** A page fetches the Cyrillic letters only if it has any. */
const ALPHABETS = {
  latin: [
    ...signsFrom(0x20, 95),
    ...signsFrom(0x2080, 10),
    ..."\u00a0\u202fÆØÅæøåÉéÄÖÜäöü«»‘’“”–—…·×±−≈≠≤≥←→↑↓½∞√′✓βδεηρσΣπ⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾",
  ],
  cyrillic: [...signsFrom(0x410, 64), ..."Ёё№"],
};

function signsFrom(first: number, count: number): string[] {
  return Array.from({ length: count }, (_, i) => String.fromCodePoint(first + i));
}

async function mathsFont(html: string): Promise<Font> {
  const formulas = html.match(/<math.*?<\/math>/gs) ?? [];
  const signs = [...new Set(`${formulas.join("").replace(/<.*?>/gs, "")}${TYPED}`)];
  const italics = ITALICS.filter((italic) => signs.includes(italic.normalize("NFKC")));
  const whole = await readFile(`${MATHS}/files/stix-two-math-latin-400-normal.woff2`);
  const bytes = await subsetFont(whole, [...signs, ...italics].join(""), { targetFormat: "woff2" });
  return { file: "maths.woff2", bytes, face: `font-family:"Neuron Lab Math"` };
}

async function textFont(alphabet: keyof typeof ALPHABETS, style: "normal" | "italic"): Promise<Font> {
  const signs = ALPHABETS[alphabet];
  const whole = await readFile(`${TEXT}/VF/SourceSans3VF-${style === "italic" ? "Italic" : "Upright"}.ttf`);
  const variationAxes = { wght: style === "italic" ? 400 : { min: 400, max: 700, default: 400 } };
  const range = signs.map((sign) => `U+${sign.codePointAt(0)!.toString(16)}`).join();
  return {
    file: `text-${alphabet}-${style}.woff2`,
    bytes: await subsetFont(whole, signs.join(""), {
      targetFormat: "woff2",
      variationAxes,
      noLayoutClosure: true,
    }),
    // Its letters are small, so they are brought to the size of the system's, which a widget has on other sites.
    face: `font-family:"Neuron Lab Text";font-style:${style};font-weight:400 700;size-adjust:108%;unicode-range:${range}`,
  };
}

export async function fontsFor(html: string): Promise<{ fonts: Font[]; licences: string }> {
  const text = (["latin", "cyrillic"] as const).flatMap((own) => [
    textFont(own, "normal"),
    textFont(own, "italic"),
  ]);
  const licences = await Promise.all(
    [`${TEXT}/LICENSE.md`, `${MATHS}/LICENSE`].map((file) => readFile(file, "utf8")),
  );
  return { fonts: await Promise.all([mathsFont(html), ...text]), licences: licences.join("\n\n") };
}

export function fontFaces(fonts: Font[], addressOf: (font: Font) => string): string {
  return fonts
    .map((font) => `@font-face{${font.face};src:url(${addressOf(font)});font-display:swap}`)
    .join("");
}
