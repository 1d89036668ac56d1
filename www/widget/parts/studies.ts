// How far a study has got, and the models that it has tried.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Findings, FoundModel, Question, StudyProgress } from "../../bindings";
import { button, choiceRow, notice, progressBar, sign, table } from "../../controls/controls";
import type { Widget } from "../state/widget";

export type Studying = "startStudy" | "stopStudy";

export function startButton(
  widget: Widget<Studying>,
  label: string,
  question: Question,
  mayStart: boolean,
): TemplateResult {
  return button(label, () => widget.startStudy(question), {
    primary: true,
    disabled: !mayStart || widget.busy,
  });
}

export function studyStatus(
  widget: Widget<Studying>,
  question: Question,
  progress?: StudyProgress,
): TemplateResult {
  const { words } = widget;
  const stopped = progress?.hasFindings ? "study.stoppedEarly" : "study.stopped";
  return html`${progress?.status === "running" ? progressBar(words, words.say("working"), progress.share, () => widget.stopStudy(question)) : nothing}
    <div role="status">${notice(progress?.status === "stopped" && words.say(stopped))}</div>`;
}

/** Each row shows its model when it is chosen. */
export function foundModels(
  widget: Widget,
  label: string,
  findings?: Findings,
): TemplateResult | typeof nothing {
  const row = ({ cells: [name = "", ...rest], model, isShown, passed }: FoundModel) => {
    const show = () => {
      widget.edit({ useModel: model });
      widget.reveal();
    };
    const verdict =
      passed === undefined
        ? nothing
        : sign(passed, widget.words.say(passed ? "round.passed" : "round.failed"));
    const marked = rest.map((text, i) => (i === 1 ? html`${text} ${verdict}` : text));
    return choiceRow(name, marked, { isShown, show, disabled: !widget.allows("settings") });
  };
  return findings?.rows.length ? table(label, findings.head, findings.rows.map(row)) : nothing;
}
