// The main plot, and what goes with it when the data has more than two features.
import { type TemplateResult, html, nothing } from "lit-html";
import { columnsOf } from "../engine/core";
import type { Store } from "../store/store";
import { selectField } from "./controls";
import { axesOf, className, featureNames, scoreLetter, symbolFor } from "./names";
import { MOST_ROWS, type Plot, canvas, figure, menu, menuButton } from "./plot";
import { PointEditor } from "./point-editor";

export function pointNumbers(store: Store): ReturnType<Plot["numbers"]> {
  const { say, digits, fixed } = store.words;
  const [scores, outputs] = columnsOf(store.core.lab, store.picked);
  const head = [
    "#",
    ...featureNames(store),
    say("table.class"),
    scoreLetter(store.model),
    say("table.output"),
  ];
  const rows = store.points
    .slice(0, MOST_ROWS)
    .map((point, row) => [
      String(row + 1),
      ...point.slice(0, -1).map((value) => digits(value, 6)),
      className(store, point.at(-1)!),
      ...[scores, outputs].map((column) => fixed(column?.[row] ?? NaN)),
    ]);
  return [head, ...rows];
}

export function describeData(store: Store): string {
  const positive = store.points.filter((point) => point.at(-1)! > 0).length;
  const counts = { positive, negative: store.points.length - positive };
  return store.words.say("plot.dataSummary", {
    ...counts,
    positiveName: className(store, 1),
    negativeName: className(store, -1),
  });
}

export function dataPlot(store: Store): TemplateResult {
  const { say } = store.words;
  const editor = store.local(PointEditor);
  const names = featureNames(store);
  const axes = axesOf(store);
  const labels = [names[axes[0]]!, store.features === 1 ? say("table.output") : names[axes[1]]!];
  const plot: Plot = {
    request: { plot: "data", labels, ...editor.request },
    title: say("plot.data"),
    summary: describeData(store),
    numbers: () => pointNumbers(store),
    onLayout: (layout) => {
      const heldBefore = String(editor.layout?.held);
      editor.layout = layout;
      if (store.features > 2 && String(layout.held) !== heldBefore) store.update();
    },
  };
  // Tab lets go on the element that it has moved the focus to.
  const keyUp = () => {
    editor.showsKeys = true;
    store.update();
  };
  return html`<div class="stage">
      <div
        class="surface"
        tabindex="0"
        role="application"
        aria-label=${say("plot.data")}
        aria-describedby="keys"
        @pointerdown=${editor.pointerDown}
        @pointermove=${editor.pointerMove}
        @pointerup=${editor.pointerUp}
        @pointercancel=${editor.pointerUp}
        @touchmove=${editor.touchMove}
        @contextmenu=${editor.contextMenu}
        @keyup=${keyUp}
        @click=${editor.click}
        @keydown=${editor.keyDown}
      >
        ${canvas(plot)}
      </div>
      ${menuButton(store, plot)}
    </div>
    <p id="keys" class="note" ?hidden=${!editor.showsKeys}>
      ${say(store.allows("points") ? "plot.keys" : "plot.keysLocked")}
    </p>
    ${menu(store, plot)}`;
}

/** Class names, credit, and for many features the choice of axes. */
export function aboutData(store: Store): TemplateResult {
  const { names, credit } = store.doc.data;
  const key = (sign: number) =>
    html`<span><i class="swatch ${sign > 0 ? "positive" : "negative"}"></i>${className(store, sign)}</span>`;
  return html`${names?.positive ? html`<p class="row note">${names.target ? `${names.target}:` : nothing}${key(1)}${key(-1)}</p>` : nothing}
  ${store.features > 2 ? manyFeatures(store) : nothing}
  ${credit ? html`<p class="note">${credit}</p>` : nothing}`;
}

function manyFeatures(store: Store): TemplateResult {
  const { say, digits } = store.words;
  const names = featureNames(store);
  const axes = axesOf(store);
  const held = store.local(PointEditor).layout?.held ?? [];
  const choose = (which: 0 | 1) =>
    selectField(
      say(which === 0 ? "axes.across" : "axes.up"),
      axes[which],
      [...names.entries()],
      (feature) => {
        const other = axes[1 - which] === feature ? axes[which] : axes[1 - which]!;
        store.setView({
          axes: which === 0 ? [feature, other] : [other, feature],
          bounds: undefined,
          mark: undefined,
        });
      },
    );
  const others = names.flatMap((name, i) =>
    axes.includes(i) ? [] : `${symbolFor(name)} = ${digits(held[i] ?? NaN)}`,
  );
  const values = [...others.slice(0, 6), ...(others.length > 6 ? ["…"] : [])].join("; ");
  return html`<div class="fields">${choose(0)}${choose(1)}</div>
    <p class="note">${say("axes.held", { values })}</p>`;
}

/** With more than two features the plot is only a slice, and this shows the whole model's verdicts. */
export function scoreStrip(store: Store): TemplateResult | typeof nothing {
  if (store.features <= 2 || !store.result) return nothing;
  const { say } = store.words;
  const letter = scoreLetter(store.model);
  const strip: Plot = {
    request: { plot: "strip", labels: [letter, className(store, 1), className(store, -1)] },
    title: say("plot.strip", { letter }),
    summary: say("wrong", { count: store.result.misclassified }),
    numbers: () => pointNumbers(store),
  };
  return figure(store, strip);
}
