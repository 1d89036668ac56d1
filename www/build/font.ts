// The maths font, cut down to the signs that the lessons use. Without one, √ and Σ do not stretch.
import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

/** STIX Two Math, © The STIX Fonts Project Authors, under the SIL Open Font License. */
const SOURCE = "node_modules/@fontsource/stix-two-math";

/** All that a typed formula can hold. */
const TYPED = "0123456789.,;+−·=<>≤≥(){|√∂πσLabcdefghilmnopqrstuxyz";

/** A browser sets a lone letter in mathematical italic, which is another character: Latin, Greek and ∂, and h apart. */
const ITALICS = [...signsFrom(0x1d434, 52), ...signsFrom(0x1d6e2, 58), "ℎ"];

function signsFrom(first: number, count: number): string[] {
  return Array.from({ length: count }, (_, i) => String.fromCodePoint(first + i));
}

export async function mathsFontFor(html: string): Promise<{ font: Buffer; licence: string }> {
  const formulas = html.match(/<math.*?<\/math>/gs) ?? [];
  const signs = [...new Set(`${formulas.join("").replace(/<.*?>/gs, "")}${TYPED}`)];
  const italics = ITALICS.filter((italic) => signs.includes(italic.normalize("NFKC")));
  const whole = await readFile(`${SOURCE}/files/stix-two-math-latin-400-normal.woff2`);
  return {
    font: await subsetFont(whole, [...signs, ...italics].join(""), { targetFormat: "woff2" }),
    licence: await readFile(`${SOURCE}/LICENSE`, "utf8"),
  };
}

export function fontFace(address: string): string {
  return `@font-face{font-family:"Neuron Lab Math";src:url(${address}) format("woff2");font-display:swap}`;
}
