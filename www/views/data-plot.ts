// The main plot, and what goes with it when the data has more than two features.
import { type TemplateResult, html, nothing } from "lit-html";
import { columnsOf } from "../engine/core";
import { nameTag } from "../panels/import/name-tag";
import type { Store } from "../store/store";
import { legendKey } from "./classes";
import { button, selectField } from "./controls";
import { DiagramPointer } from "./diagram-pointer";
import { classNames, featureNames, symbolFor, targetName, targetText } from "./names";
import { ofOutput, scoreLetter } from "./notation";
import { MOST_ROWS, type Plot, figure, keysNote, menu, menuButton, surface } from "./plot";
import { PointEditor } from "./point-editor";
import { fitText } from "./readout";
import { featureFields, sourceColumns } from "./text-columns";

const STRIP_HEIGHT = 30;

export function pointNumbers(store: Store): ReturnType<Plot["numbers"]> {
  const { digits, fixed } = store.words;
  const { scoresOf, outputsOf } = columnsOf(store.core.lab, store.picked);
  const each = (letter: string) => outputsOf(0).map((_, output) => ofOutput(store, letter, output));
  const head = ["#", ...featureNames(store), targetName(store), ...each(scoreLetter(store)), ...each("o")];
  const rows = store.points
    .slice(0, MOST_ROWS)
    .map((point, row) => [
      String(row + 1),
      ...point.slice(0, -1).map((value) => digits(value, 6)),
      targetText(store, point.at(-1)!),
      ...[...scoresOf(row), ...outputsOf(row)].map((value) =>
        store.task === "number" ? digits(value, 6) : fixed(value),
      ),
    ]);
  return [head, ...rows];
}

export function describeData(store: Store): string {
  const { say, count } = store.words;
  const { points, outline } = store;
  if (store.task === "number")
    return say("plot.numberSummary", { count: points.length, name: targetName(store) });
  const counts = outline.classes.map(() => 0);
  for (const point of points) counts[outline.classes.indexOf(point.at(-1)!)]!++;
  const names = classNames(store);
  if (store.task === "classes")
    return say("plot.classesSummary", {
      counts: names.map((name, i) => `${name}: ${count(counts[i]!)}`).join("; "),
    });
  const [positive, negative] = counts;
  const [positiveName, negativeName] = names;
  return say("plot.dataSummary", { positive, negative, positiveName, negativeName });
}

function axisTitles(store: Store): string[] {
  const { say } = store.words;
  const names = featureNames(store);
  const { axes, showsFeatures } = store.outline;
  if (!showsFeatures) return [say("plot.actual", { name: targetName(store) }), say("plot.predicted")];
  if (store.features > 1) return axes.map((axis) => names[axis]!);
  return [names[0]!, store.task === "two" ? say("table.output") : targetName(store), ...classNames(store)];
}

function keysText(store: Store): string {
  const { say } = store.words;
  const edits = store.allows("points") && store.outline.showsFeatures;
  const own = edits ? say(store.task === "number" ? "plot.keysNumber" : "plot.keys") : say("plot.keysLocked");
  return `${own} ${say("zoom.keys")}`;
}

export function dataPlot(store: Store): TemplateResult {
  const { say } = store.words;
  const editor = store.local(PointEditor);
  const pointer = store.local(DiagramPointer);
  const { part } = pointer;
  const neuron: [number, number] | undefined = part?.is === "neuron" ? [part.column, part.row] : undefined;
  const plot: Plot = {
    subject: { kind: "data", drag: editor.dragged, neuron },
    labels: [...axisTitles(store), ...(neuron ? [say("network.mapOf", { name: pointer.caption })] : [])],
    handling: {
      keys: keysText(store),
      listeners: editor.listeners,
      buttons: () => editor.zooming.panButtons(),
      corner: [
        editor.zooming.fitButton(),
        neuron
          ? button(say("network.wholeModel"), () => pointer.keep(undefined), { icon: "close" })
          : nothing,
      ],
    },
    title: say("plot.data"),
    summary: describeData(store),
    numbers: () => pointNumbers(store),
    onLayout: (layout) => {
      const heldBefore = String(editor.layout?.plane?.held);
      editor.layout = layout;
      if (store.features > 2 && String(layout.plane?.held) !== heldBefore) store.update();
    },
  };
  return html`<div class="stage" ?inert=${store.concealed}>
      ${surface(store, plot)} ${nameTag(store)} ${menuButton(store, plot)}
    </div>
    ${keysNote(store, plot)} ${menu(store, plot)}`;
}

