// The widget's layout. The plot and the slider come first; everything else waits to be asked for.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Cause } from "../engine/failure";
import type { Store } from "../store/store";
import { button, progressBar } from "./controls";
import { aboutData, dataPlot, scoreStrip } from "./data-plot";
import { modelChips } from "./models";
import { openPanel, panelBar } from "./panel-bar";
import { pointTools } from "./point-tools";
import { notices, readout, summary } from "./readout";
import { transport } from "./transport";

export function widget(store: Store, restart: () => void): TemplateResult {
  const { say } = store.words;
  const trouble = html`<div role="alert">
    ${store.trouble ? html`<p class="notice bad">${explain(store, store.trouble)}</p>` : nothing}
  </div>`;
  if (!store.ready) {
    const canRestart = store.trouble && store.experiment;
    return html`<div class="waiting">
      ${trouble} ${store.trouble ? nothing : html`<p>${say("loading")}</p>`}
      ${canRestart ? button(say("restart"), restart) : nothing}
    </div>`;
  }
  const { title } = store.doc;
  const panel = openPanel(store);
  const { progress, seekProgress } = store.runner;
  return html`<div
    class="layout ${panel ? "with-panel" : ""}"
    role="group"
    aria-label=${title ?? "Neuron Lab"}
    @keydown=${(event: KeyboardEvent) => undoKeys(store, event)}
    @dragover=${(event: DragEvent) => takesData(store) && event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    @drop=${(event: DragEvent) => offer(store, event, event.dataTransfer?.files[0])}
    @paste=${(event: ClipboardEvent) => isTyping(event) || offer(store, event, event.clipboardData?.getData("text"))}
  >
    <div class="main">
      ${title ? html`<p class="title">${title}</p>` : nothing} ${modelChips(store)} ${dataPlot(store)}
      ${progress === undefined ? transport(store) : progressBar(store, say("training"), progress, () => store.core.lab.stop())}
      ${seekProgress === undefined ? nothing : progressBar(store, say("working"), seekProgress, () => store.seek(store.report.iteration))}
      ${scoreStrip(store)} ${readout(store)} ${trouble} ${notices(store)} ${aboutData(store)}
      ${pointTools(store)}
    </div>
    <div class="side">${panelBar(store)} ${panel ?? nothing}</div>
    ${summary(store)}
  </div>`;
}

/** A pupil who types in a field should hear of that field, and not of its path in the document. */
function explain(store: Store, cause: Cause): string {
  const key = `setting.${"path" in cause ? cause.path.split(".").at(-1) : ""}`;
  const label = store.ready && "path" in cause && store.words.has(key) ? { path: store.words.say(key) } : {};
  return store.words.explain({ ...cause, ...label });
}

function isTyping(event: Event): boolean {
  return (event.target as Element).matches("input[type=text], textarea");
}

function undoKeys(store: Store, event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["KeyZ", "KeyY"].includes(event.code)) return;
  event.preventDefault();
  if (event.shiftKey || event.code === "KeyY") store.redo();
  else store.undo();
}

function takesData(store: Store): boolean {
  return store.allows("points") && (store.view.panels?.includes("data") ?? true);
}

/** A dropped file or pasted cells open the importer's preview. */
function offer(store: Store, event: Event, source: File | string | undefined): void {
  if (!source || !takesData(store)) return;
  event.preventDefault();
  store.setView({ panel: "data" });
  void store.attempt(async () => store.local((await import("../panels/importer")).Importer).open(source));
}
