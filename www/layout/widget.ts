// The widget's layout. The plot and the slider come first; everything else waits to be asked for.
import { type TemplateResult, html, nothing } from "lit-html";
import { pictures } from "../panels";
import { Importer } from "../panels/import/importer";
import { draftReminder } from "../panels/import/view";
import type { Keeper } from "../saved/keeper";
import type { Store } from "../store/store";
import { button, progressBar } from "../views/controls";
import { aboutData, dataPlot, scoreStrip } from "../views/data-plot";
import { fullScreenButton } from "../views/full-screen-button";
import { gallery } from "../views/gallery";
import { lossBar } from "../views/loss-bar";
import { modelChips } from "../views/models";
import { notices } from "../views/notices";
import { pointTools } from "../views/point-tools";
import { readout } from "../views/readout";
import { summary } from "../views/summary";
import { transport } from "../views/transport";
import { isOnOffer, openPanel, panelBar } from "./panel-bar";
import { savedBar } from "./saved-bar";

/** Until the widget has started. Tab stops here, which starts it. */
export function waiting(store: Store): TemplateResult {
  const loading = store.words.say("loading");
  return html`<div class="waiting" role="group" tabindex="0" aria-label="Neuron Lab">
    ${trouble(store)} ${store.trouble.cause ? nothing : html`<p>${loading}</p>`}
  </div>`;
}

export function widget(store: Store, keeper?: Keeper): TemplateResult {
  const { title } = store.doc;
  return html`<div
    role="group"
    aria-label=${title ?? "Neuron Lab"}
    @keydown=${(event: KeyboardEvent) => undoKeys(store, event)}
    @dragover=${(event: DragEvent) => takesData(store) && event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    @drop=${(event: DragEvent) => offer(store, event, event.dataTransfer?.files[0])}
    @paste=${(event: ClipboardEvent) => isTyping(event) || offer(store, event, event.clipboardData?.getData("text"))}
  >
    ${store.staging.isCompact ? compactLayout(store) : wholeLayout(store)}
    ${keeper ? savedBar(store, keeper) : nothing} ${trouble(store)} ${summary(store)}
  </div>`;
}

function wholeLayout(store: Store): TemplateResult {
  const { concealed } = store;
  const panel = openPanel(store);
  const strip = scoreStrip(store);
  const hasTwoColumns = panel !== undefined || strip !== nothing;
  const classes = [
    hasTwoColumns && "two-columns",
    panel && store.view.panel === "overview" && "with-overview",
    panel && store.view.panels?.[0] === "draw" && !store.doc.title && "for-drawing",
  ];
  return html`<div class="layout ${classes.filter(Boolean).join(" ")}">
    <div class="main">
      ${heading(store)} ${mainPicture(store)} ${veil(store)}
      <div class="under" ?inert=${concealed}>
        ${timeline(store)} ${lossBar(store)} ${readout(store)} ${notices(store)} ${draftReminder(store)}
        ${aboutData(store)} ${pointTools(store)}
      </div>
    </div>
    <div class="aside" ?inert=${concealed}>
      ${strip === nothing ? nothing : html`<div class="scores">${strip}</div>`}
      <div class="side">${panelBar(store)} ${panel ?? nothing}</div>
    </div>
  </div>`;
}

/** An open panel that is a picture takes the place of the data plot. */
function compactLayout(store: Store): TemplateResult {
  const { panel } = store.view;
  const picture = panel && isOnOffer(store, panel) ? pictures[panel] : undefined;
  return html`<div class="layout compact">
    <div class="main">
      ${heading(store)}
      ${picture ? html`<div class="stage" ?inert=${store.concealed}>${picture(store)}</div>` : mainPicture(store)}
      ${veil(store)}
      <div class="under" ?inert=${store.concealed}>
        ${timeline(store)} ${lossBar(store)} ${readout(store)} ${notices(store)}
      </div>
    </div>
  </div>`;
}

function heading(store: Store): TemplateResult {
  const { title } = store.doc;
  return html`${title ? html`<p class="title">${title}</p>` : nothing}
    <div class="top quiet">${modelChips(store)} ${fullScreenButton(store)}</div>`;
}

function mainPicture(store: Store): TemplateResult {
  return store.outline.image ? gallery(store) : dataPlot(store);
}

/** The slider, or while the core is at work its progress. */
function timeline(store: Store): TemplateResult {
  const { words } = store;
  const { progress, seekProgress } = store.runner;
  return html`${progress === undefined ? transport(store) : progressBar(words, words.say("training"), progress, () => store.core.lab.stop())}
  ${seekProgress === undefined ? nothing : progressBar(words, words.say("working"), seekProgress, () => store.seek(store.report.iteration))}`;
}

function veil(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  if (!store.concealed) return nothing;
  return html`<div class="veil">
    <p class="row">
      ${say("concealed.about")} ${button(say("concealed.show"), () => store.host.unconceal())}
    </p>
  </div>`;
}

/** It clings to the foot of the screen, so that it is seen from anywhere in a tall widget. */
function trouble(store: Store): TemplateResult {
  const { say } = store.words;
  const { cause, retry } = store.trouble;
  const dismiss = () => {
    store.trouble.clear();
    store.update();
  };
  const again = () => {
    dismiss();
    retry?.();
  };
  const message = () =>
    html`<div class="notice bad row">
      <p>${store.words.explain(cause!)}</p>
      ${retry ? button(say(cause!.code === "crash" ? "restart" : "retry"), again) : nothing}
      ${cause!.code === "crash" && store.work && store.changed ? button(say("reset"), () => store.abandon()) : nothing}
      ${store.ready ? button(say("dismiss"), dismiss, { icon: "close" }) : nothing}
    </div>`;
  return html`<div class="trouble" role=${cause ? "alert" : nothing}>${cause ? message() : nothing}</div>`;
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
  void store.local(Importer).open(source);
}
