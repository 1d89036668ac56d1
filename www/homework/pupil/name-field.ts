// The pupil's name. Once there are answers, a new name is either a correction or another pupil, and the pupil says which.
import { type TemplateResult, html, nothing } from "lit-html";
import { button, typing } from "../../controls/controls";
import type { HandIn } from "../common/assignment";
import { rules } from "../common/rules";
import type { Surface } from "../common/surface";
import type { Notebook } from "./notebook";

export class NameField {
  /** The answers as they were when the name was opened for editing. The next answer closes the field again, as Enter does. */
  private openFor?: HandIn["answers"];

  constructor(
    private readonly surface: Surface,
    private readonly notebook: Notebook,
  ) {}

  render(): TemplateResult {
    const { surface, notebook } = this;
    const { say } = surface.words;
    const { assignment, work } = notebook;
    const hasAnswers = assignment.questions.some((question) => !notebook.page(question).isBlank);
    if (hasAnswers && notebook.hasName && this.openFor !== work.answers) {
      const correct = () => {
        this.openFor = work.answers;
        surface.focus(".name input");
      };
      const another = () => {
        notebook.carryOn();
        surface.focus(".name input");
      };
      return html`<div class="name row">
        <strong>${work.name}</strong
        >${button(say("pupil.rename"), correct)}${button(say("pupil.someoneElse"), another)}
      </div>`;
    }
    const rename = (name: string) => {
      this.openFor = work.answers;
      notebook.rename(name);
    };
    const label = say(assignment.ownNumbers && !hasAnswers ? "pupil.nameForNumbers" : "pupil.name");
    const enter = () => {
      if (!hasAnswers || !notebook.hasName) return;
      this.close();
      surface.focus(".worksheet h2");
    };
    return html`<div class="name stack">
      ${typing(label, work.name, rename, { most: rules().assignmentLimits().name, enter })}
    </div>`;
  }

  close(): void {
    this.openFor = undefined;
  }

  /** Offers the sheet that this browser already has under the name. */
  offer(): TemplateResult | typeof nothing {
    const { earlier } = this.notebook;
    const { say } = this.surface.words;
    if (!earlier) return nothing;
    const carryOn = () => {
      this.notebook.carryOn(earlier);
      this.surface.focus(".worksheet h2");
    };
    return html`<div class="notice row" role="status">
      <p>${say("pupil.hasSheet")}</p>
      ${button(say("pupil.carryOnAs", { name: earlier.name }), carryOn, { primary: true })}
    </div>`;
  }
}
