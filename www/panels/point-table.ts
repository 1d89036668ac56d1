// The points as an editable table, with what the picked model makes of each.
import { html, nothing } from "lit-html";
import { columnsOf } from "../engine/core";
import { recoloured, withPoint, withoutPoint } from "../store/edits";
import type { Store } from "../store/store";
import { button, cells, table } from "../views/controls";
import { numberInput } from "../views/number-field";
import { lossText } from "../views/models";
import { className, featureNames } from "../views/names";
import { PointEditor } from "../views/point-editor";

const PAGE = 12;

class Pager {
  page = 0;
  editing = false;
}

/** What the model is trained to give for a class. */
export function targetOf(store: Store, sign: number): number {
  return store.model?.kind === "sigmoid" ? Math.max(sign, 0) : sign;
}

export function pointTable(store: Store): unknown {
  const { say, fixed, digits } = store.words;
  const pager = store.local(Pager);
  const names = featureNames(store);
  const { points, result } = store;
  const pages = Math.max(1, Math.ceil(points.length / PAGE));
  const page = Math.min(pager.page, pages - 1);
  const editing = pager.editing && store.allows("points");
  const show = (changes: Partial<Pager>) => (Object.assign(pager, changes), store.update());
  const [scores, outputs, contributions] = columnsOf(store.core.lab, store.picked);

  const line = (point: number[], i: number) => {
    const row = page * PAGE + i;
    const sign = point.at(-1)!;
    const number = row + 1;
    const symbol = html`<i class="swatch ${sign > 0 ? "positive" : "negative"}"></i>`;
    const replace = (changed: number[]) => store.edit(withPoint(store.doc, row, changed));
    const wrong = scores?.[row] !== undefined && scores[row] >= 0 !== sign > 0;
    const content = editing
      ? [
          ...names.map((name, f) =>
            numberInput(store, `${say("point.number", { number })}, ${name}`, point[f], (value) =>
              replace(point.with(f, value!)),
            ),
          ),
          html`<button
            type="button"
            title=${say("point.recolour")}
            @click=${() => replace(recoloured(point))}
          >
            ${symbol}${className(store, sign)}
          </button>`,
          button(say("point.remove"), () => store.edit(withoutPoint(store.doc, row)), { icon: "remove" }),
        ]
      : [
          ...names.map((_, f) => digits(point[f]!, 6)),
          html`${symbol}${digits(targetOf(store, sign))}`,
          html`${wrong ? html`<span class="failed" role="img" aria-label=${say("table.wrong")}></span> ` : nothing}${fixed(outputs?.[row] ?? NaN)}`,
          fixed(contributions?.[row] ?? NaN, result && result.loss > 0 && result.loss < 0.1 ? 4 : 2),
        ];
    const pick = html`<button
      type="button"
      aria-label=${say("point.number", { number })}
      @click=${() => store.setView({ point: row })}
    >
      ${number}
    </button>`;
    return html`<tr class=${row === store.pickedPoint ? "lit" : ""}>
      ${cells([pick, ...content])}
    </tr>`;
  };
  const head = [
    "#",
    ...names,
    ...(editing
      ? [say("table.class"), ""]
      : [say("table.target"), say("table.output"), say("table.contribution")]),
  ];
  const add = () => (store.local(PointEditor).addAtCentre(), show({ page: pages }));
  const formula = result?.rule ?? (store.model?.neighbourhood ? "neighbourhoods" : "network");
  return html`${table(say("panel.table"), head, points.slice(page * PAGE, (page + 1) * PAGE).map(line))}
    <div class="row">
      ${store.allows("points") ? button(say("table.edit"), () => show({ editing: !editing }), { pressed: editing }) : nothing}
      ${editing ? button(say("table.add"), add) : nothing}
      ${
        pages > 1
          ? html`<div class="row end quiet">
              ${button(say("table.previous"), () => show({ page: page - 1 }), { icon: "back", disabled: page === 0 })}
              <span class="note">${say("table.page", { page: page + 1, pages })}</span>
              ${button(say("table.next"), () => show({ page: page + 1 }), { icon: "forward", disabled: page === pages - 1 })}
            </div>`
          : nothing
      }
    </div>
    ${result ? html`<p class="note">${say(`total.${formula}`, { loss: lossText(store, result) })} ${store.model?.classWeights ? say("total.weighted") : nothing} ${result.copies ? say("rare.copies", { count: result.copies }) : nothing}</p>` : nothing}`;
}
