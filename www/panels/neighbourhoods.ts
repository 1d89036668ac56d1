// The shape and size of the neighbourhoods, and the method that trains for them.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Method, Neighbourhood, NeighbourhoodSpec, Shape } from "../bindings";
import { finalReport } from "../engine/core";
import { withModel } from "../store/edits";
import { allowedChange } from "../store/pictures";
import type { Store } from "../store/store";
import { checkbox, choiceRow, field, selectField, table } from "../views/controls";
import { numberField } from "../views/number-field";
import { classNames, featureNames } from "../views/names";
import { slider } from "../views/slider";

const SHAPES: Shape[] = ["ball", "box", "ellipsoid", "scatter"];
const METHODS: Method[] = ["certified", "paper"];
/** The slider reaches past the ceiling, so that pupils can see what goes wrong there. */
const SLIDER_CEILINGS = 1.5;
const NOTCHES = 150;

type Change = (changes: Partial<Neighbourhood>, gesture?: string) => void;

function filledIn(store: Store): NeighbourhoodSpec {
  return store.spec!.network!.neighbourhood!;
}

/** Turns neighbourhoods on and off, and chooses their shape. Their other settings outlast both. */
export function shapeField(store: Store, label: string): TemplateResult {
  const model = store.model!;
  const own = model.neighbourhood;
  const reshape = (shape: Shape | "none") => {
    // Among thousands of pictures some are nearly alike, so the largest size is tiny and slow to find.
    const first = store.outline.image && { epsilon: allowedChange(store.doc) };
    const kept = own ?? store.shelf.recall(model).neighbourhood ?? first;
    const next = { ...model, neighbourhood: shape === "none" ? undefined : { ...kept, shape } };
    store.shelf.remember(model, next, { neighbourhood: kept });
    store.edit({ ...store.doc, models: store.doc.models.with(store.picked, next) }, next);
    // With equal semi-axes an ellipsoid would look just like a ball.
    const fitted = store.model?.neighbourhood;
    if (shape !== "ellipsoid" || !fitted || fitted.semiAxes) return;
    const semiAxes = featureNames(store).map((_, i) => (i === 0 ? 1 : 0.5));
    store.edit(withModel(store.doc, store.picked, { neighbourhood: { ...fitted, semiAxes } }), next);
  };
  const shapes = (["none", ...SHAPES] as const).map((shape): [Shape | "none", string] => [
    shape,
    store.words.say(`shape.${shape}`),
  ]);
  return selectField(label, store.spec?.network?.neighbourhood?.shape ?? "none", shapes, reshape);
}

export function neighbourhoods(store: Store): unknown {
  const { say } = store.words;
  const own = store.model?.neighbourhood;
  const change: Change = (changes, gesture) =>
    store.edit(withModel(store.doc, store.picked, { neighbourhood: { ...own, ...changes } }), gesture);
  return html`<fieldset ?disabled=${!store.allows("settings")}>
      <div class="fields">
        ${shapeField(store, say("setting.shape"))}
        ${
          own
            ? selectField(
                say("setting.method"),
                filledIn(store).method,
                METHODS.map((method) => [method, say(`method.${method}`)]),
                (method) => change({ method }),
              )
            : nothing
        }
      </div>
      ${own ? html`${size(store, own, change)} ${shapeDetails(store, own, change)}` : nothing}
    </fieldset>
    ${own ? html`<p class="note">${say("epsilon.about")} ${store.outline.image ? nothing : say("epsilon.outlines")} ${say(store.task === "two" ? "epsilon.delta" : "epsilon.deltaForClasses")}</p>` : nothing}
    ${rounds(store)}`;
}

/** The size that the search for the largest ended on, wherever the slider is. Undefined during training. */
function largestFound(store: Store): number | undefined {
  const sizes = finalReport(store.core.lab)?.models[store.picked]?.epsilon;
  return sizes && (sizes.shown || sizes.ceiling / 2 || undefined);
}

