// A figure with `controls`: one picture, and round it exactly what the author has listed.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Readout } from "../../bindings";
import { button, note, notice } from "../../controls/controls";
import { extraInputs, layerEditor } from "../network/network";
import { formulaFields } from "../parts/formula-field";
import { Settings } from "../parts/settings";
import { classLegend } from "../stage/data-plot";
import { pointTools } from "../stage/point-tools";
import { findings, modelChips } from "../stage/readout";
import type { Store } from "../state/store";
import { Explorer } from "../training/landscape-explorer";

/** Nothing for one that does not apply to the picked model. */
function settingControl(store: Store, settings: Settings, key: string): unknown {
  const field = settings.find(key);
  const { network } = store.spec ?? {};
  if (field?.hasSlider) return settings.slider(key, store.local(Explorer).heldStill);
  if (field) return settings.control(field);
  if (network && key === "hidden") return html`<div class="stacked">${layerEditor(store)}</div>`;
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
  const more = button(store.words.say("figure.more"), () => store.host.setFullScreen(true));
  return html`<div class="layout small">
    <div class="main">
      ${store.offers("legend") ? html`<div class="row">${modelChips(store, readout)} ${classLegend(store)}</div>` : nothing}
      ${picture}
      <div class="under" ?inert=${store.concealed}>
        ${store.offers("equation") ? findings(store, readout) : nothing} ${timeline}
        <fieldset class="settings" ?disabled=${!store.allows("settings")}>
          ${keys.map((key) => settingControl(store, settings, key))}
        </fieldset>
        ${store.offers("tools") ? pointTools(store) : nothing}
        ${store.offers("more") ? html`<span class="more">${more}</span>` : nothing}
        ${readout.brokeDown ? readout.notices.map((text) => notice(text)) : nothing}
        ${note(store.doc.data.credit)}
      </div>
    </div>
  </div>`;
}
