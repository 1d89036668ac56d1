// "What pupils get": the title, panels and locks of what is shared.
import { type TemplateResult, html } from "lit-html";
import type { Control, Panel, View } from "../../bindings";
import type { Words } from "../../i18n/words";
import type { Widget } from "../state/widget";
import { checklist, field, selectField } from "../../controls/controls";

const CONTROLS = ["points", "transport", "settings", "models"] as const;
/** From the loosest to the strictest. */
const ACCESS = ["free", "locked", "hidden"] as const;

function accessTo(control: Control, { hidden, locked }: View): (typeof ACCESS)[number] {
  return hidden?.includes(control) ? "hidden" : locked?.includes(control) ? "locked" : "free";
}

/** A list for each control: free, locked or hidden. Levels that are looser than those of `least` are left out. */
export function accessFields(
  { say }: Words,
  view: View,
  least: View,
  set: (changes: View) => void,
): TemplateResult[] {
  return CONTROLS.map((control) => {
    const having = (list: Control[] = [], has: boolean) => [
      ...list.filter((other) => other !== control),
      ...(has ? [control] : []),
    ];
    const levels = ACCESS.slice(ACCESS.indexOf(accessTo(control, least)));
    return selectField(
      say(`control.${control}`),
      accessTo(control, view),
      levels.map((level) => [level, say(`access.${level}`)]),
      (level) =>
        set({
          locked: having(view.locked, level === "locked"),
          hidden: having(view.hidden, level === "hidden"),
        }),
    );
  });
}

export function hasLocks(widget: Widget): boolean {
  return !CONTROLS.every((control) => widget.allows(control));
}

/** Only what the widget itself allows is on offer, so a pupil cannot make a link without the locks. */
export function forPupils(widget: Widget<"handedOut" | "work" | "setHandout">): TemplateResult {
  const { say } = widget.words;
  const { title, view = {} } = widget.handedOut;
  const chosen = widget.work!.handout.view;
  const set = (changes: View) => widget.setHandout({ view: { ...chosen, ...changes } });
  const all = widget.rules.allPanels();
  const panels = view.panels ?? all;
  const onOffer = widget.view.locked?.length ? (widget.view.panels ?? all) : all;
  const named = (panel: Panel): [Panel, string] => [panel, say(`panel.${panel}`)];

  const offer = (ticked: Panel[]) => {
    const offersShare = ticked.includes("share");
    if (offersShare !== panels.includes("share")) widget.setHandout({ offersShare });
    else set({ panels: offersShare ? ticked : [...ticked, "share"] });
  };
  const retitle = ({ target }: Event) => widget.setHandout({ title: (target as HTMLInputElement).value });
  const openers: [Panel | undefined, string][] = [
    [undefined, say("share.noPanel")],
    ...panels.filter((panel) => panel !== "share").map(named),
  ];
  return html`<details>
    <summary>${say("share.pupils")}</summary>
    <div class="fields">
      ${field(say("share.title"), html`<input type="text" .value=${title ?? ""} @input=${retitle} />`)}
      ${selectField(say("share.openPanel"), view.panel, openers, (panel) => widget.setHandout({ panel: panel ?? "none" }))}
      ${accessFields(widget.words, view, widget.view, set)}
    </div>
    <fieldset>
      <legend class="note">${say("share.panels")}</legend>
      ${checklist(panels, onOffer.map(named), offer)}
    </fieldset>
  </details>`;
}
