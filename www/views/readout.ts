// What the picked model has found, in symbols and in words.
import { type TemplateResult, html, nothing } from "lit-html";
import type { ModelReport, Notice, Sizes } from "../bindings";
import { type Words, subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { button } from "./controls";
import { describeData } from "./data-plot";
import { lossText } from "./models";
import { className, featureNames, modelName, symbolFor } from "./names";

const MOST_TERMS = 6;
/** The layers that write a number beside each point, up to this many points. */
const CAPTIONS = ["outputs", "contributions", "distances"] as const;
const MOST_CAPTIONS = 40;
/** How long things must stand still before a screen reader hears of them. */
const QUIET_MS = 600;

/** Writes a·p + b·q + … as at school: no zero terms, no factor 1, and minus signs where they belong. */
function sum(words: Words, terms: [number, string][]): string {
  const term = ([factor, name]: [number, string], i: number) => {
    const size = words.digits(Math.abs(factor));
    const sign = i === 0 ? (factor < 0 ? "−" : "") : factor < 0 ? "−\u00a0" : "+\u00a0";
    return sign + (size === "1" && name ? name.replace(/^·/, "") : size + name);
  };
  return (
    terms
      .filter(([factor]) => factor !== 0)
      .map(term)
      .join(" ") || "0"
  );
}

function equation(store: Store, { weights }: ModelReport): string {
  const named = store.doc.data.names?.features;
  const terms = weights.map((weight, i): [number, string] => [
    weight,
    i === 0 ? "" : named ? `·${symbolFor(named[i - 1] ?? "")}` : subscript("x", i),
  ]);
  return `${sum(store.words, terms.slice(0, MOST_TERMS))}${terms.length > MOST_TERMS ? " + …" : ""}\u00a0=\u00a00`;
}

/** A proved size is rounded down, so that the printed digits are proved too. */
export function provedText(words: Words, size: number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 3);
  return words.digits(size > 0 ? Math.floor(size / unit + 1e-9) * unit : 0);
}

function sizes(store: Store, { claimed, certified, ceiling, shown, share }: Sizes): TemplateResult {
  const { say, digits, percent } = store.words;
  const longest = Math.min(Math.max(claimed, ceiling), 3 * ceiling) || 1;
  const size = (name: "claimed" | "certified" | "ceiling", value: number, text: string) =>
    html`<div class=${name}>
      <dt>${say(`epsilon.${name}`)}</dt>
      <dd>${text}<i .style=${`width:${100 * Math.min(1, value / longest)}%`}></i></dd>
    </div>`;
  const floor = (part: number) => percent(Math.floor(1000 * part) / 1000);
  return html`<dl class="sizes">
      ${size("claimed", claimed, digits(claimed))}${size("certified", certified, provedText(store.words, certified))}
      ${size("ceiling", ceiling, digits(ceiling))}
    </dl>
    <p class="note">
      ${ceiling > 0 ? say("epsilon.ratio", { ratio: floor(certified / ceiling) }) : nothing}
      ${store.model?.neighbourhood?.method === "paper" ? nothing : falseClaim(store)}
      ${share < 1 || shown !== certified ? say("epsilon.share", { epsilon: digits(shown), share: floor(share) }) : nothing}
    </p>`;
}

export function readout(store: Store): TemplateResult | typeof nothing {
  const { result, words } = store;
  if (result?.epsilon) return sizes(store, result.epsilon);
  if (!result?.rule) return nothing;
  const { line } = result;
  const captions = CAPTIONS.filter(
    (layer) => store.view.layers?.includes(layer) && store.points.length <= MOST_CAPTIONS,
  );
  const layers = captions.map((layer) => words.say(`layer.${layer}`).toLowerCase());
  return html`<p class="equation">
    <span>${equation(store, result)}</span>
    ${
      line
        ? html`<span class="note"
            >y =
            ${sum(words, [
              [line[0], "x"],
              [line[1], ""],
            ])}</span
          >`
        : nothing
    }
    ${layers.length > 0 ? html`<span class="key">${words.say("plot.captions", { layers })}</span>` : nothing}
  </p>`;
}

