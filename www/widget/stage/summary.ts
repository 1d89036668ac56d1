// What a screen reader hears when the picture has changed.
import { type TemplateResult, html } from "lit-html";
import type { Widget } from "../state/widget";

/** How long things must stand still before a screen reader hears of them. */
const QUIET_MS = 600;

class Announcer {
  spoken = "";
  private latest?: string;
  /** What the timer was set for. */
  private considered: unknown[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly widget: Widget<"doc" | "report">) {}

  /** Says nothing about the state a widget starts in, nor about any that passes quickly. */
  consider(): void {
    const { widget } = this;
    this.latest ??= widget.ask.summary();
    const state = [widget.doc, widget.report, widget.words];
    if (state.every((part, i) => part === this.considered[i])) return;
    this.dispose();
    this.considered = state;
    this.timer = setTimeout(() => this.speak(), QUIET_MS);
  }

  private speak(): void {
    const { widget } = this;
    if (!widget.ready || widget.busy) return this.dispose();
    const text = widget.ask.summary();
    if (text === this.latest) return;
    this.spoken = this.latest = text;
    widget.update();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.considered = [];
  }
}

export function summary(widget: Widget<"active" | "glimpse">): TemplateResult {
  const announcer = widget.local(Announcer);
  if (widget.active || widget.concealed || widget.glimpse !== undefined) announcer.dispose();
  else if (!widget.busy) announcer.consider();
  return html`<p class="unseen" role="status">${announcer.spoken}</p>`;
}
