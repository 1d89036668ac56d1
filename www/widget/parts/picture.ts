// A list of pixels as a picture.
import { type TemplateResult, html, svg } from "lit-html";
import type { Widget } from "../state/widget";
import { clamp } from "../../controls/clamp";

const SHADES = 16;

/**
 * Only for data that is pictures. A value of `full` is solid, and by default that is a full pixel. With `signed`,
 * positive and negative values get the colours of the two classes.
 */
export function picture(
  widget: Widget,
  pixels: ArrayLike<number>,
  options: { full?: number; signed?: boolean } = {},
): TemplateResult {
  const { width, height, min = 0, max } = widget.outline.image!;
  const { full = max, signed = false } = options;
  const empty = signed ? 0 : min;
  // One path for each shade keeps a large picture light.
  const squares = new Map<number, string>();
  for (let i = 0; i < width * height; i++) {
    const share = clamp((pixels[i]! - empty) / (full - empty), signed ? -1 : 0, 1);
    const shade = Math.round(SHADES * share);
    if (shade)
      squares.set(shade, `${squares.get(shade) ?? ""}M${i % width} ${Math.floor(i / width)}h1v1h-1z`);
  }
  const path = ([shade, outline]: [number, string]) => {
    const colour = signed ? (shade > 0 ? "positive" : "negative") : "text";
    return svg`<path d=${outline} fill="var(--${colour})" opacity=${(Math.abs(shade) / SHADES).toFixed(2)}/>`;
  };
  return html`<svg class="picture" viewBox="0 0 ${width} ${height}" aria-hidden="true">
    ${[...squares].map(path)}
  </svg>`;
}

export function captioned(shown: TemplateResult, caption: unknown, description: string): TemplateResult {
  return html`<div class="captioned">
    <div role="img" aria-label=${description}>${shown}</div>
    <span>${caption}</span>
  </div>`;
}
