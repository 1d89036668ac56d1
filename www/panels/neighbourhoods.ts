// The shape and size of the neighbourhoods, and the method that trains for them.
import { type TemplateResult, html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Method, Neighbourhood, Shape } from "../bindings";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { checkbox, field, numberField, selectField, table } from "../views/controls";
import { className, featureNames } from "../views/names";

const SHAPES: Shape[] = ["ball", "box", "ellipsoid", "scatter"];
const METHODS: Method[] = ["certified", "paper"];
/** The slider reaches past the ceiling, so that pupils can see what goes wrong there. */
const SLIDER_CEILINGS = 1.5;
const NOTCHES = 150;

type Change = (changes: Partial<Neighbourhood>, gesture?: string) => void;

export function neighbourhoods(store: Store): unknown {
  const [{ say }, own] = [store.words, store.model?.neighbourhood];
  const set = (neighbourhood?: Neighbourhood, gesture?: string) =>
    store.edit(withModel(store.doc, store.picked, { neighbourhood }), gesture);
  const change: Change = (changes, gesture) => set({ ...own, ...changes }, gesture);
  const reshape = (shape: Shape | "none") => {
    const semiAxes =
      shape === "ellipsoid" ? featureNames(store).map((_, i) => (i === 0 ? 1 : 0.5)) : undefined;
    set(shape === "none" ? undefined : { shape, semiAxes, method: own?.method, delta: own?.delta });
  };
  const shapes = (["none", ...SHAPES] as const).map((shape): [Shape | "none", string] => [
    shape,
    say(`shape.${shape}`),
  ]);
  return html`<fieldset ?disabled=${!store.allows("settings")}>
      <div class="fields">
        ${selectField(say("setting.shape"), own ? (own.shape ?? "ball") : "none", shapes, reshape)}
        ${
          own
            ? selectField(
                say("setting.method"),
                own.method ?? "certified",
                METHODS.map((method) => [method, say(`method.${method}`)]),
                (method) => change({ method }),
              )
            : nothing
        }
      </div>
      ${own ? html`${size(store, own, change)} ${shapeDetails(store, own, change)}` : nothing}
    </fieldset>
    ${own ? html`<p class="note">${say("epsilon.about")}</p>` : nothing} ${rounds(store)}`;
}

function size(store: Store, own: Neighbourhood, change: Change): TemplateResult {
  const [{ say, digits }, sizes] = [store.words, store.result?.epsilon];
  const fixed = typeof own.epsilon === "number" ? own.epsilon : undefined;
  const [current, longest] = [fixed ?? sizes?.shown ?? 0, store.local(SliderRange).follow(store)];
  const round = (epsilon: number) => Number(epsilon.toPrecision(3));
  const slide = ({ target }: Event) =>
    change({ epsilon: round(((target as HTMLInputElement).valueAsNumber / NOTCHES) * longest) }, "epsilon");
  return html`${field(
      `ε = ${digits(current, 3)}`,
      html`<input
        type="range"
        max=${NOTCHES}
        aria-label="ε"
        aria-valuetext=${digits(current, 3)}
        .value=${live(String(Math.round((NOTCHES * current) / longest)))}
        @input=${slide}
      />`,
    )}
    ${checkbox(say("epsilon.max"), fixed === undefined, (largest) => change({ epsilon: largest ? "max" : round(current) }))}
    <div class="fields">
      ${numberField(store, "ε", fixed, (epsilon) => change({ epsilon }), { usual: say("epsilon.maxShort") })}
      ${numberField(store, say("setting.delta"), own.delta, (delta) => change({ delta }), { usual: digits(0.1) })}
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
    return checkbox(say("setting.perClass"), own.perClass ?? false, (perClass) => change({ perClass }));
  if (own.shape !== "box" && own.shape !== "ellipsoid") return nothing;
  const shared = own.semiAxes ?? featureNames(store).map(() => 1);
  const lengths = (key: "semiAxes" | "negativeSemiAxes", values: number[], whose: string) =>
    featureNames(store).map((name, i) =>
      numberField(store, say("setting.semiAxis", { name }) + whose, values[i], (length) =>
        change({ [key]: values.with(i, length!) }),
      ),
    );
  const apart = own.negativeSemiAxes;
  return html`<div class="fields">
      ${lengths("semiAxes", shared, apart ? ` (${className(store, 1)})` : "")}
      ${apart ? lengths("negativeSemiAxes", apart, ` (${className(store, -1)})`) : nothing}
      ${store.features > 1 ? numberField(store, say("setting.angle"), own.angle, (angle) => change({ angle }), { usual: "0" }) : nothing}
    </div>
    ${checkbox(say("setting.perClass"), apart !== undefined, (on) => change({ negativeSemiAxes: on ? shared : undefined }))}`;
}

function rounds(store: Store): unknown {
  const { say, digits, count } = store.words;
  const rows = (store.result?.rounds ?? []).map(({ epsilon, end, passed }, i) => [
    i + 1,
    digits(epsilon),
    html`<button type="button" ?disabled=${!store.allows("transport")} @click=${() => store.seek(end)}>
      <u>${count(end)}</u>
    </button>`,
    say(passed ? "round.passed" : "round.failed"),
  ]);
  return rows.length > 0
    ? table(say("round.all"), [say("round"), "ε", say("iteration"), say("round.test")], rows)
    : nothing;
}
