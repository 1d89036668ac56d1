// A canvas that the core draws on, with the same content as a table and as a file.
import { type TemplateResult, html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { Caption, Layout, Plot as Subject } from "../../bindings";
import { button, note, progressBar, tableOf } from "../../controls/controls";
import type { Widget } from "../state/widget";
import { download } from "../../share/download";
import { Filming } from "./filming";
import { OF_STUDIES, type Picture, type PlotCanvas, repaintWiped, savePlot } from "./painting";

export type Listeners = { [Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void };

/** What pointers and keys do on a plot. */
export interface Handling {
  /** Says what the keys do. */
  keys: string;
  listeners: Listeners[];
  /** Buttons for what a drag does, which go in the plot's menu. */
  buttons?(): unknown;
  /** Lies over the plot's top right corner. */
  corner?: unknown;
  onLayout?(layout: Layout): void;
}

export interface Plot extends Picture, Caption {
  handling?: Handling;
}

class Menus {
  readonly open = new Set<string>();
  readonly reachedByKeys = new Set<string>();
}

export function closeMenus(widget: Widget): void {
  widget.local(Menus).open.clear();
  widget.update();
}

const listenersOf = new WeakMap<EventTarget, Listeners[]>();

function forward(event: Event): void {
  for (const own of listenersOf.get(event.currentTarget!)!) Reflect.get(own, event.type)?.(event);
}

export function listen(element: Element | undefined, all: Listeners[]): void {
  if (!element || listenersOf.get(element) === all) return;
  listenersOf.set(element, all);
  // A listener that is not passive can keep a pinch or a drag from moving the page.
  for (const type of all.flatMap(Object.keys)) element.addEventListener(type, forward, { passive: false });
}

export function plotOf(widget: Widget, subject: Subject, handling?: Handling): Plot {
  return { subject, ...widget.ask.caption(subject), handling, onLayout: handling?.onLayout };
}

/** The canvas, inside something that takes the focus if the plot can be handled. */
export function surface(widget: Widget, plot: Plot): TemplateResult {
  const { kind } = plot.subject;
  const canvas = html`<canvas
    class="plot ${kind}"
    role="img"
    aria-label="${plot.title}. ${plot.summary}"
    .style=${plot.height ? `height:${plot.height}px` : ""}
    .plot=${plot}
    @contextrestored=${(event: Event) => repaintWiped(widget, event.target as PlotCanvas)}
  ></canvas>`;
  if (!plot.handling) return canvas;
  const { keys, listeners, corner } = plot.handling;
  // Tab lets go on the element that it has moved the focus to.
  const keyUp = () => {
    widget.local(Menus).reachedByKeys.add(kind);
    widget.update();
  };
  return html`<div class="handled">
    <div
      class="surface ${kind}"
      tabindex="0"
      role="application"
      aria-label=${plot.title}
      aria-description=${keys}
      @keyup=${keyUp}
      ${ref((element) => listen(element, listeners))}
    >
      ${canvas}
    </div>
    ${corner && widget.offers("tools") ? html`<div class="corner">${corner}</div>` : nothing}
  </div>`;
}

export function menuButton(
  widget: Widget,
  { subject: { kind }, title }: Plot,
): TemplateResult | typeof nothing {
  if (!widget.offers("tools")) return nothing;
  const { open } = widget.local(Menus);
  const toggle = () => {
    if (!open.delete(kind)) open.add(kind);
    widget.update();
  };
  return button(widget.words.say("plot.more", { title }), toggle, { icon: "more", expanded: open.has(kind) });
}

/** Once a plot has been reached by keyboard, its keys stay explained, so that nothing moves. */
export function underPlot(widget: Widget, plot: Plot): TemplateResult {
  const { open, reachedByKeys } = widget.local(Menus);
  const { subject, title, handling } = plot;
  const save = (format: "svg" | "png") =>
    button(widget.words.say(`plot.${format}`), () => widget.attempt(() => savePlot(widget, plot, format)));
  const filming = widget.local(Filming);
  const job = [...filming.jobs].find(({ kind }) => kind === subject.kind);
  const film = async () => {
    const file = await filming.film(plot);
    if (file) download(file, file.name);
  };
  const stop = () => filming.jobs.delete(job!) && widget.update();
  const hasFilm =
    widget.allows("transport") && widget.result?.iterations && !OF_STUDIES.includes(subject.kind);
  const gif = button(widget.words.say("plot.gif"), () => widget.attempt(film), {
    disabled: job !== undefined,
  });
  const menu = () =>
    html`<div class="plot-menu">
      <div class="row">${save("svg")}${save("png")}${hasFilm ? gif : nothing}${handling?.buttons?.()}</div>
      ${tableOf(title, widget.ask.numbers(subject))}
    </div>`;
  return html`${handling && reachedByKeys.has(subject.kind) ? html`<p class="note keys">${handling.keys}</p>` : nothing}
  ${job ? progressBar(widget.words, widget.words.say("plot.filming"), job.share, stop) : nothing}
  ${open.has(subject.kind) && widget.offers("tools") ? menu() : nothing}`;
}

export function figure(
  widget: Widget,
  subject: Subject,
  legend: unknown = nothing,
  handling?: Handling,
): TemplateResult {
  const plot = plotOf(widget, subject, handling);
  const heading = html`<div class="row heading">
    <strong>${plot.title}</strong>${legend}${menuButton(widget, plot)}
  </div>`;
  return html`<div class="figure">
      ${widget.offers("tools") ? heading : nothing} ${surface(widget, plot)} ${underPlot(widget, plot)}
    </div>
    ${note(!widget.controls && plot.note)}`;
}
