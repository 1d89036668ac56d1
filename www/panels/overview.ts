// The free lab's first panel: data, model, network and loss together, under a choice of simple starts.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import type { Experiment } from "../bindings";
import { check, copyOf } from "../engine/core";
import { starts } from "../presets/starts";
import { isEqual } from "../store/compare";
import { withView } from "../store/edits";
import type { Store } from "../store/store";
import { newWork } from "../store/work";
import { classShape } from "../views/classes";
import { PointEditor } from "../views/point-editor";
import { landscapeFigure } from "./landscape";
import { activationChoice, layerEditor, maps } from "./network";
import { readyMade } from "./ready-made-data";
import { kindChoice } from "./settings";
import { lossCurve } from "./training-plots";
import { degreeSlider, rateSlider } from "./tuning";

const THUMBNAIL_POINTS = 60;

function thumbnail(store: Store, start: Experiment): TemplateResult {
  const { points = [], task } = check(store.core, start).data;
  const spread = (column: number) => {
    const values = points.map((point) => point[column]!);
    const low = Math.min(...values);
    const length = Math.max(...values) - low;
    return (point: number[]) => Math.round(40 + (320 * (point[column]! - low)) / length) / 10;
  };
  const across = spread(0);
  const up = spread(1);
  const classOf = (point: number[]) =>
    task === "number" ? 0 : task ? point.at(-1)! : Number(point.at(-1)! < 0);
  const dot = (point: number[]) =>
    classShape(store, classOf(point), across(point), 40 - up(point), points.length > 30 ? 1.5 : 2.25);
  const step = Math.ceil(points.length / THUMBNAIL_POINTS);
  const dots = points.filter((_, row) => Math.floor(row / 2) % step === 0).map(dot);
  return html`<svg viewBox="0 0 40 40" aria-hidden="true">
    ${dots.length > 0 ? dots : svg`<path d="M20 12v16M12 20h16"/>`}
  </svg>`;
}

class Thumbnails {
  readonly all: TemplateResult[];

  constructor(store: Store) {
    this.all = Object.values<Experiment>(starts).map((start) => thumbnail(store, start));
  }
}

function startChoice(store: Store): TemplateResult {
  const { say } = store.words;
  const { doc } = store;
  const source = ({ data }: Experiment) => data.generate ?? data.points;
  const isShown = (start: Experiment) =>
    isEqual(source(start), source(doc)) && isEqual(start.models, doc.models);
  const choice = ([name, start]: [string, Experiment], index: number) => {
    const begin = () => {
      const { panels, lang } = store.view;
      const work = newWork(withView(copyOf(start), { panel: "overview", panels, lang }));
      // Replacing an untouched start counts as the same work, so that browsing saves one record and not many.
      const isBrowsing = store.changed && Object.values<Experiment>(starts).some(isShown);
      const hasOwnModels = !isBrowsing && !isEqual(doc.models, store.original!.models);
      store.replace(isBrowsing ? { ...work, identity: store.work!.identity } : work);
      store.moved.hasReplacedModels = hasOwnModels;
      store.local(PointEditor).tool = start === starts.empty ? 0 : "move";
      store.host.reveal();
    };
    const isChosen = isShown(start);
    return html`<button
      type="button"
      aria-pressed=${isChosen}
      @click=${() => isChosen || store.attempt(begin)}
    >
      ${store.local(Thumbnails).all[index]}${say(`start.${name as keyof typeof starts}`)}
    </button>`;
  };
  return html`<div class="starts" role="group" aria-label=${say("start.all")}>
    ${Object.entries<Experiment>(starts).map(choice)}
  </div>`;
}

function modelControls(store: Store): TemplateResult {
  const { say } = store.words;
  const { network, takes, handPlaced } = store.spec!;
  return html`<fieldset ?disabled=${!store.allows("settings")}>
    <legend>${say("panel.settings")}</legend>
    <div class="pair">${kindChoice(store, store.model!)} ${network ? activationChoice(store) : nothing}</div>
    ${rateSlider(store)} ${takes.includes("degree") && !handPlaced ? degreeSlider(store) : nothing}
    ${network ? [html`<span class="note">${say("network.layers")}</span>`, layerEditor(store)] : nothing}
  </fieldset>`;
}

export function overview(store: Store): unknown {
  const { spec } = store;
  const isFree = store.allows("points") && store.allows("settings") && store.allows("models");
  const dataControls = () =>
    html`<fieldset ?disabled=${!store.allows("points")}>
      <legend>${store.words.say("panel.data")}</legend>
      ${readyMade(store)}
    </fieldset>`;
  return html`${isFree ? startChoice(store) : nothing}
    <div class="overview">
      <div class="controls">
        ${store.shows("points") ? dataControls() : nothing}
        ${spec && store.shows("settings") ? modelControls(store) : nothing}
      </div>
      <div class="results">
        ${spec?.network ? maps(store, false) : spec ? landscapeFigure(store) : nothing} ${lossCurve(store)}
      </div>
    </div>`;
}
