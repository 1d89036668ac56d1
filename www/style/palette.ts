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
    0x202633,
  ),
};

export function cssVariables(scheme: Scheme): string {
  const colours = NAMES.map((name, i) => `--${name}:#${PALETTES[scheme][i]!.toString(16).padStart(6, "0")}`);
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
