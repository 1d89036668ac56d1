// Where the points are pictures, these take the place of the plot, each with the picked model's answer.
import { type TemplateResult, html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Widget } from "../state/widget";
import { button } from "../../controls/controls";
import { moveInGrid } from "../../controls/grid-keys";
import { picture } from "../parts/picture";
import { pickPoint } from "../parts/point-picker";

const PAGE = 40;

class Browsing {
  /** Whether the test pictures are shown. By default they are, unless a training picture is picked. */
  test?: boolean;
  mistakes = false;
  page = 0;
}

export function gallery(widget: Widget<"doc">): TemplateResult {
  const { say, count } = widget.words;
  const [browsing, browse] = widget.kept(Browsing);
  const picked = widget.outline.pickedPoint;
  const hasTest = Boolean(widget.doc.data.test?.length);
  const test = hasTest && (browsing.test ?? picked?.test ?? true);
  const points = test ? widget.doc.data.test! : widget.points;
  const given = widget.ask.columns(widget.outline.picked, "shown")[test ? 4 : 3] ?? [];
  // While new data is being trained on, the answers are still for the old.
  const answers = given.length === points.length ? given : [];
  const isWrong = (row: number) =>
    widget.task !== "number" && answers.length > 0 && answers[row] !== points[row]!.at(-1);
  const all = [...points.keys()];
  const wrong = all.filter(isWrong);
  const rows = browsing.mistakes ? wrong : all;
  const pages = Math.max(1, Math.ceil(rows.length / PAGE));
  const page = Math.min(browsing.page, pages - 1);
  const shown = rows.slice(page * PAGE, (page + 1) * PAGE);
  const pickedRow = picked?.test === test ? picked.row : -1;
  const tabStop = shown.includes(pickedRow) ? pickedRow : shown[0];

  const show = (changes: Partial<Browsing>) => () => browse({ page: 0, ...changes });
  const text = (written: number, digits: number) =>
    widget.names.classes[widget.outline.classes.indexOf(written)] ?? widget.words.digits(written, digits);
  const tile = (row: number) => {
    const point = points[row]!;
    const target = text(point.at(-1)!, 7);
    const answer = answers.length > 0 ? text(answers[row]!, 3) : undefined;
    return html`<button
      type="button"
      class=${isWrong(row) ? "mistake" : ""}
      tabindex=${row === tabStop ? 0 : -1}
      aria-pressed=${row === pickedRow}
      title=${say(answer === undefined ? "gallery.picture" : "gallery.answered", { number: row + 1, target, answer })}
      @click=${() => pickPoint(widget, row, test)}
    >
      ${guard([point], () => picture(widget, point))}
      <span>${isWrong(row) ? html`<b>${answer}</b>≠${target}` : (answer ?? "…")}</span>
    </button>`;
  };
  // Every page is filled up with blanks, so that the slider below stays put while the mistakes come and go.
  const places = Array.from({ length: Math.min(PAGE, points.length) }, (_, i) =>
    i < shown.length ? tile(shown[i]!) : html`<div inert>${picture(widget, [])}<span>&nbsp;</span></div>`,
  );
  return html`<div class="stage gallery" ?inert=${widget.concealed}>
    <div class="row">
      ${
        hasTest
          ? html`<div class="segments">
              ${button(say("evaluation.training"), show({ test: false }), { pressed: !test })}
              ${button(say("evaluation.test"), show({ test: true }), { pressed: test })}
            </div>`
          : nothing
      }
      ${widget.task === "number" ? nothing : button(say("gallery.mistakes"), show({ mistakes: !browsing.mistakes }), { pressed: browsing.mistakes })}
      <div class="row end quiet pager">
        ${button(say("table.previous"), show({ page: page - 1 }), { icon: "back", disabled: page === 0 })}
        ${button(say("table.next"), show({ page: page + 1 }), { icon: "forward", disabled: page === pages - 1 })}
      </div>
    </div>
    <div class="pictures" role="group" aria-label=${say("gallery.all")} @keydown=${moveInGrid}>${places}</div>
    <p class="row note">
      <span
        >${answers.length > 0 && widget.task !== "number" ? say(test ? "gallery.wrongInTest" : "gallery.wrong", { wrong: count(wrong.length), count: points.length }) : say("gallery.count", { count: points.length })}</span
      >
      <span class="end">${say("table.page", { page: page + 1, pages })}</span>
    </p>
  </div>`;
}
