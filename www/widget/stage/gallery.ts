// Where the points are pictures, these take the place of the plot, each with the picked model's answer.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { GalleryTile } from "../../bindings";
import type { Widget } from "../state/widget";
import { button, pager, segments } from "../../controls/controls";
import { moveInGrid } from "../../controls/grid-keys";
import { picture } from "../parts/picture";
import { pickPoint } from "../parts/point-picker";

class Browsing {
  test?: boolean;
  mistakes = false;
  page = 0;
}

export function gallery(widget: Widget<"doc">): TemplateResult {
  const { say } = widget.words;
  const [browsing, browse] = widget.kept(Browsing);
  const { test, tiles, blanks, page, pages, summary } = widget.ask.gallery(browsing);
  const points = test ? widget.doc.data.test! : widget.points;
  const tabStop = tiles.find(({ isPicked }) => isPicked) ?? tiles[0];
  const tile = ({ row, title, answer, target, isPicked }: GalleryTile) =>
    html`<button
      type="button"
      class=${target === undefined ? "" : "mistake"}
      tabindex=${row === tabStop?.row ? 0 : -1}
      aria-pressed=${isPicked}
      title=${title}
      @click=${() => pickPoint(widget, row, test)}
    >
      ${guard([points[row]], () => picture(widget, points[row]!))}
      <span>${target === undefined ? answer : html`<b>${answer}</b>≠${target}`}</span>
    </button>`;
  const blank = () => html`<div inert>${picture(widget, [])}<span>&nbsp;</span></div>`;
  const sets = [say("evaluation.training"), say("evaluation.test")] as const;
  return html`<div class="stage gallery" ?inert=${widget.concealed}>
    <div class="row" ?hidden=${!widget.offers("points")}>
      ${test === undefined ? nothing : segments(sets, test, (own) => browse({ page: 0, test: own }))}
      ${widget.task === "number" ? nothing : button(say("gallery.mistakes"), () => browse({ page: 0, mistakes: !browsing.mistakes }), { pressed: browsing.mistakes })}
      ${pager(widget.words, page, pages, (own) => browse({ page: own }), nothing)}
    </div>
    <div class="pictures" role="group" aria-label=${say("gallery.all")} @keydown=${moveInGrid}>
      ${[...tiles.map(tile), ...Array.from({ length: blanks }, blank)]}
    </div>
    <p class="row note">
      <span>${summary}</span><span class="end">${say("table.page", { page: page + 1, pages })}</span>
    </p>
  </div>`;
}