function size(store: Store, own: Neighbourhood, change: Change): TemplateResult {
  const { say, digits } = store.words;
  const fixed = typeof own.epsilon === "number" ? own.epsilon : undefined;
  const current =
    fixed ?? (store.result?.round === undefined ? largestFound(store) : store.result.epsilon?.shown);
  const text = current === undefined ? "…" : digits(current, 3);
  const longest = store.local(SliderRange).follow(store);
  const round = (epsilon: number) => Number(epsilon.toPrecision(3));
  const slide = (position: number) => change({ epsilon: round(position * longest) }, "epsilon");
  const position = (current ?? longest / SLIDER_CEILINGS) / longest;
  const setLargest = (largest: boolean) => change({ epsilon: largest ? "max" : round(current!) });
  return html`${field(`ε = ${text}`, slider({ label: "ε", text, notches: NOTCHES, position, slide }))}
    <fieldset ?disabled=${current === undefined}>
      ${checkbox(say("epsilon.max"), fixed === undefined, setLargest)}
    </fieldset>
    <div class="fields">
      ${numberField(store, "ε", fixed, (epsilon) => change({ epsilon }), { usual: say("epsilon.maxShort") })}
      ${numberField(store, say("setting.delta"), own.delta, (delta) => change({ delta }), { usual: digits(filledIn(store).delta) })}
    </div>`;
}

/** Keeps the slider's scale while training is under way and no ceiling is shown. */
class SliderRange {
  private longest = 1;

  follow(store: Store): number {
    const sizes = store.result?.epsilon;
    if (!sizes) return this.longest;
    // Where the classes overlap, the ceiling is far below any size of interest.
    const overlaps = store.result?.notices.some(
      ({ code }) => code === "noSeparation" || code === "ceilingZero",
    );
    const usual = overlaps ? 2 * sizes.shown : SLIDER_CEILINGS * sizes.ceiling;
    const isFixed = typeof store.model?.neighbourhood?.epsilon === "number";
    if (!isFixed || sizes.shown > this.longest * 1.01 || sizes.shown <= usual)
      this.longest = Math.max(usual, sizes.shown) || 1;
    return this.longest;
  }
}

function shapeDetails(store: Store, own: Neighbourhood, change: Change): unknown {
  const { say } = store.words;
  if (own.shape === "scatter")
    return checkbox(say("setting.perClass"), filledIn(store).perClass, (perClass) => change({ perClass }));
  if ((own.shape !== "box" && own.shape !== "ellipsoid") || store.outline.image) return nothing;
  const shared = filledIn(store).semiAxes[0];
  const lengths = (key: "semiAxes" | "negativeSemiAxes", values: number[], whose: string) =>
    featureNames(store).map((name, i) =>
      numberField(store, say("setting.semiAxis", { name }) + whose, values[i], (length) =>
        change({ [key]: values.with(i, length!) }),
      ),
    );
  const apart = own.negativeSemiAxes;
  return html`<div class="fields">
      ${lengths("semiAxes", shared, apart ? ` (${classNames(store)[0]})` : "")}
      ${apart ? lengths("negativeSemiAxes", apart, ` (${classNames(store)[1]})`) : nothing}
      ${store.features > 1 ? numberField(store, say(store.features > 2 ? "setting.angleOfFirstTwo" : "setting.angle"), own.angle, (angle) => change({ angle }), { usual: "0" }) : nothing}
    </div>
    ${store.task === "two" ? checkbox(say("setting.perClass"), apart !== undefined, (on) => change({ negativeSemiAxes: on ? shared : undefined })) : nothing}`;
}

function rounds(store: Store): unknown {
  const { say, digits, count } = store.words;
  const rows = (store.result?.rounds ?? []).map(({ epsilon, end, passed }, round) => {
    const isShown = round === store.result?.round;
    const show = () => {
      store.setView({ iteration: end, round });
      store.host.reveal();
    };
    const rest = [digits(epsilon), count(end), say(passed ? "round.passed" : "round.failed")];
    return choiceRow(count(round + 1), rest, { isShown, show, disabled: !store.allows("transport") });
  });
  return rows.length > 0
    ? html`${table(say("round.all"), [say("round"), "ε", say("iteration"), say("round.test")], rows)}
        <p class="note">${say("round.about")}</p>`
    : nothing;
}
