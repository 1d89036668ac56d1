// The course's figures, from lessons/figures.json. The core fills in the data and the models that they name.
import type { Experiment, Language } from "../bindings";
import { type Core, startCore, toJson } from "../engine/core";
import { WORDS } from "../i18n/languages";
import all from "../lessons/figures.json" with { type: "json" };

export const core: Core = await startCore();

export const FIGURES: typeof all.figures = all.figures;
/** Experiments that the lessons quote numbers from without showing them. */
export const ASIDES: typeof all.asides = all.asides;
/**
 * The digits are too large to write into the page. So these figures name a preset, and only differ from it in what
 * the element's attributes can set.
 */
export const PRESET_FIGURES: typeof all.presets = all.presets;

/** What a lesson shows round a figure. One that is not listed is the whole lab. */
export function controlsOf(name: string): string[] | undefined {
  const listed: Record<string, string> = all.controls;
  return listed[name]?.split(" ").filter(Boolean).concat("more");
}

export function expanded(figure: object, language: Language): Experiment {
  return core.expanded(toJson(figure), WORDS[language]);
}
