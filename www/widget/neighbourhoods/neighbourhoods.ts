// The shape and size of the neighbourhoods, and the method that trains for them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { NeighbourhoodSpec } from "../../bindings";
import { checkbox, choiceRow, field, note, table } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { Settings } from "../parts/settings";
import type { Panel, Widget } from "../state/widget";

const EPSILON = "neighbourhood.epsilon";

function size(widget: Widget, settings: Settings, own: NeighbourhoodSpec): TemplateResult {
  const track = settings.track(EPSILON, "ε");
  const current = widget.ask.dial(EPSILON, widget.outline.picked)?.value;
  const setLargest = (on: boolean) => settings.set(EPSILON, on ? "max" : Number(current!.toPrecision(3)));
  return html`${track ? field(`ε = ${track.text}`, slider(track)) : nothing}
    <fieldset ?disabled=${current === undefined}>
      ${checkbox(widget.words.say("epsilon.max"), own.epsilon === "max", setLargest)}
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
