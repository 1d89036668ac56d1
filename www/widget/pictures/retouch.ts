// Changing a picture pixel by pixel, to fool the model by hand.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Picked } from "../../bindings";
import { button, checkbox, segments } from "../../controls/controls";
import { moveInGrid } from "../../controls/grid-keys";
import { probabilityBars } from "../parts/classes";
import { picture } from "../parts/picture";
import { picking } from "../parts/point-picker";
import type { Widget } from "../state/widget";

const MOST_BARS = 3;

class Brush {
  direction = 1;
  showsHints = false;
  /** The pixel that Tab stops at. */
  focused = 0;
}

export function retouching(widget: Widget, picked: Picked): TemplateResult | typeof nothing {
  const { say, digits } = widget.words;
  const { width } = widget.outline.image!;
  const [brush, setBrush] = widget.kept(Brush);
  const found = widget.ask.retouching();
  if (!found) return nothing;
  const touch = (i: number) => {
    brush.focused = i;
    widget.setView({ ...picking(picked), retouched: widget.ask.retouched(i, brush.direction) });
  };
  const cell = (pixel: number, i: number) => {
    const hint = (brush.showsHints && found.hints[i]) || 0;
    const way = found.changes[i] || hint;
    const place = { row: Math.floor(i / width) + 1, column: (i % width) + 1, value: digits(pixel) };
    const hintText = hint ? ` ${say("fool.hint", { tool: say(hint > 0 ? "fool.add" : "fool.erase") })}` : "";
    return html`<button
      type="button"
      class=${way > 0 ? "positive" : "negative"}
      tabindex=${i === brush.focused ? 0 : -1}
      aria-label=${say("fool.pixel", place) + hintText}
      aria-pressed=${found.changes[i] !== 0}
      data-sign=${["−", "", "+"][way + 1]!}
      @click=${() => touch(i)}
    ></button>`;
  };
  const tools = [`+ ${say("fool.add")}`, `− ${say("fool.erase")}`] as const;
  return html`<div class="row">
      ${segments(tools, brush.direction < 0, (erases) => setBrush({ direction: erases ? -1 : 1 }))}
      ${checkbox(say("fool.hints"), brush.showsHints, (showsHints) => setBrush({ showsHints }))}
    </div>
    <div class="retouch">
      ${picture(widget, found.pixels)}
      <div
        role="group"
        aria-label=${say("fool.changed")}
        .style=${`--columns:${width}`}
        @keydown=${moveInGrid}
      >
        ${found.pixels.map(cell)}
      </div>
    </div>
    <p class="notice ${found.isFooled ? "bad" : ""}" role="status">${found.text}</p>
    ${probabilityBars(widget, found.pixels, MOST_BARS)}
    <div class="row">
      ${button(say("fool.restore"), () => widget.setView({ retouched: undefined }), { disabled: !widget.view.retouched })}
    </div>`;
}
