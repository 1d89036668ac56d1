// The loss landscape, on which the start is dragged, the rate is slid, and the loss is read off.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Layout, Model, Point } from "../bindings";
import { withModel, withPinned, withView } from "../store/edits";
import type { Store } from "../store/store";
import { ARROWS, hasModifier } from "../views/arrows";
import { button, selectField } from "../views/controls";
import { Dragging, type Grip, Pacer, REACH_PX } from "../views/dragging";
import { lossText } from "../views/models";
import { outputWeightNames } from "../views/notation";
import { type Handling, type Plot, figure } from "../views/plot";
import { boundsOf, distance, isInside, nudged, pixelOf, roundPlace, toPixel } from "../views/plot-geometry";
import { Zooming, withZooming } from "../views/zooming";
import { historyNumbers, weightList } from "./training-plots";
import { keptChoices, rateSlider } from "./tuning";

const MOST_NAMED = 6;
/** An arrow key moves by so many of the plot's round steps. */
const KEY_STEPS = 2;

class Explorer {
  layout?: Layout;
  readonly zooming: Zooming;
  readonly listeners: Handling["listeners"];
  private readonly dragging: Dragging;
  private hovered?: Point;
  /** A place that was clicked, with the axes that it belongs to. */
  private marked?: { place: Point; axes: string };

  constructor(private readonly store: Store) {
    this.zooming = new Zooming(store, "landscapeZoom", () => this.layout);
    this.dragging = new Dragging(store, this.take, this.hover);
    const own = { pointerleave: () => this.read(undefined), click: this.click, keydown: this.keyDown };
    this.listeners = withZooming({ ...this.dragging.listeners, ...own }, this.zooming);
  }

  get mark(): Point | undefined {
    return this.marked?.axes === this.axes ? this.marked.place : undefined;
  }

  /** The place whose loss is shown. */
  get reading(): Point | undefined {
    return this.hovered ?? this.mark;
  }

  /** The landscape is held still, so that it is the path that is seen to change. */
  readonly edit = (changes: Partial<Model>, gesture?: unknown): void => {
    const { store, layout } = this;
    const landscapeZoom = store.view.landscapeZoom ?? (layout && boundsOf(layout));
    store.edit(withView(withModel(store.doc, store.picked, changes), { landscapeZoom }), gesture);
  };

  startAt({ x, y }: Point, gesture?: unknown): void {
    const { store } = this;
    const [across, up] = store.spec!.landscape;
    const start = store.core.lab.startWeights(store.picked) as number[] | undefined;
    this.hovered = this.marked = undefined;
    if (start) this.edit({ startWeights: start.with(across, x).with(up, y), ...keptChoices(store) }, gesture);
  }

  dispose(): void {
    this.dragging.dispose();
  }

  private get axes(): string {
    return `${this.store.picked} ${String(this.store.spec?.landscape)}`;
  }

  private isOnStart(at: Point, pointer: keyof typeof REACH_PX): boolean {
    const { layout, store } = this;
    return (
      layout !== undefined &&
      store.allows("settings") &&
      distance(at, toPixel(layout, layout.handles[0]!)) <= REACH_PX[pointer]
    );
  }

  private readonly take = (from: Point, pointer: keyof typeof REACH_PX): Grip | undefined => {
    this.read(undefined);
    if (!this.isOnStart(from, pointer)) return this.zooming.grip(from, pointer);
    const layout = this.layout!;
    let place: Point;
    const grip: Grip = {
      move: (at) => {
        place = roundPlace(layout, at);
        void this.store.local(Pacer).whenFree(() => this.startAt(place, grip));
      },
    };
    return grip;
  };

  private readonly hover = (at: Point, surface: HTMLElement): void => {
    const isOnStart = this.isOnStart(at, "mouse");
    surface.style.cursor = isOnStart ? "grab" : "crosshair";
    this.read(isOnStart ? undefined : this.placeAt(at));
  };

  private readonly click = (event: MouseEvent): void => {
    if (!this.dragging.hasMoved) this.setMark(this.placeAt(pixelOf(event)));
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    const { layout, mark, store } = this;
    if (!layout || hasModifier(event)) return;
    if (this.zooming.takesKey(event, event.shiftKey)) return event.preventDefault();
    const [right, up] = ARROWS[event.key] ?? [];
    if (right !== undefined)
      this.setMark(nudged(layout, mark ?? layout.handles[0]!, KEY_STEPS * right, KEY_STEPS * up!));
    else if (event.key === "Enter" && mark && store.allows("settings")) this.startAt(mark);
    else if (event.key === "Escape") this.setMark(undefined);
    else return;
    event.preventDefault();
  };

  private placeAt(pixel: Point): Point | undefined {
    return this.layout && isInside(pixel, this.layout) ? roundPlace(this.layout, pixel) : undefined;
  }

  private read(place: Point | undefined): void {
    this.hovered = place;
    this.store.update();
  }

