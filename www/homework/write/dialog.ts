// The window in which an assignment is written, tried as a pupil, and handed out.
import { type TemplateResult, html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Experiment } from "../../bindings";
import { withoutDigits } from "../../engine/digits";
import { newId } from "../../saved/database";
import { actionSelect, button, checkbox, selectField, typing } from "../../controls/controls";
import type { Assignment } from "../common/assignment";
import type { Sentences } from "../i18n";
import { ownAssignments } from "../common/library";
import { prose, whenReady } from "../common/pieces";
import { Notebook } from "../pupil/notebook";
import { nowhere } from "../pupil/places";
import { Worksheet } from "../pupil/worksheet";
import { Surface } from "../common/surface";
import { Draft } from "./draft";
import { FigureEditor } from "./figure-editor";
import { HandOut, fetchScript } from "./hand-out";
import { TYPES, questionEditor } from "./question-editor";
import { rules } from "../common/rules";

const TABS = ["write", "preview", "handOut"] as const;
export type Tab = (typeof TABS)[number];

export class Dialog {
  /** Gives the assignment as it is when the window is closed. */
  readonly closed: Promise<Assignment>;
  private readonly surface: Surface;
  private readonly draft: Draft;
  private readonly figures: FigureEditor;
  private readonly handOut: HandOut;
  private preview?: Worksheet;
  /** A new question may depend on the one before it. */
  private adding = Promise.resolve();
  /** The assignments that a new figure could be added to instead, until anything else is done. */
  private offer?: { to: Assignment[]; fresh: Assignment };

  private constructor(
    private readonly modal: HTMLDialogElement,
    words: Sentences,
    assignment: Assignment,
    private tab: Tab,
    original?: Assignment,
  ) {
    this.surface = new Surface(modal.appendChild(document.createElement("div")), words, () => this.render());
    this.draft = new Draft(this.surface, assignment, original);
    this.figures = new FigureEditor(this.draft);
    this.handOut = new HandOut(this.draft);
    this.closed = new Promise((resolve) => modal.addEventListener("close", resolve)).then(() => {
      this.draft.dispose();
      this.preview?.examiner.dispose();
      modal.remove();
      return this.draft.assignment;
    });
  }

  /** `original` is the course's own, if this is one of those or a correction of one. */
  static open(
    opener: HTMLElement,
    words: Sentences,
    assignment: Assignment,
    tab: Tab = "write",
    original?: Assignment,
  ): Dialog {
    const modal = document.body.appendChild(document.createElement("dialog"));
    modal.ariaLabel = words.say("write.window");
    modal.style.cssText = `width:min(100vw,72rem);height:100dvh;max-width:none;max-height:none;margin:0 auto;padding:0;border:0;overscroll-behavior:contain;color:${getComputedStyle(opener).color}`;
    // The page round it would take typed keys for its own shortcuts.
    modal.addEventListener("keydown", (event) => event.stopPropagation());
    const dialog = new Dialog(modal, words, assignment, tab, original);
    modal.showModal();
    dialog.surface.focus(".tabs [aria-expanded=true]");
    fetchScript().catch(() => {});
    return dialog;
  }

  /** Nothing is saved until the teacher writes something. */
  async addFirstFigure(figure: Experiment): Promise<void> {
    const fresh = {
      ...this.draft.assignment,
      figures: [withoutDigits({ ...figure, title: undefined })],
    };
    this.draft.show(fresh);
    this.offer = { fresh, to: await ownAssignments().catch(() => []) };
    this.surface.update();
  }

  private render(): TemplateResult {
    const { say } = this.surface.words;
    const tab = (own: Tab) =>
      button(say(`tab.${own}`), () => this.turnTo(own), { expanded: own === this.tab });
    const content = {
      write: () => this.form(),
      preview: () => this.tryOut(),
      handOut: () => this.handOut.render(),
    };
    return html`<div class="window">
      <div class="bar quiet">
        <div class="tabs">${TABS.map(tab)}</div>
        ${button(say("write.close"), () => this.modal.close(), { icon: "close" })}
      </div>
      <div class="stack ${this.tab}">
        ${this.draft.isUnsaved ? html`<p class="notice bad" role="alert">${say("write.unsaved")}</p>` : nothing}
        ${content[this.tab]()}
      </div>
    </div>`;
  }

