// A canvas that the core draws on, with the same content as a table and as a file.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Store } from "../store/store";
import { button, table } from "./controls";
import { type Picture, type PlotCanvas, repaintWiped, savePlot } from "./painting";

export interface Plot extends Picture {
  title: string;
  /** What the plot shows now, for those who cannot see it. */
  summary: string;
  /** A head, and then rows. */
  numbers: () => [string[], ...string[][]];
  /** Says what units those numbers are in, where the plot's own are others. */
  numbersNote?: string;
  handling?: Handling;
}

/** What pointers and keys do on a plot. */
export interface Handling {
  /** Says what the keys do. */
  keys: string;
  listeners: { [Type in Handled]?: (event: HTMLElementEventMap[Type]) => void };
  /** Buttons for what a drag does, which go in the plot's menu. */
  buttons?(): unknown;
  /** Lies over the plot's top right corner. */
  corner?: unknown;
}

type Handled =
  | "pointerdown"
  | "pointermove"
  | "pointerup"
  | "pointercancel"
  | "pointerleave"
  | "touchstart"
  | "touchmove"
  | "touchend"
  | "wheel"
  | "contextmenu"
  | "click"
  | "keydown"
  | "blur";

/** Tables beside plots stop here. The Table panel and the export have every row. */
export const MOST_ROWS = 100;

class Menus {
  readonly open = new Set<string>();
  readonly reachedByKeys = new Set<string>();
}

function canvas(store: Store, plot: Plot): TemplateResult {
  return html`<canvas
    class="plot ${plot.subject.kind}"
    role="img"
    aria-label="${plot.title}. ${plot.summary}"
    .style=${plot.height ? `height:${plot.height}px` : ""}
    .plot=${plot}
    @contextrestored=${(event: Event) => repaintWiped(store, event.target as PlotCanvas)}
  ></canvas>`;
}

/** The canvas, inside something that takes the focus if the plot can be handled. */
export function surface(store: Store, plot: Plot): TemplateResult {
  if (!plot.handling) return canvas(store, plot);
  const { keys, listeners, corner } = plot.handling;
  // A listener that is not passive can keep a pinch or a drag from moving the page.
  const on = (type: Handled) =>
    listeners[type] ? { handleEvent: listeners[type], passive: false } : nothing;
  // Tab lets go on the element that it has moved the focus to.
  const keyUp = () => {
    store.local(Menus).reachedByKeys.add(plot.subject.kind);
    store.update();
  };
  return html`<div class="handled">
    <div
      class="surface ${plot.subject.kind}"
      tabindex="0"
      role="application"
      aria-label=${plot.title}
      aria-description=${keys}
      @pointerdown=${on("pointerdown")}
      @pointermove=${on("pointermove")}
      @pointerup=${on("pointerup")}
      @pointercancel=${on("pointercancel")}
      @pointerleave=${on("pointerleave")}
      @touchstart=${on("touchstart")}
      @touchmove=${on("touchmove")}
      @touchend=${on("touchend")}
      @wheel=${on("wheel")}
      @contextmenu=${on("contextmenu")}
      @click=${on("click")}
      @keydown=${on("keydown")}
      @keyup=${keyUp}
      @blur=${on("blur")}
    >
      ${canvas(store, plot)}
    </div>
    ${corner ? html`<div class="corner">${corner}</div>` : nothing}
  </div>`;
}

/** Once a plot has been reached by keyboard, its keys stay explained, so that nothing moves. */
export function keysNote(store: Store, plot: Plot): TemplateResult | typeof nothing {
  const isShown = plot.handling && store.local(Menus).reachedByKeys.has(plot.subject.kind);
  return isShown ? html`<p class="note keys">${plot.handling!.keys}</p>` : nothing;
}

export function menuButton(store: Store, plot: Plot): TemplateResult {
  const open = store.local(Menus).open;
  const kind = plot.subject.kind;
  const toggle = () => {
    if (!open.delete(kind)) open.add(kind);
    store.update();
  };
  return button(store.words.say("plot.more", { title: plot.title }), toggle, {
    icon: "more",
    expanded: open.has(kind),
  });
}

export function menu(store: Store, plot: Plot): TemplateResult | typeof nothing {
  if (!store.local(Menus).open.has(plot.subject.kind)) return nothing;
  const [head, ...rows] = plot.numbers();
  const save = (format: "svg" | "png") =>
    button(store.words.say(`plot.${format}`), () =>
      store.attempt(() => store.start().then(() => savePlot(store, plot, format))),
    );
  return html`<div class="plot-menu">
    <div class="row">${save("svg")}${save("png")}${plot.handling?.buttons?.()}</div>
    ${table(plot.title, head, rows)}
    ${plot.numbersNote ? html`<p class="note">${plot.numbersNote}</p>` : nothing}
  </div>`;
}

export function figure(store: Store, plot: Plot, legend: unknown = nothing): TemplateResult {
  return html`<div class="figure">
    <div class="row heading"><strong>${plot.title}</strong>${legend}${menuButton(store, plot)}</div>
    ${surface(store, plot)} ${keysNote(store, plot)} ${menu(store, plot)}
  </div>`;
}
