// How a widget blends into the page round it.
import type { Colour } from "../bindings";
import { type Scheme, cssVariables, palette, withClassColours } from "./palette";

export interface Look {
  scheme: Scheme;
  /** What the host has given each class, as 0xRRGGBB. */
  classes: (number | undefined)[];
  /** The host's own, which only a small figure takes. */
  paper?: number;
  font?: string;
}

export const PLAIN: Look = { scheme: "light", classes: [] };

const VARIABLES = { light: cssVariables("light"), dark: cssVariables("dark") };

/** What comes of laying these CSS colours over each other. */
function mixed(colours: string[]): number {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  for (const colour of colours) Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 1, 1);
  return new DataView(pen.getImageData(0, 0, 1, 1).data.buffer).getUint32(0) >>> 8;
}

function isLight(colour: number): boolean {
  return 0.3 * (colour >> 16) + 0.6 * ((colour >> 8) & 255) + 0.1 * (colour & 255) > 140;
}

/** A host with light text is dark, however its theme switch works. */
export function schemeAround(element: Element): Scheme {
  return isLight(mixed([getComputedStyle(element).color])) ? "dark" : "light";
}

/** `probe` is inside the `host`, and has the browser's own background. */
export function lookAround(host: Element, probe: Element): Look {
  const style = getComputedStyle(host);
  const scheme = schemeAround(host);
  const behind: Element[] = [];
  for (let own: Element | null = host; own; own = own.parentElement) behind.unshift(own);
  const paper = mixed([probe, ...behind].map((own) => getComputedStyle(own).backgroundColor));
  const classes = Array.from({ length: 10 }, (_, i) => style.getPropertyValue(`--neuron-lab-class-${i}`));
  return {
    scheme,
    classes: classes.map((colour) => (CSS.supports("color", colour) ? mixed([colour]) : undefined)),
    // Text that could not be read on it must be standing on a picture, which has no one colour.
    paper: isLight(paper) === (scheme === "light") ? paper : undefined,
    font: style.fontFamily,
  };
}

/** The colour of each of the core's inks. */
export function inksOf({ scheme, classes, paper }: Look, chosen: Colour[] | undefined): Uint32Array {
  const inks = withClassColours(palette(scheme, chosen), classes);
  return paper === undefined ? inks : inks.with(0, paper);
}

export function cssOf({ scheme, paper, font }: Look): string {
  const ownPaper = paper === undefined ? "" : `;--paper:#${paper.toString(16).padStart(6, "0")}`;
  return VARIABLES[scheme] + ownPaper + (font ? `;--sans:${font}` : "");
}
