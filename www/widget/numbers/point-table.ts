// The points as an editable table, with what the picked model makes of each.
import { html, nothing } from "lit-html";
import type { ResultCell } from "../../bindings";
import { button, cells, note, pager, sign, table, tableOf } from "../../controls/controls";
import { namedSwatch, swatch } from "../parts/classes";
import { numberInput } from "../parts/number-field";
import { picture } from "../parts/picture";
import { pointButton } from "../parts/point-picker";
import { PointEditor } from "../stage/point-editor";
import { targetControl } from "../stage/point-tools";
import type { Panel, Widget } from "../state/widget";

const PAGE = 12;

class Browsing {
  page = 0;
  editing = false;
}

function resultCell(widget: Widget, { text, class: own, isAnswer, isWrong }: ResultCell): unknown {
  if (own !== undefined)
    return widget.task === "classes" ? namedSwatch(widget, own) : html`${swatch(widget, own)}${text}`;
  return html`${isWrong ? [sign(false, widget.words.say("table.wrong")), " "] : nothing}${isAnswer ? html`<strong>${text}</strong>` : text}`;
}

function editableCells(widget: Widget, row: number): unknown[] {
  const { words, names, outline } = widget;
  const point = widget.points[row]!;
  const label = (name: string) => `${words.say("point.number", { number: row + 1 })}, ${name}`;
  const feature = (name: string, column: number) =>
    numberInput(widget, label(name), point[column], (value) =>
      widget.edit({ setCell: { row, column, value: value! } }),
    );
  const shape = widget.task === "number" ? nothing : swatch(widget, outline.classes.indexOf(point.at(-1)!));
  return [
    ...names.features.map(feature),
    html`${shape}${targetControl(widget, row, label(names.target), false)}`,
    button(words.say("point.remove"), () => widget.edit({ removePoint: { row } }), { icon: "remove" }),
  ];
}

export const pointTable: Panel = {
  show(widget) {
    const { say, digits } = widget.words;
    const { points, names, outline } = widget;
    const steps = widget.ask.stepsTable();
    if (outline.isFunction) return steps ? tableOf(say("panel.table"), steps) : nothing;
    const [browsing, show] = widget.kept(Browsing);
    const pages = Math.max(1, Math.ceil(points.length / PAGE));
    const page = Math.min(browsing.page, pages - 1);
    const editing = browsing.editing && widget.allows("points");
    const results = widget.ask.pointTable(page * PAGE, PAGE);
    const line = (point: number[], i: number) => {
      const row = page * PAGE + i;
      const features = outline.image
        ? [picture(widget, point)]
        : point.slice(0, -1).map((value) => digits(value, 6));
      const found = results.rows[i]?.map((cell) => resultCell(widget, cell)) ?? [];
      return html`<tr class=${row === widget.pickedPoint ? "lit" : ""}>
        ${cells([pointButton(widget, row), ...(editing ? editableCells(widget, row) : [...features, ...found])])}
      </tr>`;
    };
    const head = editing
      ? [...names.features, names.target, ""]
      : [...(outline.image ? [""] : names.features), ...results.head];
    const add = () => {
      widget.local(PointEditor).add();
      show({ page: pages });
    };
    const place = html`<span class="note">${say("table.page", { page: page + 1, pages })}</span>`;
    return html`${table(say("panel.table"), ["#", ...head], points.slice(page * PAGE, (page + 1) * PAGE).map(line))}
      <div class="row">
        ${widget.allows("points") ? button(say("table.edit"), () => show({ editing: !editing }), { pressed: editing }) : nothing}
        ${editing && !outline.image ? button(say("table.add"), add) : nothing}
        ${pages > 1 ? pager(widget.words, page, pages, (own) => show({ page: own }), place) : nothing}
      </div>
      ${note(results.note)}`;
  },
};
