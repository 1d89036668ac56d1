// The one palette, for the canvas, the widget and the site. palette.json has each ink's light and dark colour, in
// the order of `Ink` in the core. The first two classes are positive and negative.
import type { Colour } from "../bindings";
import inks from "./palette.json" with { type: "json" };

const COLOURS: Record<string, string[]> = inks;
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
  return Uint32Array.from(inkNames(chosen), (name) =>
    parseInt(hex(scheme, NAMES.indexOf(name)).slice(1), 16),
  );
}

/** Where a class has a colour of its `own`, that takes the place of the palette's. */
export function withClassColours(all: Uint32Array, own: (number | undefined)[]): Uint32Array {
  return all.map((usual, ink) => own[classOf(ink)] ?? usual);
}

function classOf(ink: number): number {
  return Object.values(CLASS_INKS).indexOf(NAMES[ink]!);
}

/** A class's ink, as CSS writes it. */
export function cssColour(ink: number, chosen: Colour[] | undefined): string {
  return `var(--neuron-lab-class-${classOf(ink)},var(--${inkNames(chosen)[ink]}))`;
}

function hex(scheme: Scheme, index: number): string {
  return COLOURS[NAMES[index]!]![scheme === "light" ? 0 : 1]!;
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
