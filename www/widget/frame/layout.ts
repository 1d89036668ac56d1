// The widget's layout. The plot and the slider come first; everything else waits to be asked for.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Readout } from "../../bindings";
import { button, progressBar } from "../../controls/controls";
import { Importer } from "../data/importer";
import { nameTag } from "../data/name-tag";
import { draftReminder } from "../data/workbench";
import { formulaFields } from "../parts/formula-field";
import { closeMenus } from "../plot/plot";
import { aboutData, dataPlot, scoreStrip } from "../stage/data-plot";
import { fullScreenButton } from "../stage/full-screen-button";
import { gallery } from "../stage/gallery";
import { pointTools } from "../stage/point-tools";
import { modelChips, results } from "../stage/readout";
import { summary } from "../stage/summary";
import { transport } from "../stage/transport";
import type { Keeper } from "../state/keeper";
import type { Store } from "../state/store";
import { landscapeFigure, rateOnLandscape } from "../training/landscape";
import { openPanel, panelBar, panelPicture } from "./panel-bar";
import { savedBar } from "./saved-bar";
import { smallFigure } from "./small-figure";

/** Until the widget has started. Tab stops here, which starts it. */
export function waiting(store: Store): TemplateResult {
  const loading = store.words.say("loading");
  return html`<div class="waiting" role="group" tabindex="0" aria-label="Neuron Lab">
    ${trouble(store)} ${store.trouble.cause ? nothing : html`<p>${loading}</p>`}
  </div>`;
}

export function layout(store: Store, keeper?: Keeper): TemplateResult {
  const { title } = store.doc;
  const readout = store.ask.readout();
  return html`<div
    role="group"
    aria-label=${title ?? "Neuron Lab"}
    @keydown=${(event: KeyboardEvent) => (event.key === "Escape" ? closeMenus(store) : undoKeys(store, event))}
    @dragover=${(event: DragEvent) => takesData(store) && event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    @drop=${(event: DragEvent) => offer(store, event, event.dataTransfer?.files[0])}
    @paste=${(event: ClipboardEvent) => isTyping(event) || offer(store, event, event.clipboardData?.getData("text"))}
  >
    ${(store.controls ? smallLayout : wholeLayout)(store, readout)}
    ${keeper ? savedBar(store, keeper) : nothing} ${trouble(store)} ${summary(store)}
  </div>`;
}

function wholeLayout(store: Store, readout: Readout): TemplateResult {
  const { title } = store.doc;
  const bar = store.ask.panelBar(
    store.outline.panels.filter((own) => own !== "overview" || store.hasOverview),
  );
  const panel = bar.open && !store.concealed ? openPanel(store, bar.open) : undefined;
  const strip = store.concealed ? nothing : scoreStrip(store);
  const classes = [
    (panel || strip !== nothing) && "two-columns",
    panel && `with-${bar.open}`,
    panel && store.view.panels?.[0] === "draw" && !title && "for-drawing",
  ];
  const under = () =>
    html`<div class="under">
      ${timeline(store)} ${results(store, readout)} ${draftReminder(store)}
      ${store.outline.isFunction ? [rateOnLandscape(store), formulaFields(store, "function")] : aboutData(store)}
      ${pointTools(store)}
    </div>`;
  return html`<div class="layout ${classes.filter(Boolean).join(" ")}">
    <div class="main">
      ${title ? html`<p class="title">${title}</p>` : nothing}
      <div class="top quiet">${modelChips(store, readout)} ${fullScreenButton(store)}</div>
      ${mainPicture(store)} ${store.concealed ? veil(store) : under()}
    </div>
    <div class="aside" ?hidden=${store.concealed}>
      ${strip === nothing ? nothing : html`<div class="scores">${strip}</div>`}
      <div class="side">${panelBar(store, bar)} ${panel ?? nothing}</div>
    </div>
  </div>`;
}

function smallLayout(store: Store, readout: Readout): TemplateResult {
  if (store.concealed)
    return html`<div class="layout small"><div class="main">${mainPicture(store)} ${veil(store)}</div></div>`;
  const picture = panelPicture(store);
  const pictures = [!picture || store.offers("plot") ? mainPicture(store) : nothing, picture];
  return smallFigure(store, readout, pictures, timeline(store));
}

function mainPicture(store: Store): TemplateResult {
  if (store.outline.isFunction)
    return html`<div class="stage" ?inert=${store.concealed}>
      ${store.spec ? landscapeFigure(store) : nothing}
    </div>`;
  return store.outline.image ? gallery(store) : dataPlot(store, nameTag(store));
}

/** The slider, or while the core is at work its progress. */
function timeline(store: Store): TemplateResult {
  const { words } = store;
  const { progress, seekProgress, isTrying } = store.runner;
  return html`${progress === undefined ? transport(store) : progressBar(words, words.say(isTrying ? "training.trials" : "training"), progress, () => store.runner.lab!.stop())}
  ${seekProgress === undefined ? nothing : progressBar(words, words.say("working"), seekProgress, () => store.seek(store.report.iteration))}`;
}

function veil({ words: { say }, host }: Store): TemplateResult {
  return html`<p class="row note veil">
    ${say("concealed.about")} ${button(say("concealed.show"), () => host.unconceal())}
  </p>`;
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
  return !store.controls && store.allows("points") && (store.view.panels?.includes("data") ?? true);
}

/** A dropped file or pasted cells open the importer's preview. */
function offer(store: Store, event: Event, source: File | string | undefined): void {
  if (!source || !takesData(store)) return;
  event.preventDefault();
  store.setView({ panel: "data" });
  void store.local(Importer).open(source);
}
