// A figure with `controls`: one picture, and round it exactly what the author has listed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Readout } from "../../bindings";
import { button, notice } from "../../controls/controls";
import { recipeField } from "../data/ready-made";
import { thresholdSlider } from "../evaluation/evaluation";
import { extraInputs, layerEditor } from "../network/network";
import { formulaFields } from "../parts/formula-field";
import { Settings } from "../parts/settings";
import { classLegend } from "../stage/data-plot";
import { pointTools } from "../stage/point-tools";
import { findings, modelChips } from "../stage/readout";
import type { Store } from "../state/store";
import { weightSliders } from "../training/graphs";
import { Explorer } from "../training/landscape-explorer";

/** Nothing for one that does not apply to the picked model. */
function settingControl(store: Store, settings: Settings, key: string): unknown {
  const field = settings.find(key);
  const { network } = store.spec ?? {};
  const { recipe } = store.outline;
  if (key === "size") return recipe && store.allows("points") ? recipeField(store, recipe, key) : nothing;
  if (key === "startWeights" && store.ask.weightsToSlide().length > 0) return weightSliders(store);
  if (key === "threshold" && store.panel === "evaluation") return thresholdSlider(store);
  if (field?.hasSlider) return settings.slider(key, store.local(Explorer).heldStill);
  if (field) return settings.control(field);
  // The network's own picture has these under its columns.
  if (network && key === "hidden") return store.panel === "network" ? nothing : layerEditor(store);
  return network && key === "extraInputs" ? extraInputs(store) : formulaFields(store, key);
}

export function smallFigure(
  store: Store,
  readout: Readout,
  picture: unknown,
  timeline: unknown,
): TemplateResult {
  const settings = new Settings(store);
  const keys = store.shows("settings") ? store.controls! : [];
  const { credit } = store.doc.data;
  const more = button(store.words.say("figure.more"), () => store.host.setFullScreen(true));
  return html`<div class="layout small ${store.offers("plot") ? "paired" : ""}">
    <div class="main">
      ${store.offers("legend") ? html`<div class="row top">${modelChips(store, readout)} ${classLegend(store)}</div>` : nothing}
      ${picture}
      <div class="under">
        ${store.offers("equation") ? findings(store, readout) : nothing} ${timeline}
        <fieldset class="settings" ?disabled=${!store.allows("settings")}>
          ${keys.map((key) => settingControl(store, settings, key))}
        </fieldset>
        ${store.offers("points") ? pointTools(store) : nothing}
        ${credit ? html`<p class="note credit">${credit}</p>` : nothing}
        ${store.offers("more") ? html`<span class="more">${more}</span>` : nothing}
        ${readout.brokeDown ? readout.notices.map((text) => notice(text)) : nothing}
      </div>
    </div>
  </div>`;
}