/** Class names, credit, and for many features the choice of axes. */
export function aboutData(store: Store): TemplateResult {
  const { names, credit } = store.doc.data;
  const { say } = store.words;
  const source = credit ? html`<p class="note">${credit}</p>` : nothing;
  if (store.outline.image) return html`${source}`;
  const keys = store.outline.classes.map((_, index) => legendKey(store, index));
  const hasLegend = names?.positive !== undefined || store.task === "classes";
  const isHeatMap = store.task === "number" && store.features === 2;
  return html`${hasLegend ? html`<p class="row note legend">${names?.target ? `${names.target}:` : nothing}${keys}</p>` : nothing}
  ${isHeatMap ? html`<p class="note">${say("plot.heat", { name: targetName(store) })}</p>` : nothing}
  ${store.features > 2 && store.outline.showsFeatures ? manyFeatures(store) : nothing} ${source}`;
}

function manyFeatures(store: Store): TemplateResult {
  const { say, digits } = store.words;
  const names = featureNames(store);
  const { axes } = store.outline;
  const held = store.local(PointEditor).layout?.plane?.held ?? [];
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
          zoom: undefined,
          mark: undefined,
        });
      },
    );
  const others = sourceColumns(store).flatMap(({ name, features, cell }) => {
    const free = features.filter((feature) => !axes.includes(feature));
    if (free.length < features.length)
      return free.map((i) => `${symbolFor(names[i]!)} = ${digits(held[i] ?? NaN)}`);
    const value = cell(held) ?? NaN;
    return `${name} = ${typeof value === "number" ? digits(value) : value}`;
  });
  const rounded = held.map((value) => Number(value.toPrecision(6)));
  // The slice goes through a picked or predicted point, so those give way.
  const setSlice = (slice?: number[]) => store.setView({ slice, point: undefined, probe: undefined });
  const values = [...others.slice(0, 6), ...(others.length > 6 ? ["…"] : [])].join("; ");
  return html`<div class="fields">${choose(0)}${choose(1)}</div>
    <details class="slice">
      <summary class="note">${say("axes.held", { values })}</summary>
      <div class="fields">${held.length > 0 ? featureFields(store, rounded, setSlice, axes) : nothing}</div>
      ${store.view.slice ? html`<div class="row">${button(say("axes.middle"), () => setSlice(undefined))}</div>` : nothing}
    </details>`;
}

/** With more than two features the plot is only a slice, and this shows the whole model's verdicts. */
export function scoreStrip(store: Store): TemplateResult | typeof nothing {
  if (store.features <= 2 || store.outline.image || !store.result) return nothing;
  const { say } = store.words;
  const letter = scoreLetter(store);
  const names = classNames(store);
  const shared = { summary: fitText(store, store.result), numbers: () => pointNumbers(store) };
  if (store.task === "number") {
    const labels = [say("plot.predicted"), "t − o"];
    return figure(store, { subject: { kind: "residuals" }, labels, title: say("plot.residuals"), ...shared });
  }
  const hasTwo = store.task === "two";
  return figure(store, {
    subject: { kind: "strip" },
    labels: [hasTwo ? letter : say("plot.lead", { letter }), ...names],
    title: hasTwo ? say("plot.strip", { letter }) : say("plot.leads"),
    height: hasTwo ? undefined : 60 + Math.min(STRIP_HEIGHT * names.length, 340),
    ...shared,
  });
}
