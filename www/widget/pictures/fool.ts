// How little a picture must change for the model to get it wrong, or the proof that so little is not enough.
import { type TemplateResult, html, nothing } from "lit-html";
import type { JudgedPicture, Picked } from "../../bindings";
import { button, field, note, segments } from "../../controls/controls";
import { slider } from "../../controls/slider";
import { captioned, picture } from "../parts/picture";
import { pickPoint } from "../parts/point-picker";
import type { Panel, Widget } from "../state/widget";
import { retouching } from "./retouch";

/** The slider goes up to this share of a full pixel. */
const LONGEST = 0.25;
const NOTCHES = 40;

class Attempt {
  /** Until the user chooses, a picture that has been changed by hand is shown. */
  byHand?: boolean;
}

/** Previous and next picture. The gallery does the same, but on a phone it is a screen away. */
function pictureSteps(widget: Widget<"doc">, { row, test }: Picked): TemplateResult {
  const { say } = widget.words;
  const count = (test ? widget.doc.data.test! : widget.points).length;
  const step = (by: number) => () => pickPoint(widget, (row + by + count) % count, test);
  return html`<div class="row end quiet">
    ${button(say("fool.previous"), step(-1), { icon: "back" })}${button(say("fool.next"), step(1), { icon: "forward" })}
  </div>`;
}

/** The picture, the change and their sum. A change of ε gets the full colour. */
function search(widget: Widget): TemplateResult | typeof nothing {
  const { say } = widget.words;
  const found = widget.ask.fooled();
  if (!found) return nothing;
  const judged = ({ pixels, answer, probability, isRight }: JudgedPicture, title: string) =>
    captioned(
      picture(widget, pixels),
      html`<strong class=${isRight ? "" : "fooled"}>${answer}</strong> ${probability}`,
      title,
    );
  const change = picture(widget, found.change, { full: 1.5 * found.epsilon || 1, signed: true });
  const tone = { undecided: "", safe: "good", crosses: "bad" }[found.verdict];
  return html`<div class="figure spaced" aria-busy=${found.isOutdated}>
    <div class="sum-of-pictures">
      ${judged(found.original, say("fool.original"))}<span>+</span>
      ${captioned(change, say("fool.change"), say("fool.changeAbout"))}<span>=</span>
      ${judged(found.changed, say("fool.changed"))}
    </div>
    <p class="notice ${tone}" role="status">${found.text}</p>
  </div>`;
}

export const fool: Panel<"doc"> = {
  show(widget) {
    const { say, digits } = widget.words;
    const { toFool, image } = widget.outline;
    if (!toFool || !widget.result) return nothing;
    const [picked, epsilon] = toFool;
    const [attempt, change] = widget.kept(Attempt);
    attempt.byHand ??= widget.view.retouched && true;
    const { byHand = false } = attempt;
    const longest = LONGEST * (image!.max - (image!.min ?? 0));
    const slide = (position: number) =>
      widget.setView({ epsilon: Number((position * longest).toPrecision(3)) });
    const text = digits(epsilon);
    // The chips above the gallery do the same, but on a phone they are a screen away.
    const models = widget.names.models.map((name, model) =>
      button(name, () => widget.setView({ model }), { pressed: model === widget.outline.picked }),
    );
    return html`<div class="row">
        ${segments([say("fool.search"), say("fool.byHand")], byHand, (own) => change({ byHand: own }))}
        ${pictureSteps(widget, picked)}
      </div>
      ${field(say(byHand ? "fool.step" : "fool.epsilon", { epsilon: text }), slider({ label: "ε", text, notches: NOTCHES, position: epsilon / longest, slide }))}
      ${byHand ? retouching(widget, picked) : search(widget)}
      ${models.length > 1 ? html`<div class="row">${models}</div>` : nothing}
      ${note(!widget.controls && say("fool.pick"))}`;
  },
};
