// How little a picture must change for the model to get it wrong, or the proof that so little is not enough.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Fooling } from "../bindings";
import { type Picked, allowedChange, pixelRange, foolingQuestion, pictureToFool } from "../store/pictures";
import type { Store } from "../store/store";
import { button, field } from "../views/controls";
import { className, modelName } from "../views/names";
import { pickPoint } from "../views/picture";
import { slider } from "../views/slider";
import { answerTo, comparison } from "./fooled-picture";
import { retouching } from "./retouch";

/** The slider goes up to this share of a full pixel. */
const LONGEST = 0.25;
const NOTCHES = 40;

class Attempt {
  /** Until the user chooses, a picture that has been changed by hand is shown. */
  byHand?: boolean;
  /** Stays up while the next is worked out, so that the panel does not flicker. */
  last?: { picked: Picked; epsilon: number; found: Fooling };
}

export function fool(store: Store): unknown {
  const { say, digits } = store.words;
  const attempt = store.local(Attempt);
  const picked = pictureToFool(store.doc);
  if (!picked || !store.result) return nothing;
  const epsilon = allowedChange(store.doc);
  const [found] = store.studies.of(store.asking(foolingQuestion(store.doc)!))?.findings ?? [];
  if (found) attempt.last = { picked, epsilon, found };
  const last = attempt.last?.picked.pixels.length === store.features ? attempt.last : undefined;

  const byHand = attempt.byHand ?? store.view.retouched !== undefined;
  if (byHand) attempt.byHand = true;
  const mode = (label: string, own: boolean) => {
    const choose = () => {
      attempt.byHand = own;
      store.update();
    };
    return button(label, choose, { pressed: byHand === own });
  };
  const longest = LONGEST * pixelRange(store.doc);
  const slide = (position: number) => store.setView({ epsilon: Number((position * longest).toPrecision(3)) });
  const text = digits(epsilon);
  const searched = () =>
    last ? html`<div class="figure spaced" aria-busy=${!found}>${search(store, last)}</div>` : nothing;
  return html`<div class="row">
      <div class="segments">${mode(say("fool.search"), false)}${mode(say("fool.byHand"), true)}</div>
      ${pictureSteps(store, picked)}
    </div>
    ${field(say(byHand ? "fool.step" : "fool.epsilon", { epsilon: text }), slider({ label: "ε", text, notches: NOTCHES, position: epsilon / longest, slide }))}
    ${byHand ? retouching(store, picked, last?.found.pulls ?? []) : searched()}
    ${store.doc.models.length > 1 ? modelChoice(store) : nothing}
    <p class="note">${say("fool.pick")}</p>`;
}

/** Previous and next picture. The gallery does the same, but on a phone it is a screen away. */
function pictureSteps(store: Store, { row, test }: Picked): TemplateResult {
  const { say } = store.words;
  const count = (test ? store.doc.data.test! : store.points).length;
  const step = (by: number) => () => pickPoint(store, (row + by + count) % count, test);
  return html`<div class="row end quiet">
    ${button(say("fool.previous"), step(-1), { icon: "back" })}${button(say("fool.next"), step(1), { icon: "forward" })}
  </div>`;
}

/** A button for each model. The chips above the gallery do the same, but on a phone they are a screen away. */
function modelChoice(store: Store): TemplateResult {
  const choice = (_: unknown, model: number) =>
    button(modelName(store, model), () => store.setView({ model }), { pressed: model === store.picked });
  return html`<div class="row">${store.doc.models.map(choice)}</div>`;
}

function search(store: Store, { picked, epsilon, found }: NonNullable<Attempt["last"]>): TemplateResult {
  const isWrongAlready = answerTo(store, picked.pixels) !== picked.target;
  const changed = isWrongAlready ? picked.pixels : found.picture;
  const outcome = isWrongAlready ? "wrongAlready" : found.verdict;
  const fields = {
    epsilon,
    name: className(store, picked.target),
    answer: className(store, answerTo(store, changed) ?? picked.target),
  };
  const tone = { wrongAlready: "", undecided: "", safe: "good", crosses: "bad" }[outcome];
  return html`${comparison(store, picked, changed, epsilon)}
    <p class="notice ${tone}" role="status">${store.words.say(`fool.${outcome}`, fields)}</p>`;
}
