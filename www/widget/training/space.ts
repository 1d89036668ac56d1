// The pictures in three dimensions, and turning them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Point, Space } from "../../bindings";
import type { Panel, Widget } from "../state/widget";
import { ARROWS, hasModifier } from "../../controls/arrows";
import { clamp } from "../../controls/clamp";
import { button, checkbox, note, selectField, wayButtons } from "../../controls/controls";
import { Settings } from "../parts/settings";
import { Dragging, type Grip } from "../plot/dragging";
import { type Listeners, figure } from "../plot/plot";
import { landscapeAxes } from "./landscape";

const DEGREES_PER_PIXEL = 0.5;
const DEGREES_PER_KEY = 10;

class Turner {
  readonly listeners: Listeners[];
  private readonly dragging: Dragging;

  constructor(private readonly widget: Widget<"setActivity">) {
    this.dragging = new Dragging(widget, this.take);
    this.listeners = [this.dragging.listeners, { keydown: this.keyDown }];
  }

  /** Moves the front of the box, as a drag that way would. */
  readonly step = (right: number, up: number): void =>
    this.turn(this.widget.spec!.space![1], DEGREES_PER_KEY * right, DEGREES_PER_KEY * up);

  readonly reset = (): void => this.widget.setView({ turn: this.widget.original!.view?.turn });

  dispose(): void {
    this.dragging.dispose();
  }

  private turn([round, above]: [number, number], right: number, up: number): void {
    const turned = ((((round - right + 180) % 360) + 360) % 360) - 180;
    const raised = clamp(above - up, 0, 90);
    this.widget.setView({ turn: [Math.round(2 * turned) / 2, Math.round(2 * raised) / 2] });
  }

  private readonly take = (from: Point): Grip => {
    const start = this.widget.spec!.space![1];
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

function spaceFigure(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const turner = widget.local(Turner);
  const [picture] = widget.spec!.space!;
  const { spaces } = widget.spec!;
  const choice = (own: Space) =>
    button(say(`space.${own}Choice`), () => widget.setView({ space: own, turn: undefined }), {
      pressed: own === picture,
    });
  const choices = spaces.length > 1 ? html`<div class="segments end">${spaces.map(choice)}</div>` : nothing;
  const isTurned = String(widget.view.turn) !== String(widget.original!.view?.turn);
  return figure(widget, { kind: "space" }, choices, {
    keys: say("space.keys"),
    listeners: turner.listeners,
    buttons: () => wayButtons(widget.words, "turn", turner.step),
    corner: isTurned ? button(say("space.turnBack"), turner.reset, { icon: "reset" }) : nothing,
  });
}

function aboutFeatures(widget: Widget): TemplateResult {
  const { say } = widget.words;
  const { axes, thirdAxis, overlays } = widget.outline;
  const isSlice = widget.outline.features > 3;
  const free = [...widget.names.features.entries()].filter(([feature]) => !axes.includes(feature));
  const measure = (on: boolean) =>
    widget.setView({
      layers: [...overlays.filter((layer) => layer !== "distances"), ...(on ? ["distances" as const] : [])],
    });
  return html`${note(say("space.aboutFeatures"), isSlice && say("space.slice"))}
  ${
    isSlice
      ? html`<div class="fields">
          ${selectField(say("space.thirdAxis"), thirdAxis!, free, (chosen) => widget.setView({ thirdAxis: chosen }))}
        </div>`
      : checkbox(say("layer.distances"), overlays.includes("distances"), measure)
  }`;
}

export const space: Panel = {
  picture: spaceFigure,
  show(widget) {
    const { say } = widget.words;
    const about = {
      output: () => note(say(widget.task === "classes" ? "space.aboutClasses" : "space.aboutOutput")),
      features: () => aboutFeatures(widget),
      loss: () =>
        widget.outline.isFunction
          ? note(say("space.aboutLoss"))
          : [new Settings(widget).rateSlider(), landscapeAxes(widget, say("space.aboutLoss"))],
    };
    return [spaceFigure(widget), about[widget.spec!.space![0]]()];
  },
};
