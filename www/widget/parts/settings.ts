// The picked model's controls. The core's table of settings says which there are.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Place, SettingField, View } from "../../bindings";
import { checkbox, field, note, selectField } from "../../controls/controls";
import { slider } from "../../controls/slider";
import type { Widget } from "../state/widget";
import { numberField, numberInput } from "./number-field";

/** The rate's slider reaches so many powers of ten below the rate that it first saw, and so many in all. */
const POWERS_BELOW = 2;
const POWERS = 4;
const NOTCHES_PER_POWER = 40;

/** The range of the rate's slider. It only moves when the rate leaves it, or it would shift under the finger. */
class RateRange {
  private lowest?: number;

  lowestPowerFor(rate: number): number {
    const power = Math.log10(rate);
    if (this.lowest === undefined || power < this.lowest - 1e-9 || power > this.lowest + POWERS + 1e-9)
      this.lowest = Math.round(power) - POWERS_BELOW;
    return this.lowest;
  }
}

export class Settings {
  private readonly fields: SettingField[];

  constructor(private readonly widget: Widget) {
    this.fields = widget.ask.fields();
  }

  /** Undefined if it does not apply to the model. */
  find(key: string): SettingField | undefined {
    return this.fields.find((own) => own.key === key);
  }

  /** The moves of one slider are undone together. */
  set(key: string, value: unknown, isSlid = false, view?: View): void {
    const gesture = isSlid ? `${key} ${this.widget.outline.picked}` : undefined;
    this.widget.edit({ set: { key, value } }, { gesture, view });
  }

  controls(...keys: string[]): unknown[] {
    return keys.map((key) => this.control(this.find(key)));
  }

  at(place: Place): unknown[] {
    return this.fields.filter((own) => own.place === place).map((own) => this.control(own));
  }

  control(setting: SettingField | undefined, label: string = setting?.label ?? ""): unknown {
    if (!setting) return nothing;
    const { input } = setting;
    const set = (value: unknown) => this.set(setting.key, value);
    switch (input.is) {
      case "switch":
        return checkbox(label, input.on, set);
      case "choice":
        return selectField(label, input.chosen, input.options, (chosen) => set(chosen || undefined));
      case "number":
        return numberField(this.widget, label, input.given, set, input);
      case "numbers": {
        const values = input.numbers.map(([value]) => value);
        return input.numbers.map(([value, name], i) =>
          numberField(this.widget, name, value, (typed) => set(values.with(i, typed!))),
        );
      }
    }
  }

  /** `view` gives changes that go with a new rate. */
  rateSlider(view?: () => View): TemplateResult | typeof nothing {
    const { widget } = this;
    const { say, exact, digits } = widget.words;
    const { label = "", input } = this.find("learningRate") ?? {};
    if (input?.is !== "number" || !input.inForce || widget.spec!.handPlaced || !widget.shows("settings"))
      return nothing;
    const rate = input.inForce;
    const disabled = !widget.allows("settings");
    const lowest = widget.local(RateRange).lowestPowerFor(rate);
    const slide = (position: number) =>
      this.set("learningRate", Number((10 ** (lowest + POWERS * position)).toPrecision(2)), true, view?.());
    const type = (typed?: number) => this.set("learningRate", typed, false, view?.());
    const position = (Math.log10(rate) - lowest) / POWERS;
    const usual = widget.result?.searchesRate ? input.usual : exact(Number(rate.toPrecision(3)));
    return html`<div class="tuner">
      <i aria-hidden="true">η</i>
      ${slider({ label: say("landscape.rate"), text: digits(rate), notches: POWERS * NOTCHES_PER_POWER, position, slide, disabled })}
      ${numberInput(widget, label, input.given, type, { usual, disabled })}
    </div>`;
  }

  degreeSlider(): TemplateResult | typeof nothing {
    const { widget } = this;
    const label = this.find("degree")?.label;
    if (!label || widget.spec!.handPlaced || !widget.shows("settings")) return nothing;
    const { degree } = widget.spec!.neuron!;
    const notches = widget.outline.most.degree - 1;
    const slide = (position: number) => this.set("degree", 1 + Math.round(position * notches), true);
    const disabled = !widget.allows("settings");
    const position = (degree - 1) / notches;
    return field(
      `${label}: ${degree}`,
      slider({ label, text: String(degree), notches, position, slide, disabled }),
    );
  }

  /** Class weights and copies, with any `other` field beside them. */
  remedies(other: unknown = nothing): TemplateResult | typeof nothing {
    const { words, task, spec, result } = this.widget;
    if (!this.find("classWeights")) return nothing;
    return html`${this.controls("classWeights")}
    ${task === "two" ? html`<div class="fields roomy">${this.controls("copies")} ${other}</div>` : nothing}
    ${note(spec!.network?.neighbourhood && words.say("rare.noCopies"))}
    ${note(Boolean(result?.copies) && words.say("rare.copies", { count: result!.copies }))}`;
  }

  /** The one choice that sets a network up as worksheets do. */
  schoolbook(): TemplateResult {
    const { widget } = this;
    const { say } = widget.words;
    return html`<div>
      ${checkbox(say("schoolbook"), widget.spec!.schoolbook, (on) => widget.edit({ schoolbook: on }))}
      ${note(say(widget.task === "two" ? "schoolbook.about" : "schoolbook.aboutOthers"))}
    </div>`;
  }
}
