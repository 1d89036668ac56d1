// A shadow root in the widget's own style, which is rendered anew whenever something has changed.
import { type TemplateResult, html, nothing, render } from "lit-html";
import { keepingFocus, leaveFieldOnClick } from "../../controls/focus";
import { sheetOf } from "../../controls/sheets";
import widgetStyles from "../../style/widget.css";
import ownStyles from "../../style/homework.css";
import { type Scheme, cssVariables } from "../../style/palette";
import { schemeAround } from "../../style/look";
import { button } from "../../controls/controls";
import type { Sentences } from "../i18n";

/** Something that takes a while to work out, and is rendered once it is there. */
export interface Pending<Result> {
  result?: Result;
  problem?: string;
  /** The last result under the same name. */
  earlier?: Result;
}

export class Surface {
  readonly root: ShadowRoot;
  private trouble?: string;
  private scheme?: Scheme;
  private isQueued = false;
  private readonly latest = new Map<string, { input: unknown[]; pending: Pending<unknown> }>();

  constructor(
    readonly host: HTMLElement,
    readonly words: Sentences,
    private readonly content: () => unknown,
  ) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [widgetStyles, ownStyles].map(sheetOf);
    leaveFieldOnClick(this.root);
  }

  update(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      keepingFocus(this.root, () => render(this.frame(), this.root));
    });
  }

  /** Runs something that the user asked for, and shows why if it fails. */
  async attempt(work: () => unknown): Promise<void> {
    this.trouble = undefined;
    try {
      await work();
    } catch (thrown) {
      this.trouble = this.words.error(thrown).message;
    }
    this.update();
  }

  /** The result of `work` for exactly this `input`. Each `name` remembers its latest. */
  await<Result>(name: string, input: unknown[], work: () => Promise<Result>): Pending<Result> {
    const known = this.latest.get(name);
    const before = known?.pending as Pending<Result> | undefined;
    if (before && known!.input.every((part, i) => part === input[i])) return before;
    const pending: Pending<Result> = { earlier: before?.result ?? before?.earlier };
    this.latest.set(name, { input, pending });
    void work()
      .then(
        (result) => (pending.result = result),
        (thrown: unknown) => (pending.problem = this.words.error(thrown).message),
      )
      .finally(() => this.update());
    return pending;
  }

  /** Moves the focus, once what has just changed is rendered. */
  focus(selector: string): void {
    this.update();
    queueMicrotask(() => this.root.querySelector<HTMLElement>(selector)?.focus());
  }

  private frame(): TemplateResult {
    this.scheme ??= schemeAround(this.host);
    const followScheme = () => {
      this.scheme = undefined;
      this.update();
    };
    const message = () =>
      html`<div class="notice bad row">
        <p>${this.trouble}</p>
        ${button(this.words.say("dismiss"), () => this.attempt(() => {}), { icon: "close" })}
      </div>`;
    return html`<span class="probe" @transitionend=${followScheme}></span>
      <div class="box">
        <div class="lab homework" lang=${this.words.language} .style=${cssVariables(this.scheme)}>
          ${this.content()}
          <div class="trouble" role=${this.trouble ? "alert" : nothing}>
            ${this.trouble ? message() : nothing}
          </div>
        </div>
      </div>`;
  }
}
