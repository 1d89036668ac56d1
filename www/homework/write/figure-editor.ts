// An assignment's figures: each can be set up as a live widget, and has its locks beside it.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Experiment } from "../../bindings";
import { accessFields } from "../../widget/sharing/for-pupils";
import { withDigits } from "../../engine/digits";
import { isEqual } from "../../widget/state/compare";
import { withoutUnusedTest } from "../../engine/core";
import { withView } from "../../widget/state/work";
import { rules } from "../common/rules";
import { actionSelect, button } from "../../controls/controls";
import { whenReady, widgetWith } from "../common/pieces";
import type { Draft } from "./draft";

export class FigureEditor {
  /** The figure that is being set up, as it was when that began. */
  private opened?: { index: number; figure: Experiment };

  constructor(private readonly draft: Draft) {}

  close(): void {
    this.opened = undefined;
  }

  render(): TemplateResult {
    const { draft } = this;
    const { words } = draft.surface;
    const { say } = words;
    const { figures } = draft.assignment;
    const add = (name: string) => {
      const figure = rules().start(name);
      draft.change({ figures: [...figures, figure] });
      this.opened = { index: figures.length, figure };
    };
    return html`${figures.map((figure, index) => this.card(figure, index))}
      <div class="row">
        ${actionSelect(say("write.addFigure"), rules().starts(words), add)}
        <span class="note">${say("write.aboutFigures")}</span>
      </div>`;
  }

  private card(figure: Experiment, index: number): TemplateResult {
    const { draft } = this;
    const { words } = draft.surface;
    const { say } = words;
    const name = say("write.figureNumber", { number: index + 1 });
    const isOpen = this.opened?.index === index;
    const toggle = () => {
      this.opened = isOpen ? undefined : { index, figure };
      draft.surface.update();
    };
    const remove = () => {
      this.close();
      draft.removeFigure(index);
    };
    const count = figure.data.points?.length ?? figure.data.generate?.size;
    const models = figure.models.map(({ kind, label }) => label ?? say(`kind.${kind}`));
    return html`<section class="card stack" role="group" aria-label=${name}>
      <div class="row quiet">
        <h3>${name}</h3>
        <span class="note"
          >${[...models, ...(count === undefined ? [] : [`${say("data.size")}: ${words.count(count)}`])].join(" · ")}</span
        >
        <div class="row end">
          ${button(say("write.setUp"), toggle, { expanded: isOpen })}
          ${button(say("write.removeFigure"), remove, { icon: "remove" })}
        </div>
      </div>
      ${isOpen ? this.setUp(figure, index) : nothing}
    </section>`;
  }

  private setUp(figure: Experiment, index: number): TemplateResult {
    const { draft, opened } = this;
    const { surface } = draft;
    // The teacher's widget has no locks. The figure's own locks and panels are put back whenever it is saved.
    const widget = surface.await("set up", [opened], async () => {
      const free = withView(await withDigits(opened!.figure), {
        locked: undefined,
        hidden: undefined,
        panels: undefined,
      });
      return widgetWith(surface.words.language, free, undefined, (own) => {
        const { locked, hidden, panels } = draft.assignment.figures[index]?.view ?? {};
        // The digits are fetched where they are needed, and stay out of the assignment.
        if (isEqual(own.data, free.data)) own.data = opened!.figure.data;
        const panel = own.view?.panel;
        const isOffered = panel !== "share" && (!panel || !panels || panels.includes(panel));
        if (this.opened === opened)
          draft.changeFigure(
            index,
            withoutUnusedTest(
              rules(),
              withView(own, { locked, hidden, panels, panel: isOffered ? panel : undefined }),
            ),
          );
      });
    });
    return html`<div class="fields">
        ${accessFields({ words: surface.words, rules: rules() }, figure.view ?? {}, {}, (changes) => draft.changeFigure(index, withView(figure, changes)))}
      </div>
      <p class="note">${surface.words.say("write.aboutSetUp")}</p>
      ${whenReady(surface.words, widget, (lab) => lab)}`;
  }
}
