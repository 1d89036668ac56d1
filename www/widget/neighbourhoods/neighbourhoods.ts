// The shape and size of the neighbourhoods, and the method that trains for them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { NeighbourhoodSpec } from "../../bindings";
import { checkbox, choiceRow, field, note, table } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { Settings } from "../parts/settings";
import type { Panel, Widget } from "../state/widget";

/** The slider reaches past the ceiling, so that pupils can see what goes wrong there. */
const SLIDER_CEILINGS = 1.5;
const NOTCHES = 150;
const EPSILON = "neighbourhood.epsilon";

/** Keeps the slider's scale while training is under way and no ceiling is shown. */
class SliderRange {
  private longest = 1;

  follow({ result }: Widget, isFixed: boolean): number {
    if (!result?.epsilon) return this.longest;
    const { shown, ceiling } = result.epsilon;
    // Where the classes overlap, the ceiling is far below any size of interest.
    const overlaps = result.notices.some(({ code }) => code === "noSeparation" || code === "ceilingZero");
    const usual = overlaps ? 2 * shown : SLIDER_CEILINGS * ceiling;
    if (!isFixed || shown > this.longest * 1.01 || shown <= usual) this.longest = Math.max(usual, shown) || 1;
    return this.longest;
  }
}

/** The size that the search for the largest ended on, wherever the slider is. Undefined during training. */
function largestFound({ ask, outline }: Widget): number | undefined {
  const sizes = ask.progress() === undefined ? ask.report("end")?.models[outline.picked]?.epsilon : undefined;
  return sizes && (sizes.shown || sizes.ceiling / 2 || undefined);
}

function size(widget: Widget, settings: Settings, own: NeighbourhoodSpec): TemplateResult {
  const { words, result } = widget;
  const fixed = typeof own.epsilon === "number" ? own.epsilon : undefined;
  const current = fixed ?? (result?.round === undefined ? largestFound(widget) : result.epsilon?.shown);
  const text = current === undefined ? "…" : words.digits(current, 3);
  const longest = widget.local(SliderRange).follow(widget, fixed !== undefined);
  const round = (epsilon: number) => Number(epsilon.toPrecision(3));
  const slide = (position: number) => settings.set(EPSILON, round(position * longest), true);
  const position = (current ?? longest / SLIDER_CEILINGS) / longest;
  return html`${field(`ε = ${text}`, slider({ label: "ε", text, notches: NOTCHES, position, slide }))}
    <fieldset ?disabled=${current === undefined}>
      ${checkbox(words.say("epsilon.max"), fixed === undefined, (on) => settings.set(EPSILON, on ? "max" : round(current!)))}
    </fieldset>
    <div class="fields">
      ${settings.control(settings.find(EPSILON), "ε")}
      ${settings.controls("neighbourhood.delta", "neighbourhood.factor")}
    </div>`;
}

function shapeDetails({ words }: Widget, settings: Settings, own: NeighbourhoodSpec): unknown {
  if (!settings.find("neighbourhood.semiAxes")) return settings.controls("neighbourhood.perClass");
  const key = "neighbourhood.negativeSemiAxes";
  const apart = settings.find(key)?.input;
  const setApart = (on: boolean) => settings.set(key, on ? own.semiAxes[0] : undefined);
  return html`<div class="fields">
      ${settings.controls("neighbourhood.semiAxes", key, "neighbourhood.angle")}
    </div>
    ${apart?.is === "numbers" ? checkbox(words.say("setting.perClass"), apart.numbers.length > 0, setApart) : nothing}`;
}

function rounds(widget: Widget): unknown {
  const { say, digits, count } = widget.words;
  const rows = (widget.result?.rounds ?? []).map(({ epsilon, end, passed }, round) => {
    const isShown = round === widget.result?.round;
    const show = () => {
      widget.setView({ iteration: end, round });
      widget.reveal();
    };
    const rest = [digits(epsilon), count(end), say(passed ? "round.passed" : "round.failed")];
    return choiceRow(count(round + 1), rest, { isShown, show, disabled: !widget.allows("transport") });
  });
  const head = [say("round"), "ε", say("iteration"), say("round.test")];
  return rows.length > 0 ? [table(say("round.all"), head, rows), note(say("round.about"))] : nothing;
}

export const neighbourhoods: Panel = {
  group: "explore",
  show(widget) {
    const { say } = widget.words;
    const settings = new Settings(widget);
    const own = widget.spec!.network!.neighbourhood;
    const delta = say(widget.task === "two" ? "epsilon.delta" : "epsilon.deltaForClasses");
    return html`<fieldset ?disabled=${!widget.allows("settings")}>
        <div class="fields">${settings.controls("neighbourhood.shape", "neighbourhood.method")}</div>
        ${own ? [size(widget, settings, own), shapeDetails(widget, settings, own)] : nothing}
      </fieldset>
      ${own ? note(say("epsilon.about"), !widget.outline.image && say("epsilon.outlines"), delta) : nothing}
      ${rounds(widget)}`;
  },
};
