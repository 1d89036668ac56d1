// The pupil's name. Once there are answers, a new name is either a correction or another pupil, and the pupil says which.
import { type TemplateResult, html, nothing } from "lit-html";
import { button, typing } from "../../controls/controls";
import { type HandIn, isBlank, plainName } from "../common/assignment";
import { usesOwnNumbers } from "../common/figures";
import type { Surface } from "../common/surface";
import type { Notebook } from "./notebook";
import { rules } from "../common/rules";

export class NameField {
  /** The answers as they were when the name was opened for editing. The next answer closes the field again. */
  private openFor?: HandIn["answers"];

  constructor(
    private readonly surface: Surface,
    private readonly notebook: Notebook,
    private readonly isFromPlatform: boolean,
  ) {}

  render(): TemplateResult {
    const { surface, notebook } = this;
    const { say } = surface.words;
    const { assignment, work } = notebook;
    if (this.isFromPlatform) return html`<p>${work.name}</p>`;
    const answered = assignment.questions.filter((question) => !isBlank(question, work.answers[question.id]));
    if (answered.length > 0 && plainName(work.name) && this.openFor !== work.answers) {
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
    const changesNumbers = answered.some((question) => usesOwnNumbers(assignment, question));
    return html`<div class="name stack">
      ${typing(say(assignment.ownNumbers ? "pupil.nameForNumbers" : "pupil.name"), work.name, rename, { most: rules().assignmentLimits().name })}
      ${changesNumbers ? html`<p class="notice">${say("pupil.renaming")}</p>` : nothing}
    </div>`;
  }
}
