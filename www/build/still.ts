// A figure as it first looks, as plain HTML and SVG. It is rendered by the widget's own templates, so it
// takes the same room as the live widget that replaces it.
import "./dom";
import { render } from "lit-html";
import { optimize } from "svgo";
import type { Experiment } from "../bindings";
import { yieldToBrowser } from "../engine/slices";
import type { Words } from "../i18n/words";
import { layout } from "../widget/frame/layout";
import { escapeHtml } from "../share/snippets";
import { type Host, Store } from "../widget/state/store";
import { palette } from "../style/palette";
import { type PlotCanvas, requestFor } from "../widget/plot/painting";

type Size = [width: number, height: number];

/** About what the style sheets give each plot on a phone and on a laptop. A picture is scaled to its box. */
function sizesOf(canvas: PlotCanvas): Record<"narrow" | "wide", Size> {
  const around = canvas.closest(".layout")!;
  if (around.matches(".compact")) return { narrow: [368, 250], wide: [640, 420] };
  const wide = canvas.closest(".aside") ? 456 : around.matches(".two-columns") ? 556 : 650;
  const heights: Record<string, [number, number]> = {
    data: [around.querySelector(".panel :is(.plot, .flow)") ? 250 : 342, 420],
    landscape: [250, 310],
    warp: [250, 310],
    space: [300, 340],
    sigmoid: [260, 260],
    pointloss: [260, 260],
    pieces: [260, 260],
    image: [310, 310],
    strip: [150, 150],
    intervals: [150, 150],
  };
  const { height, subject } = canvas.plot;
  const [onPhone, onLaptop] = height ? [height, height] : (heights[subject.kind] ?? [190, 190]);
  return { narrow: [canvas.closest(".panel") ? 356 : 368, onPhone], wide: [wide, onLaptop] };
}

function picture(store: Store, canvas: PlotCanvas): string {
  const drawn = Object.entries(sizesOf(canvas)).map(([name, size]) => {
    const svg = store.ask.svg(
      { ...requestFor(store, canvas.plot, ...size), sketch: true },
      palette("light", store.view.colours),
    );
    // The style sheet finds the palette's colours by their spelling.
    const { data } = optimize(svg, {
      floatPrecision: 2,
      plugins: [{ name: "preset-default", params: { overrides: { convertColors: false } } }],
    });
    return data.replace("<svg", `<svg class="${name}"`);
  });
  return `<div class="${canvas.className}" style="${canvas.style.cssText}">${drawn.join("")}</div>`;
}

/** The templates set these as properties, which HTML does not carry. */
function writeOutValues(box: Element): void {
  for (const input of box.querySelectorAll("input")) {
    input.setAttribute("value", input.value);
    input.toggleAttribute("checked", input.checked);
  }
  for (const option of box.querySelectorAll("option")) option.toggleAttribute("selected", option.selected);
}

/** Nothing in a still can be used, so nothing in it needs a name or a place in the order of Tab. */
function stripNames(box: Element): void {
  for (const element of box.querySelectorAll("*")) {
    for (const name of element.getAttributeNames())
      if (/^(id|title|tabindex|aria-(label|description|valuetext))$/.test(name))
        element.removeAttribute(name);
  }
}

export async function stillOf(experiment: Experiment, words: Words, compact: boolean): Promise<string> {
  // No element shows it, so there is nobody to tell or to ask.
  const store = new Store(new Proxy({} as Host, { get: () => () => {} }));
  store.runner.speak(words);
  store.staging.compact = compact;
  await store.start();
  store.begin(experiment, true);
  while (store.busy || store.ask.isStudying()) await yieldToBrowser();

  const box = document.createElement("div");
  const canvases = () => [...box.querySelectorAll<PlotCanvas>("canvas")];
  render(layout(store), box);
  // Some captions say where the plot holds the other features, which drawing it finds out.
  for (const { plot } of canvases()) plot.onLayout?.(store.ask.layout(requestFor(store, plot, 650, 420))!);
  render(layout(store), box);

  writeOutValues(box);
  stripNames(box);
  const pictures = canvases().map((canvas) => picture(store, canvas));
  const html = box.innerHTML
    .replace(/<!--.*?-->/gs, "")
    .replace(/\s*\n\s*/g, " ")
    .replace(/<canvas.*?<\/canvas>/g, () => pictures.shift()!);
  const label = escapeHtml(`${words.say("plot.data")}. ${store.ask.caption({ kind: "data" }).summary}`);
  const loading = `<p class="loading"><span>${words.say("loading")}</span><span>${words.say("loading.tryAgain")}</span></p>`;
  return `<div class="still" slot="still" role="img" aria-label="${label}" tabindex="0">${loading}<div class="box" inert aria-hidden="true"><div class="lab">${html}</div></div></div>`;
}
