// The row of buttons that opens panels.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Panel } from "../bindings";
import { panels as views } from "../panels";
import { PANELS, PANEL_GROUPS } from "../store/handout";
import type { Store } from "../store/store";
import { button } from "../views/controls";
import { inputNames } from "../views/names";

/** With more panels than this on offer, they are sorted into the groups. */
const MOST_BUTTONS = 4;
/** A neuron with more inputs than this cannot be drawn. */
const MOST_DRAWN_INPUTS = 8;

function fits(store: Store, panel: Panel): boolean {
  const { spec } = store;
  const takes = (key: string) => spec?.takes.includes(key) ?? false;
  const hasPictures = store.outline.image !== undefined;
  switch (panel) {
    case "table":
    case "share":
      return true;
    case "layers":
      return !hasPictures;
    case "pictures":
    case "draw":
      return hasPictures && spec !== undefined;
    case "fool":
      return hasPictures && spec !== undefined && store.task !== "number";
    case "data":
      return store.shows("points");
    case "settings":
      return store.shows("settings") || store.shows("models");
    case "landscape":
      return spec?.neuron !== undefined;
    case "overview":
      return [store.original, store.doc].some((own) => own?.view?.panel === "overview");
    case "neuron":
      return (
        spec?.neuron !== undefined && spec.outputs === 1 && inputNames(store).length <= MOST_DRAWN_INPUTS
      );
    case "space":
      return Boolean(spec?.spaces.length);
    case "warp":
      return Boolean(spec?.network?.hidden.length) && !hasPictures && store.features > 1;
    case "sigmoid":
      return spec?.givesProbability === true && store.task === "two";
    case "network":
      return spec?.network !== undefined;
    case "sweep":
      return (takes("degree") && !spec?.handPlaced) || takes("hidden");
    case "rare":
      return takes("neighbourhood") && store.task === "two";
    case "neighbourhoods":
      return takes("neighbourhood") && store.shows("settings");
    case "follow":
    case "fewest":
      return spec?.network?.neighbourhood !== undefined;
    default:
      return spec !== undefined;
  }
}

export function isOnOffer(store: Store, panel: Panel): boolean {
  return (store.view.panels?.includes(panel) ?? true) && fits(store, panel);
}

export function panelBar(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  const panels = PANELS.filter((panel) => isOnOffer(store, panel));
  const open = store.view.panel;
  const opener = (label: string, members: Panel[]) => {
    const expanded = open !== undefined && members.includes(open);
    return button(label, () => store.setView({ panel: expanded ? undefined : members[0] }), { expanded });
  };
  if (panels.length === 0) return nothing;
  if (panels.length <= MOST_BUTTONS) {
    return html`<div class="tabs">${panels.map((panel) => opener(say(`panel.${panel}`), [panel]))}</div>`;
  }
  const groups = (Object.entries(PANEL_GROUPS) as [keyof typeof PANEL_GROUPS, Panel[]][])
    .map(([name, members]) => ({ name, members: members.filter((panel) => panels.includes(panel)) }))
    .filter(({ members }) => members.length > 0);
  const siblings = groups.find(({ members }) => open && members.includes(open))?.members ?? [];
  const pill = (panel: Panel) =>
    button(say(`panel.${panel}`), () => store.setView({ panel }), { pressed: panel === open });
  return html`<div class="tabs">
      ${groups.map(({ name, members }) => opener(say(`group.${name}`), members))}
    </div>
    ${siblings.length > 1 ? html`<div class="row pills">${siblings.map(pill)}</div>` : nothing}`;
}

export function openPanel(store: Store): TemplateResult | undefined {
  const { panel } = store.view;
  if (!panel || !isOnOffer(store, panel)) return undefined;
  return html`<div class="panel" role="group" aria-label=${store.words.say(`panel.${panel}`)}>
    ${views[panel](store)}
  </div>`;
}
