// The pictures in three dimensions, and turning them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Point, Space } from "../bindings";
import type { Store } from "../store/store";
import { ARROWS, hasModifier } from "../views/arrows";
import { clamp } from "../views/clamp";
import { button, checkbox, selectField, wayButtons } from "../views/controls";
import { describeData, pointNumbers } from "../views/data-plot";
import { Dragging, type Grip } from "../views/dragging";
import { featureNames, modelName, targetName } from "../views/names";
import { type Handling, type Plot, figure } from "../views/plot";
import { fitText } from "../views/readout";
import { aboutLandscape, landscapeAxes, landscapeLabels } from "./landscape";
import { rateSlider } from "./tuning";

const DEGREES_PER_PIXEL = 0.5;
const DEGREES_PER_KEY = 10;

class Turner {
  readonly listeners: Handling["listeners"];
  private readonly dragging: Dragging;

  constructor(private readonly store: Store) {
    this.dragging = new Dragging(store, this.take);
    this.listeners = { ...this.dragging.listeners, keydown: this.keyDown };
  }

  /** Moves the front of the box, as a drag that way would. */
  readonly step = (right: number, up: number): void =>
    this.turn(this.store.spec!.space![1], DEGREES_PER_KEY * right, DEGREES_PER_KEY * up);

  readonly reset = (): void => this.store.setView({ turn: this.store.original!.view?.turn });

  dispose(): void {
    this.dragging.dispose();
  }

  private turn([round, above]: [number, number], right: number, up: number): void {
    const turned = ((((round - right + 180) % 360) + 360) % 360) - 180;
    const raised = clamp(above - up, 0, 90);
    this.store.setView({ turn: [Math.round(2 * turned) / 2, Math.round(2 * raised) / 2] });
  }

  private readonly take = (from: Point): Grip => {
    const start = this.store.spec!.space![1];
    return {
      move: (at) =>
        this.turn(start, DEGREES_PER_PIXEL * (at.x - from.x), DEGREES_PER_PIXEL * (from.y - at.y)),
    };
  };

  private readonly keyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (hasModifier(event) || (!arrow && event.key !== "0")) return;
    event.preventDefault();
    if (arrow) this.step(...arrow);
    else this.reset();
  };
}

/** The picked model, and beside it the first of the others. */
function modelsShown({ doc, picked }: Store): number[] {
  return doc.models.length > 1 ? [0, picked || 1] : [0];
}

function heightTitle(store: Store, index: number): string {
  const { network, head, givesProbability } = store.outline.models[index]!;
  if (store.task === "number") return targetName(store);
  if (store.task === "classes") return store.words.say("space.largest");
  if (head.name === "threshold") return store.words.say("table.output");
  const score = network ? "y" : "z";
  return givesProbability ? `σ(${score})` : score;
}

function contents(
  store: Store,
  picture: Space,
): Pick<Plot, "labels" | "summary" | "numbers" | "numbersNote"> {
  if (picture === "loss") return { labels: [...landscapeLabels(store), "E"], ...aboutLandscape(store) };
  const names = featureNames(store);
  const { axes, thirdAxis } = store.outline;
  const heights = () =>
    modelsShown(store).flatMap((index) => [modelName(store, index), heightTitle(store, index)]);
  return {
    labels: [
      ...axes.map((axis) => names[axis]!),
      ...(picture === "output" ? heights() : [names[thirdAxis!]!]),
    ],
    summary: `${describeData(store)} ${store.result ? fitText(store, store.result) : ""}`,
    numbers: () => pointNumbers(store),
  };
}

export function spaceFigure(store: Store): TemplateResult {
  const { say } = store.words;
  const turner = store.local(Turner);
  const [picture] = store.spec!.space!;
  const { spaces } = store.spec!;
  const choice = (own: Space) =>
    button(say(`space.${own}Choice`), () => store.setView({ space: own, turn: undefined }), {
      pressed: own === picture,
    });
  const choices = spaces.length > 1 ? html`<div class="segments end">${spaces.map(choice)}</div>` : nothing;
  const isTurned = String(store.view.turn) !== String(store.original!.view?.turn);
  return figure(
    store,
    {
      subject: { kind: "space", picture, models: modelsShown(store) },
      title: say(`space.${picture}`),
      ...contents(store, picture),
      handling: {
        keys: say("space.keys"),
        listeners: turner.listeners,
        buttons: () => wayButtons(store.words, "turn", turner.step),
        corner: isTurned ? button(say("space.turnBack"), turner.reset, { icon: "reset" }) : nothing,
      },
    },
    choices,
  );
}

function aboutFeatures(store: Store): TemplateResult {
  const { say } = store.words;
  const { axes, thirdAxis, overlays } = store.outline;
  const isSlice = store.features > 3;
  const free = [...featureNames(store).entries()].filter(([feature]) => !axes.includes(feature));
  const measure = (on: boolean) =>
    store.setView({
      layers: [...overlays.filter((layer) => layer !== "distances"), ...(on ? ["distances" as const] : [])],
    });
  return html`<p class="note">${say("space.aboutFeatures")} ${isSlice ? say("space.slice") : nothing}</p>
    ${
      isSlice
        ? html`<div class="fields">
            ${selectField(say("space.thirdAxis"), thirdAxis!, free, (chosen) => store.setView({ thirdAxis: chosen }))}
          </div>`
        : checkbox(say("layer.distances"), overlays.includes("distances"), measure)
    }`;
}

export function space(store: Store): unknown {
  const { say } = store.words;
  const [picture] = store.spec!.space!;
  const about = {
    output: () =>
      html`<p class="note">${say(store.task === "classes" ? "space.aboutClasses" : "space.aboutOutput")}</p>`,
    features: () => aboutFeatures(store),
    loss: () => [rateSlider(store), landscapeAxes(store, say("space.aboutLoss"))],
  };
  return [spaceFigure(store), about[picture]()];
}
