// The row of buttons that opens panels, and the open one.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Panel, PanelBar } from "../../bindings";
import { button } from "../../controls/controls";
import type { Store } from "../state/store";
import { PANELS } from "./panels";

export function panelBar(store: Store, { tabs, siblings, open }: PanelBar): TemplateResult {
  const tab = ([label, panel, expanded]: PanelBar["tabs"][number]) =>
    button(label, () => store.setView({ panel: expanded ? undefined : panel }), { expanded });
  const pill = ([panel, label]: [Panel, string]) =>
    button(label, () => store.setView({ panel }), { pressed: panel === open });
  return html`${tabs.length > 0 ? html`<div class="tabs">${tabs.map(tab)}</div>` : nothing}
  ${siblings.length > 0 ? html`<div class="row pills">${siblings.map(pill)}</div>` : nothing}`;
}

export function openPanel(store: Store, panel: Panel): TemplateResult {
  return html`<div class="panel" role="group" aria-label=${store.words.say(`panel.${panel}`)}>
    ${PANELS[panel].show(store)}
  </div>`;
}

/** Beside the data plot, a panel that has no picture is shown whole. */
export function panelPicture(store: Store): unknown {
  const { panel, outline } = store;
  if (
    !panel ||
    !(outline.pictures.includes(panel) || (store.offers("plot") && outline.panels.includes(panel)))
  )
    return undefined;
  const { picture, show } = PANELS[panel];
  return html`<div class="${store.offers("plot") ? "panel" : "stage"} stacked">
    ${(picture ?? show)(store)}
  </div>`;
}
