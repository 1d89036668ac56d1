// The one palette, for the canvas, the widget and the site. The order is that of `Ink` in the core.
const NAMES = [
  "paper",
  "text",
  "muted",
  "rule",
  "positive",
  "negative",
  "warning",
  "series-0",
  "series-1",
  "series-2",
  "series-3",
  "series-4",
  "series-5",
  "series-6",
  "series-7",
  "wash",
];

export type Scheme = "light" | "dark";

export const PALETTES: Record<Scheme, Uint32Array> = {
  light: Uint32Array.of(
    0xffffff,
    0x1c2230,
    0x565f71,
    0xd8dce5,
    0x1c62cc,
    0xcb322b,
    0xc57400,
    0x1c2230,
    0x087565,
    0x7a45c2,
    0x8f5b00,
    0xb0237c,
    0x00708f,
    0x56700a,
    0x6b7280,
    0xf3f5f8,
  ),
  dark: Uint32Array.of(
    0x151921,
    0xe8ebf2,
    0xa3acbd,
    0x373e4e,
    0x70a9ff,
    0xff8379,
    0xffc247,
    0xe8ebf2,
    0x4fd1b9,
    0xc4a1ff,
    0xe9b95f,
    0xf48fcf,
    0x5fd0f0,
    0xb3d65c,
    0x9aa3b2,
    0x202633,
  ),
};

function hex(scheme: Scheme, index: number): string {
  return `#${PALETTES[scheme][index]!.toString(16).padStart(6, "0")}`;
}

/** Rules that make an SVG drawn in the light palette follow the page's scheme. */
export function recolouring(): string {
  const rules = (paint: string) =>
    NAMES.map((name, i) => `[${paint}="${hex("light", i)}" i]{${paint}:var(--${name})}`);
  return ["fill", "stroke"].flatMap(rules).join("");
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
