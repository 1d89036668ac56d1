// Sets the core's worked lines.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Block, Highlight, Piece } from "../../bindings";
import { button, cells, note, table, tableOf } from "../../controls/controls";
import type { Words } from "../../i18n/words";
import { isEqual } from "../state/compare";
import type { Widget } from "../state/widget";
import { pointButton } from "./point-picker";

/** Without a `widget`, as in an assignment, nothing can be pointed at. */
export function worked(words: Words, blocks: Block[], widget?: Widget): unknown[] {
  const line = (pieces: Piece[]) => formula(pieces.map((own) => piece(own, widget)));
  return blocks.map((block) => {
    switch (block.is) {
      case "note":
        return note(block.text);
      case "lines":
        return html`<div>${note(block.before)}${block.lines.map(line)}${note(block.after)}</div>`;
      case "scaling":
        return html`<details ?open=${block.isOpen}>
          <summary>${block.title}</summary>
          ${note(block.note)}
          <div>${block.lines.map(line)}</div>
        </details>`;
      case "given":
        return html`<div>
            ${block.rules.map(formula)}
            <p class="formula given">
              ${block.weights.map((text) => html`<span class="unbroken">${text}</span>`)}
            </p>
          </div>
          ${tableOf(words.say("panel.exercise"), block.points)}`;
      case "terms": {
        const rows = block.table.rows.map((row, i) => termRow(widget!, block.firstRow + i, row));
        return table(words.say("panel.arithmetic"), ["#", ...block.table.head], rows);
      }
      case "notPlain":
        return notPlain(widget!, block.text);
    }
  });
}

export function formula(content: unknown): TemplateResult {
  return html`<p class="formula">${content}</p>`;
}

/** Says that the step is not one to do by hand, and offers the settings with which it is. */
export function notPlain(widget: Widget, text: string): TemplateResult {
  const offer = button(widget.words.say("schoolbook.use"), () => widget.edit({ schoolbook: true }));
  return html`${note(text)}${widget.allows("settings") ? html`<div class="row">${offer}</div>` : nothing}`;
}

function piece(own: Piece, widget?: Widget): unknown {
  if (typeof own === "string") return own;
  if ("result" in own) return html`<strong>${own.result}</strong>`;
  if ("exponent" in own) return html`e<span class="unseen">^</span><sup>${own.exponent}</sup>`;
  // A finger that is only scrolling past lights nothing, and a tap's light outlasts the finger.
  const byMouse = (lights?: Highlight) => (event: PointerEvent) =>
    event.pointerType === "mouse" && widget?.light(lights);
  return html`<span
    class="term ${isEqual(own.lights, widget?.highlight) ? "lit" : ""}"
    @click=${() => widget?.light(own.lights)}
    @pointerenter=${byMouse(own.lights)}
    @pointerleave=${byMouse()}
    >${own.term}</span
  >`;
}

function termRow(widget: Widget, point: number, texts: string[]): TemplateResult {
  return html`<tr
    class=${point === (widget.highlight?.point ?? widget.pickedPoint) ? "lit" : ""}
    @mouseenter=${() => widget.light({ point })}
    @mouseleave=${() => widget.light(undefined)}
  >
    ${cells([pointButton(widget, point), ...texts])}
  </tr>`;
}
