// HTML that shows an experiment somewhere else. Titles and labels must stay text in all of it.
import type { Experiment, Language } from "../bindings";
import { WORDS } from "../i18n/languages";

/** For a message, and for the bar that a changed figure gets. */
const ROOM_TO_GROW = 120;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Without "<", nothing in the JSON can end its script element. */
export function jsonScript(value: unknown): string {
  return `<script type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
}

export function element(experiment: Experiment, attributes = "", still = ""): string {
  return `<neuron-lab${attributes}>${jsonScript(experiment)}${still}</neuron-lab>`;
}

/** A module from a site without CORS fails to load. The larger classic script needs none, and steps in. */
export function scriptSnippet(experiment: Experiment, home: string): string {
  const fallBack = `document.head.appendChild(document.createElement('script')).src=this.src.replace(/\\.js$/,'-standalone.js')`;
  return `<script type="module" src="${escapeHtml(home)}neuron-lab.js" onerror="${fallBack}"></script>\n${element(experiment)}`;
}

export function iframeSnippet(
  experiment: Experiment,
  home: string,
  fragment: string,
  widgetHeight: number,
): string {
  const title = escapeHtml(experiment.title ?? "Neuron Lab");
  const height = 10 * Math.ceil((widgetHeight + ROOM_TO_GROW) / 10);
  return `<iframe src="${escapeHtml(home)}embed.html${fragment}" title="${title}" width="100%" height="${height}" style="border: 0" loading="lazy" allow="fullscreen"></iframe>`;
}

/** Mail programs and phones show an attached page in a preview, which runs no scripts. */
export function withoutScripts(language: Language): string {
  return `<noscript><p style="margin: 2em">${escapeHtml(WORDS[language].say("needsScripts"))}</p></noscript>`;
}

/** A page that needs no other file. `content` is HTML. */
export function wholePage(title: string, language: Language, content: string, script: string): string {
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
${withoutScripts(language)}
<main style="max-width: 72rem; margin: auto">${content}</main>
<script>${script}</script>
</html>
`;
}
