// The widget as it will be once it is shared: a small picture of it, and the height that a frame needs for it.
import { html, render } from "lit-html";
import type { Experiment } from "../../bindings";
import { cssOf } from "../../style/look";
import { type PlotCanvas, paintIfChanged } from "../plot/painting";
import type { Preview, Store } from "../state/store";
import { layout } from "./layout";

/** A frame must be high enough at any width. Each of these is the narrowest or the widest of a layout. */
const FRAME_WIDTHS = [320, 539, 899];
/** What the picture is shrunk to fit. */
const ROOM = { width: 280, height: 240 };

/** `experiment` differs from the store's only in its title and view. */
export function previewOf(store: Store, root: ShadowRoot, experiment: Experiment): Preview {
  const picture = Object.assign(document.createElement("div"), { inert: true });
  // Its own root keeps its controls and plots from being taken for the widget's.
  const inside = picture.attachShadow({ mode: "closed" });
  inside.adoptedStyleSheets = root.adoptedStyleSheets;
  root.append(picture);
  const height = store.asIfShowing(experiment, () => {
    const lab = html`<div class="lab" .style=${cssOf(store.look)}>${layout(store)}</div>`;
    render(html`<div class="box miniature">${lab}</div>`, inside);
    const box = inside.querySelector<HTMLElement>(".box")!;
    const heightAt = (width: number) => ((box.style.width = `${width}px`), box.offsetHeight);
    const highest = Math.max(...FRAME_WIDTHS.map(heightAt));
    const width = store.controls ? 380 : experiment.view?.panel ? 900 : 640;
    box.style.scale = String(Math.min(ROOM.width / width, ROOM.height / heightAt(width)));
    for (const canvas of box.querySelectorAll<PlotCanvas>("canvas.plot"))
      paintIfChanged(store, canvas, [canvas.clientWidth, canvas.clientHeight], 1);
    return highest;
  });
  picture.remove();
  return { picture, height };
}
