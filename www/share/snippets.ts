// HTML that shows an experiment somewhere else. Titles and labels must stay text in all of it.
import type { Experiment } from "../bindings";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Without "<", nothing in the JSON can end its script element. */
export function element(experiment: Experiment, attributes = ""): string {
  const json = JSON.stringify(experiment).replaceAll("<", "\\u003c");
  return `<neuron-lab${attributes}><script type="application/json">${json}</script></neuron-lab>`;
}

export function scriptSnippet(experiment: Experiment, home: string): string {
  return `<script type="module" src="${escapeHtml(home)}neuron-lab.js"></script>\n${element(experiment)}`;
}

export function iframeSnippet(experiment: Experiment, home: string, fragment: string): string {
  const title = escapeHtml(experiment.title ?? "Neuron Lab");
  const height = experiment.view?.panel ? 1100 : 740;
  return `<iframe src="${escapeHtml(home)}embed.html${fragment}" title="${title}" width="100%" height="${height}" style="border: 0" loading="lazy"></iframe>`;
}

export function wholePage(experiment: Experiment, script: string): string {
  return `<!doctype html>
<html lang="${experiment.view?.lang ?? "en"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${escapeHtml(experiment.title ?? "Neuron Lab")}</title>
<main style="max-width: 72rem; margin: auto">${element(experiment)}</main>
<script>${script}</script>
</html>
`;
}
