// The picked model's controls. The core's table of settings says which there are.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Place, SettingField, View } from "../../bindings";
import { checkbox, field, note, selectField } from "../../controls/controls";
import { type Slider, slider } from "../../controls/slider";
import type { Widget } from "../state/widget";
import { tuned } from "./dial";
import { numberField, numberInput } from "./number-field";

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

  /** `view` gives changes that go with a new value. */
  slider(key: string, view?: () => View): TemplateResult | typeof nothing {
    const track = this.track(key, this.find(key)?.label, view);
    return track
      ? html`<div class="dial">${field(`${track.label}: ${track.text}`, slider(track))}</div>`
      : nothing;
  }

  /** With a field beside it. */
  rateSlider(view?: () => View): TemplateResult | typeof nothing {
    const { widget } = this;
    const { label = "", input } = this.find("learningRate") ?? {};
    const track = this.track("learningRate", widget.words.say("landscape.rate"), view);
    if (!track || input?.is !== "number") return nothing;
    const type = (typed?: number) => this.set("learningRate", typed, false, view?.());
    const usual = widget.result?.searchesRate
      ? input.usual
      : widget.words.exact(Number(input.inForce!.toPrecision(3)));
    return html`<div class="tuner">
      <i aria-hidden="true">η</i> ${slider(track)}
      ${numberInput(widget, label, input.given, type, { usual, disabled: track.disabled })}
    </div>`;
  }

  track(key: string, label = "", view?: () => View): Slider | undefined {
    const { widget } = this;
    if (!widget.spec || (widget.spec.handPlaced && !key.includes(".")) || !widget.shows("settings"))
      return undefined;
    // The rate's slider lies round the figure's own, so that it is the same after a reload.
    const usual =
      key === "learningRate" ? widget.original?.models[widget.outline.picked]?.learningRate : undefined;
    const dial = (around = usual) => widget.ask.dial(key, widget.outline.picked, around);
    return tuned(widget, [key, label], dial, (value) => this.set(key, value, true, view?.()));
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