  private turnTo(tab: Tab): void {
    this.tab = tab;
    this.figures.close();
    this.modal.scrollTo(0, 0);
    this.surface.update();
  }

  private tryOut(): unknown {
    const { surface, draft } = this;
    const { assignment } = draft;
    if (assignment.questions.length === 0)
      return html`<p class="notice">${surface.words.say("write.noQuestion")}</p>`;
    const preview = surface.await("preview", [assignment], async () => {
      this.preview?.examiner.dispose();
      const notebook = await Notebook.open(assignment, surface.words, nowhere);
      return (this.preview = new Worksheet(surface, notebook, undefined, true));
    });
    return html`<p class="notice">${surface.words.say("write.aboutPreview")}</p>
      ${whenReady(surface.words, preview, (worksheet) => worksheet.render())}`;
  }

  private addInstead(): TemplateResult | typeof nothing {
    const { draft, offer } = this;
    const { say } = this.surface.words;
    if (offer?.fresh !== draft.assignment || offer.to.length === 0) return nothing;
    const options = offer.to.map((own): [Assignment, string] => [own, own.title || say("write.untitled")]);
    const add = (chosen: Assignment) => {
      draft.show(chosen);
      draft.change({ figures: [...chosen.figures, ...offer.fresh.figures] });
    };
    return html`<div class="row">${actionSelect(say("write.addInstead"), options, add)}</div>`;
  }

  private form(): TemplateResult {
    const { draft, surface } = this;
    const { say } = surface.words;
    const { assignment, beforeRemoval } = draft;
    const { title, instructions, questions, ownNumbers, feedback } = assignment;
    const adder = (type: (typeof TYPES)[number]) => {
      const add = async () => {
        const id = newId();
        draft.accept(await draft.examiner.newQuestion(type, id));
        surface.focus(`[data-question="${id}"] textarea`);
      };
      const disabled = questions.length >= rules().assignmentLimits().questions;
      const addInTurn = () => (this.adding = this.adding.then(() => surface.attempt(add)));
      return button(`+ ${say(`type.${type}`)}`, addInTurn, { disabled });
    };
    const feedbacks = surface.words.options("feedback", ["immediate", "withheld"]);
    return html`${this.addInstead()}
      ${typing(say("share.title"), title, (typed) => draft.change({ title: typed }), { most: 200 })}
      ${typing(say("write.instructions"), instructions, (typed) => draft.change({ instructions: typed }), { rows: 3, most: rules().assignmentLimits().letters })}
      ${instructions.includes("$") ? prose(instructions) : html`<p class="note">${say("write.aboutFormulas")}</p>`}
      <h2>${say("write.figures")}</h2>
      ${this.figures.render()}
      <h2>${say("write.questions")}</h2>
      ${repeat(
        questions,
        ({ id }) => id,
        (question, index) => questionEditor(draft, question, index),
      )}
      <div class="row" role="group" aria-label=${say("write.addQuestion")}>${TYPES.map(adder)}</div>
      <h2>${say("share.pupils")}</h2>
      <div class="fields roomy">
        ${selectField(say("write.feedback"), feedback, feedbacks, (chosen) => draft.change({ feedback: chosen }))}
      </div>
      ${checkbox(say("write.ownNumbers"), ownNumbers, (on) => draft.change({ ownNumbers: on }))}
      <p class="note">${say("write.aboutOwnNumbers")} ${say("write.aboutSaving")}</p>
      <div class="row">${button(say("write.onward"), () => this.turnTo("handOut"), { primary: true })}</div>
      ${beforeRemoval ? html`<div class="notice row taken-back" role="status">${say("write.removed")} ${button(say("undo"), () => draft.change(beforeRemoval))}</div>` : nothing}`;
  }
}
