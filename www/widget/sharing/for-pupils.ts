// "What pupils get": the picture, controls, panels and locks of what is shared.
import { type TemplateResult, html, nothing } from "lit-html";
import type { AccessField, Panel, View } from "../../bindings";
import { toJson } from "../../engine/core";
import type { Widget } from "../state/widget";
import { checklist, field, selectField } from "../../controls/controls";

/** A list for each control: free, locked or hidden. Levels that are looser than those of `least` are left out. */
export function accessFields(
  { words, rules }: Pick<Widget, "words" | "rules">,
  view: View,
  least: View,
  set: (changes: View) => void,
): TemplateResult[] {
  const list = ({ label, options, chosen }: AccessField) =>
    selectField(label, options[chosen]![0], options, ([locked, hidden]) => set({ locked, hidden }));
  return rules.accessFields(words, toJson(view), toJson(least)).map(list);
}

export function hasLocks(widget: Widget): boolean {
  return !(["points", "transport", "settings", "models"] as const).every((control) => widget.allows(control));
}

/** Only what the widget itself allows is on offer, so a pupil cannot make a link without the locks. */
export function forPupils(
  widget: Widget<"handedOut" | "work" | "setHandout" | "hasOverview">,
): TemplateResult {
  const { say } = widget.words;
  const { title, view = {} } = widget.handedOut;
  const set = (changes: View) => widget.setHandout({ view: { ...widget.work!.handout.view, ...changes } });
  const choices = widget.ask.choicesForPupils(widget.hasOverview);
  const panels = view.panels ?? choices.panels.map(([panel]) => panel);
  const { controls } = view;

  const offer = (ticked: Panel[]) => {
    const offersShare = ticked.includes("share");
    if (offersShare !== panels.includes("share")) widget.setHandout({ offersShare });
    else set({ panels: offersShare ? ticked : [...ticked, "share"] });
  };
  const retitle = ({ target }: Event) => widget.setHandout({ title: (target as HTMLInputElement).value });
  const opener = (label: string, none: string, options: [Panel, string][]) =>
    selectField(label, view.panel, [[undefined, none], ...options], (panel) =>
      widget.setHandout({ panel: panel ?? "none" }),
    );
  const openers = choices.panels.filter(([panel]) => panel !== "share" && panels.includes(panel));
  const group = (legend: string, list: unknown) =>
    html`<fieldset>
      <legend class="note">${legend}</legend>
      ${list}
    </fieldset>`;
  const access = accessFields(widget, view, widget.view, set);
  const reachesLab = controls?.includes("more") ?? true;
  return html`<details>
    <summary>${say("share.pupils")}</summary>
    <div class="fields">
      ${reachesLab ? field(say("share.title"), html`<input type="text" .value=${title ?? ""} @input=${retitle} />`) : nothing}
      ${controls ? opener(say("share.picture"), say("plot.data"), choices.pictures) : opener(say("share.openPanel"), say("share.noPanel"), openers)}
      ${reachesLab ? access : access[0]}
    </div>
    ${
      controls
        ? group(
            say("share.controls"),
            checklist(controls, choices.controls, (ticked) => set({ controls: ticked })),
          )
        : nothing
    }
    ${reachesLab ? group(say("share.panels"), checklist(panels, choices.panels, offer)) : nothing}
  </details>`;
}
