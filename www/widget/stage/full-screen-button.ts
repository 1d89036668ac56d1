// The button for the full screen. It stands beside the models' chips, or among the tools in a narrow widget.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../state/store";
import { button } from "../../controls/controls";

export function fullScreenButton(store: Store): TemplateResult | typeof nothing {
  const { fullScreen, fill } = store.staging;
  if (fill && !fullScreen) return nothing;
  const label = store.words.say(fullScreen ? "fullScreen.leave" : "fullScreen.enter");
  const toggle = () => store.host.setFullScreen(!fullScreen);
  return html`<span class="expander"
    >${button(label, toggle, { icon: fullScreen ? "close" : "expand" })}</span
  >`;
}