function noticeText(store: Store, result: ModelReport, notice: Notice): string {
  const { say } = store.words;
  if (notice.code === "rateTooLarge") {
    const fields = {
      rate: result.schedule.learningRate,
      largest: provedText(store.words, notice.largest * (1 - 1e-9)),
    };
    return say(result.outcome === "diverged" ? "notice.rateTooLarge" : "notice.rateWillDiverge", fields);
  }
  if (notice.code === "plateau" && notice.better === 0) return say("notice.plateauSeparable");
  return say(`notice.${notice.code}`, { ...notice, count: result.iterations });
}

function falseClaim(store: Store): string[] {
  const { claimed, counterExample: found } = store.result?.epsilon ?? {};
  return found
    ? [store.words.say("notice.claimFalse", { claimed, number: found.row + 1, epsilon: found.epsilon })]
    : [];
}

function noticeTexts(store: Store): string[] {
  const { say } = store.words;
  const { models, data } = store.doc;
  const texts = models.flatMap((model, index) => {
    const result = store.resultOf(index);
    return (result?.notices ?? []).flatMap((notice) => {
      const text = noticeText(store, result!, notice);
      if (notice.code === "zeroWeights") return index === store.picked ? text : [];
      const general = ["noPoints", "oneClass", "stopped"].includes(notice.code);
      return general || models.length === 1 ? text : `${modelName(store, model)}: ${text}`;
    });
  });
  if (store.model?.neighbourhood?.method === "paper") texts.push(...falseClaim(store));
  if (data.dropped?.length) {
    const rows = data.dropped.slice(0, 20).map(String);
    texts.push(
      say("notice.dropped", {
        count: data.dropped.length,
        rows: data.dropped.length > 20 ? [...rows, "…"] : rows,
      }),
    );
  }
  return [...new Set(texts)];
}

export function notices(store: Store): TemplateResult {
  const stopped = store.report.models.some((model) =>
    model.notices.some((notice) => notice.code === "stopped"),
  );
  return html`${noticeTexts(store).map((text) => html`<p class="notice">${text}</p>`)}
  ${stopped ? html`<div class="row">${button(store.words.say("retrain"), () => store.runner.load(store.doc))}</div>` : nothing}`;
}

class Announcer {
  spoken = "";
  private wanted?: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly store: Store) {}

  /** Says nothing about the state a widget starts in, nor about any that passes quickly. */
  consider(text: string): void {
    if (text === (this.wanted ??= text)) return;
    this.wanted = text;
    this.dispose();
    this.timer = setTimeout(() => {
      this.spoken = text;
      this.store.update();
    }, QUIET_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}

function describe(store: Store): string {
  const { say, digits } = store.words;
  const { result, model, pickedPoint } = store;
  const parts = [describeData(store)];
  if (pickedPoint !== undefined) {
    const [point, names] = [store.points[pickedPoint]!, featureNames(store)];
    const place = names.slice(0, MOST_TERMS).map((name, i) => `${name} = ${digits(point[i]!)}`);
    parts[0] = `${say("point.number", { number: pickedPoint + 1 })}: ${place.join("; ")}; ${className(store, point.at(-1)!)}.`;
  }
  if (result && model) {
    const wrong = say("wrong", { count: result.misclassified });
    parts.push(
      say("summary.model", {
        name: modelName(store, model),
        iteration: result.iteration,
        loss: lossText(store, result),
        wrong,
      }),
    );
    if (result.rule) parts.push(`${equation(store, result)}.`);
    if (result.epsilon)
      parts.push(`${say("epsilon.certified")}: ${provedText(store.words, result.epsilon.certified)}.`);
  }
  return [...parts, ...noticeTexts(store)].join(" ");
}

export function summary(store: Store): TemplateResult {
  const announcer = store.local(Announcer);
  if (store.activities.size > 0) announcer.dispose();
  else if (!store.runner.busy) announcer.consider(describe(store));
  return html`<p class="unseen" role="status">${announcer.spoken}</p>`;
}
