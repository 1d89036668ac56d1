// Finds the experiment that an element's attributes and content describe.
import type { Experiment, View } from "../../bindings";
import { Failure, fetched } from "../../i18n/failure";
import { withDigits } from "../../engine/digits";
import { isLink, parseExperiment, readLimited, readLink } from "../../share/link";
import { VIEW_LISTS } from "./attributes";

async function downloaded(url: string): Promise<Experiment> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok || !response.body)
    throw new Failure({ code: "download", detail: `${response?.status ?? ""} ${url}`.trim() });
  return parseExperiment(await fetched(readLimited(response.body)));
}

type Presets = (name: string) => Promise<Experiment>;

function ownExperiment(element: HTMLElement, preset: Presets): Promise<Experiment> | Experiment {
  const src = element.getAttribute("src");
  if (src) return isLink(src) ? readLink(src) : downloaded(src);
  const name = element.getAttribute("preset");
  // Any script counts, since some hosts drop its type when they change page.
  const inline = element.querySelector("script")?.textContent;
  return inline && !name ? parseExperiment(inline) : preset(name ?? "outlier").then(withDigits);
}

export async function describedBy(element: HTMLElement, preset: Presets): Promise<Experiment> {
  const experiment = await ownExperiment(element, preset);
  const view: Record<string, unknown> = {};
  for (const [attribute, key] of Object.entries(VIEW_LISTS)) {
    const list = element.getAttribute(attribute);
    if (list !== null) view[key] = list.split(/[\s,]+/).filter(Boolean);
  }
  if (element.hasAttribute("panel")) view["panel"] = element.getAttribute("panel") || undefined;
  if (element.hasAttribute("iteration")) view["iteration"] = Number(element.getAttribute("iteration"));
  return Object.keys(view).length > 0
    ? { ...experiment, view: { ...experiment.view, ...(view as View) } }
    : experiment;
}
