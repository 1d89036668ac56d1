// The row of buttons that opens panels.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Panel } from "../../bindings";
import { button } from "../../controls/controls";
import type { Store } from "../state/store";
import { GROUPS } from "../state/widget";
import { PANELS } from "./panels";

/** With more panels than this on offer, they are sorted into the groups. */
const MOST_BUTTONS = 4;

/** The overview is only for a figure that opens on it. */
function onOffer({ outline, original, doc }: Store): Panel[] {
  const hasOverview = [original, doc].some((own) => own?.view?.panel === "overview");
  return outline.panels.filter((panel) => panel !== "overview" || hasOverview);
}

export function panelBar(store: Store): TemplateResult | typeof nothing {
  const { say } = store.words;
  const panels = onOffer(store);
  const open = store.view.panel;
  const opener = (label: string, members: Panel[]) => {
    const expanded = open !== undefined && members.includes(open);
    return button(label, () => store.setView({ panel: expanded ? undefined : members[0] }), { expanded });
  };
  if (panels.length === 0) return nothing;
  if (panels.length <= MOST_BUTTONS) {
    return html`<div class="tabs">${panels.map((panel) => opener(say(`panel.${panel}`), [panel]))}</div>`;
  }
  const groups = GROUPS.map((name) => ({
    name,
    members: panels.filter((panel) => PANELS[panel].group === name),
  })).filter(({ members }) => members.length > 0);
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
  if (!panel || !onOffer(store).includes(panel)) return undefined;
  return html`<div class="panel" role="group" aria-label=${store.words.say(`panel.${panel}`)}>
    ${PANELS[panel].show(store)}
  </div>`;
}

export function panelPicture(store: Store): unknown {
  const { panel } = store.view;
  return panel && onOffer(store).includes(panel) ? PANELS[panel].picture?.(store) : undefined;
}