  private setMark(place: Point | undefined): void {
    this.marked = place && { place, axes: this.axes };
    this.read(undefined);
  }
}

/** What the 3-D picture of the loss shares with the flat one. */
export function aboutLandscape(store: Store): Pick<Plot, "summary" | "numbers" | "numbersNote"> {
  const { say } = store.words;
  const { result } = store;
  return {
    summary: result
      ? `${weightList(store)}; E = ${lossText(store, result)}${result.scaling ? `. ${say("ownWeights")}` : ""}`
      : "",
    numbers: () => historyNumbers(store),
    numbersNote: result?.scaling && say("ownWeights"),
  };
}

export function landscapeLabels(store: Store): string[] {
  const names = outputWeightNames(store);
  return store.spec!.landscape.map((weight) => names[weight]!);
}

/** The weights that are not on the axes, each with its value. */
function heldWeights(store: Store): string[] {
  const values = (store.core.lab.heldWeights(store.picked) as number[] | undefined) ?? [];
  const held = [...outputWeightNames(store).entries()].filter(([i]) => !store.spec!.landscape.includes(i));
  const named = held
    .slice(0, MOST_NAMED)
    .map(([i, name]) => `${name}\u00a0=\u00a0${store.words.digits(values[i] ?? NaN)}`);
  return held.length > MOST_NAMED ? [...named, "…"] : named;
}

/** Which weights the landscape is over, and what becomes of the others. */
export function landscapeAxes(store: Store, about: string): TemplateResult {
  const { say } = store.words;
  const names = outputWeightNames(store);
  const pair = store.spec!.landscape;
  const most = store.core.mostLandscapePoints();
  const choose = (which: 0 | 1) =>
    selectField(say(which === 0 ? "axes.across" : "axes.up"), pair[which], [...names.entries()], (weight) => {
      const other = pair[1 - which] === weight ? pair[which] : pair[1 - which]!;
      store.setView({ landscape: which === 0 ? [weight, other] : [other, weight], landscapeZoom: undefined });
    });
  const held = heldWeights(store);
  return html`<p class="note">
      ${about} ${held.length > 0 ? say("landscape.held", { weights: held.join("; ") }) : nothing}
      ${store.result?.scaling ? say("scaledWeights") : nothing}
      ${store.points.length > most ? say("landscape.sample", { count: most }) : nothing}
    </p>
    <details>
      <summary>${say("landscape.axes")}</summary>
      <div class="fields">${choose(0)}${choose(1)}</div>
    </details>`;
}

function reading(store: Store, explorer: Explorer): TemplateResult {
  const { say, digits } = store.words;
  const { reading: place, mark } = explorer;
  const moves = store.allows("settings");
  const [across, up] = landscapeLabels(store);
  const values = ({ x, y }: Point) => {
    const loss = store.core.lab.lossAt(store.picked, x, y) as number | undefined;
    const held = heldWeights(store);
    const weights = [
      ...(held.length === 1 ? held : []),
      `${across} = ${digits(x, 7)}`,
      `${up} = ${digits(y, 7)}`,
    ];
    return `${weights.join("; ")}; E = ${digits(loss ?? NaN)}`;
  };
  return html`<div class="row reading">
    <span class="note" role="status"
      >${place ? values(place) : say(moves ? "landscape.hint" : "landscape.hintLocked")}</span
    >
    ${mark && moves ? button(say("landscape.startHere"), () => explorer.startAt(mark)) : nothing}
  </div>`;
}

export function landscapeFigure(store: Store): TemplateResult {
  const { say } = store.words;
  const explorer = store.local(Explorer);
  const { zooming, listeners } = explorer;
  const plot: Plot = {
    subject: { kind: "landscape", reading: explorer.reading },
    labels: landscapeLabels(store),
    title: say("panel.landscape"),
    ...aboutLandscape(store),
    onLayout: (layout) => (explorer.layout = layout),
    handling: {
      keys: `${say("landscape.keys")} ${say("zoom.keys")}`,
      listeners,
      buttons: () => zooming.panButtons(),
      corner: zooming.fitButton(),
    },
  };
  return html`${figure(store, plot, html`<span class="row end">${zooming.zoomButtons()}</span>`)}
  ${reading(store, explorer)}`;
}

export function landscape(store: Store): unknown {
  const { say } = store.words;
  const { doc, picked, outline } = store;
  const pin = button(say("model.pin"), () => store.edit(withPinned(doc, picked)), {
    disabled: doc.models.length >= outline.most.models,
  });
  const compares = store.allows("models") && store.allows("settings") && !store.spec!.handPlaced;
  return html`${landscapeFigure(store)} ${rateSlider(store, store.local(Explorer).edit)}
  ${compares ? html`<div class="row">${pin}</div>` : nothing} ${landscapeAxes(store, say("landscape.about"))}`;
}
