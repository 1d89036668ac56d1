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
import { withView } from "../widget/state/work";
import { palette } from "../style/palette";
import { type PlotCanvas, requestFor } from "../widget/plot/painting";

type Size = [width: number, height: number];

/** About what the style sheets give each plot on a phone and on a laptop. A picture is scaled to its box. */
function sizesOf(canvas: PlotCanvas): Record<"narrow" | "wide", Size> {
  const around = canvas.closest(".layout")!;
  const { height, subject } = canvas.plot;
  if (around.matches(".paired")) return { narrow: [362, height ?? 230], wide: [512, height ?? 400] };
  if (around.matches(".small")) return { narrow: [362, height ?? 312], wide: [672, height ?? 400] };
  const wide = canvas.closest(".aside") ? 456 : around.matches(".two-columns") ? 556 : 650;
  const [onPhone, onLaptop] = subject.kind === "data" ? [230, 420] : [height ?? 170, height ?? 170];
  return { narrow: [360, onPhone], wide: [wide, onLaptop] };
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

export async function stillOf(experiment: Experiment, words: Words, controls?: string[]): Promise<string> {
  // No element shows it, so there is nobody to tell or to ask.
  const store = new Store(new Proxy({} as Host, { get: () => () => {} }));
  store.runner.speak(words);
  await store.start();
  store.begin(withView(experiment, { controls }), true);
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
