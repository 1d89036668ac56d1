// A class as it looks on the plot, and each class's probability as a bar.
import { type SVGTemplateResult, type TemplateResult, html, nothing, svg } from "lit-html";
import type { Colour, ProbabilityBar } from "../../bindings";
import type { Widget } from "../state/widget";
import { classColours, cssColour } from "../../style/palette";
import { select } from "../../controls/controls";

/** The shape of class number `index`, with this centre and radius. */
export function classShape(
  widget: Widget,
  index: number,
  x: number,
  y: number,
  radius: number,
): SVGTemplateResult {
  const { corners, hollow } = widget.rules.classSymbol(index);
  const circle = (size: number) =>
    `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
  const places = corners.map(
    (corner) => `${(x + radius * corner.x).toFixed(1)} ${(y + radius * corner.y).toFixed(1)}`,
  );
  const outline = corners.length > 0 ? `M${places.join(" ")}z` : circle(radius);
  return svg`<path d=${outline + (hollow ? circle(0.42 * radius) : "")} fill=${classColour(widget, index)} fill-rule="evenodd" stroke="none"/>`;
}

export function classColour(widget: Widget, index: number): string {
  return cssColour(widget.rules.classSymbol(index).ink, widget.view.colours);
}

/** The class's shape, as a small icon. */
export function swatch(widget: Widget, index: number): TemplateResult {
  return html`<svg class="swatch" viewBox="0 0 14 14" aria-hidden="true">
    ${classShape(widget, index, 7, 7, 5)}
  </svg>`;
}

/** Pictures are not plotted, so their classes have no shapes. */
export function namedSwatch(widget: Widget, index: number): TemplateResult {
  return html`<span class="named"
    >${widget.outline.image ? nothing : swatch(widget, index)}${widget.names.classes[index]}</span
  >`;
}

/** A sample of the nth model's or curve's line. */
export function lineSwatch(widget: Widget, index: number): TemplateResult {
  const dashes = Array.from(widget.rules.seriesDashes(index), (length) => 0.75 * length);
  return html`<svg class="line" viewBox="0 0 30 8" aria-hidden="true">
    <path d="M2 4h26" stroke="var(--series-${index})" stroke-dasharray=${dashes.join(" ") || "none"} />
  </svg>`;
}

/** A class in the legend. Pressing it opens a list of colours, and a class that has the chosen one swaps. */
export function legendKey(widget: Widget, index: number): TemplateResult {
  const { say } = widget.words;
  const { classes } = widget.outline;
  const key = namedSwatch(widget, index);
  const colours = classColours(widget.view.colours);
  const own = colours[index];
  if (!own) return key;
  const choose = (chosen: Colour) => {
    const swapped = colours.with(colours.indexOf(chosen), own).with(index, chosen);
    widget.setView({ colours: swapped.slice(0, classes.length) });
  };
  const options = widget.words.options("colour", classColours());
  const label = say("colour.of", { name: widget.names.classes[index] });
  return html`<span class="key" title=${label}>${key}${select(label, own, options, choose)}</span>`;
}

/** With `most`, only so many of the likeliest classes are shown. */
export function probabilityBars(
  widget: Widget,
  features: number[],
  most?: number,
): TemplateResult | typeof nothing {
  const bar = ({ class: own, length, text, isAnswer }: ProbabilityBar) =>
    html`<div class=${isAnswer ? "answer" : ""}>
      <dt>${namedSwatch(widget, own)}</dt>
      <dd>
        <span class="track"
          ><i
            .style=${`width:${100 * length}%;color:${classColour(widget, widget.outline.image ? 0 : own)}`}
          ></i
        ></span>
        <span>${text}</span>
      </dd>
    </div>`;
  const { bars } = widget.ask.answered(features, most);
  return bars.length > 0
    ? html`<dl class="bars" aria-label=${widget.words.say("predict.bars")}>${bars.map(bar)}</dl>`
    : nothing;
}
