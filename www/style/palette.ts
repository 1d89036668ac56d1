// The one palette, for the canvas, the widget and the site. The order is that of `Ink` in the core.
import type { Colour } from "../bindings";

const BLUE: [number, number] = [0x1c62cc, 0x70a9ff];
const RED: [number, number] = [0xcb322b, 0xff8379];
const COLOURS: Record<string, [light: number, dark: number]> = {
  paper: [0xffffff, 0x151921],
  text: [0x1c2230, 0xe8ebf2],
  muted: [0x565f71, 0xa3acbd],
  rule: [0xd8dce5, 0x373e4e],
  positive: BLUE,
  negative: RED,
  warning: [0xc57400, 0xffc247],
  "series-0": [0x1c2230, 0xe8ebf2],
  "series-1": [0x087565, 0x4fd1b9],
  "series-2": [0x7a45c2, 0xc4a1ff],
  "series-3": [0x8f5b00, 0xe9b95f],
  "series-4": [0xb0237c, 0xf48fcf],
  "series-5": [0x00708f, 0x5fd0f0],
  "series-6": [0x56700a, 0xb3d65c],
  "series-7": [0x6b7280, 0x9aa3b2],
  // The first two classes are positive and negative.
  "class-2": [0x009e73, 0x3ddbb0],
  "class-3": [0x4b2a85, 0xb79cf5],
  "class-4": [0xa88a00, 0xf0e442],
  "class-5": [0xcc5fa3, 0xf7a8d8],
  "class-6": [0x1a9fc9, 0x9fe4fb],
  "class-7": [0x6e4322, 0xc99a6e],
  "class-8": [0x3f4654, 0xc3c9d4],
  "class-9": [0x6f9400, 0x8fc93a],
  wash: [0xf3f5f8, 0x202633],
  plus: BLUE,
  minus: RED,
};
const NAMES = Object.keys(COLOURS);

export type Scheme = "light" | "dark";

/** In the order that the classes get them. */
const CLASS_INKS: Record<Colour, string> = {
  blue: "positive",
  red: "negative",
  green: "class-2",
  purple: "class-3",
  yellow: "class-4",
  pink: "class-5",
  cyan: "class-6",
  brown: "class-7",
  grey: "class-8",
  lime: "class-9",
};

/** All ten, beginning with those that are `chosen`. */
export function classColours(chosen: Colour[] = []): Colour[] {
  return [...new Set([...chosen, ...(Object.keys(CLASS_INKS) as Colour[])])];
}

/** For each of the core's inks, the name of the colour that it gets. */
function inkNames(chosen: Colour[] | undefined): string[] {
  const usual = Object.values(CLASS_INKS);
  const colours = classColours(chosen);
  return NAMES.map((name) => (usual.includes(name) ? CLASS_INKS[colours[usual.indexOf(name)]!] : name));
}

export function palette(scheme: Scheme, chosen?: Colour[]): Uint32Array {
  return Uint32Array.from(inkNames(chosen), (name) => COLOURS[name]![scheme === "light" ? 0 : 1]);
}

/** One of the core's inks, as CSS writes it. */
export function cssColour(ink: number, chosen: Colour[] | undefined): string {
  return `var(--${inkNames(chosen)[ink]})`;
}

function hex(scheme: Scheme, index: number): string {
  return `#${Object.values(COLOURS)[index]![scheme === "light" ? 0 : 1].toString(16).padStart(6, "0")}`;
}

/** Rules that make an SVG drawn in the light palette follow the page's scheme. */
export function recolouring(): string {
  const rules = (paint: string) =>
    NAMES.map((name, i) => `[${paint}="${hex("light", i)}" i]{${paint}:var(--${name})}`);
  return ["fill", "stroke"].flatMap(rules).join("");
}

/** The same for an SVG in a file of its own, which the page's rules do not reach. */
export function darkening(svg: string): string {
  const used = [...NAMES.keys()].filter((i) => svg.toLowerCase().includes(hex("light", i)));
  const rules = (paint: string) =>
    used.map((i) => `[${paint}="${hex("light", i)}" i]{${paint}:${hex("dark", i)}}`);
  return `@media (prefers-color-scheme:dark){${["fill", "stroke"].flatMap(rules).join("")}}`;
}

export function cssVariables(scheme: Scheme): string {
  const colours = NAMES.map((name, i) => `--${name}:${hex(scheme, i)}`);
  return `${colours.join(";")};color-scheme:${scheme}`;
}

/** A host with light text is dark, however its theme switch works. */
export function schemeAround(element: Element): Scheme {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  pen.fillStyle = getComputedStyle(element).color;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
}
