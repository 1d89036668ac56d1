// A link, two snippets and two files, each holding the widget as the teacher has set it up.
import { home, standaloneScript } from "#assets";
import { html, nothing } from "lit-html";
import type { Experiment } from "../bindings";
import { copyOf } from "../engine/core";
import { fetched } from "../engine/failure";
import { newId } from "../saved/database";
import { contents } from "../share/contents";
import { download, downloadJson, fileName } from "../share/download";
import { LONGEST_LINK, fragmentFor, parseExperiment, readLimited } from "../share/link";
import { element, iframeSnippet, scriptSnippet, wholePage } from "../share/snippets";
import { isSameWork } from "../store/compare";
import { withView } from "../store/edits";
import type { Store } from "../store/store";
import { newWork } from "../store/work";
import { button, field, filePicker } from "../views/controls";
import { forPupils, hasLocks } from "./for-pupils";

/** Far more numbers than any link or snippet should hold, so packing them is not even tried. */
const MOST_NUMBERS = 30_000;

type Copyable = "link" | "script" | "iframe";

/**
 * The link's fragment and the frame's height. They take a moment to work out, so they are kept for as long as
 * the shared experiment stays the same.
 */
class Packed {
  copied?: Copyable;
  private latest?: { key: string; fragment?: string; height?: number };

  constructor(private readonly store: Store) {}

  for(experiment: Experiment): { fragment?: string; height?: number } {
    const { store } = this;
    // The height also depends on what training and the studies find.
    const complete = !store.runner.busy && !store.studies.running;
    const key = JSON.stringify([experiment, complete]);
    if (key === this.latest?.key) return this.latest;
    const packed: NonNullable<Packed["latest"]> = (this.latest = { key });
    this.copied = undefined;
    void store.attempt(async () => {
      packed.fragment = await fragmentFor(experiment);
      // The widget may have moved on to another experiment while this one was packed.
      if (store.ready && complete && !store.runner.busy && isSameWork(experiment, store.handedOut))
        packed.height = store.host.measure(experiment);
    });
    return packed;
  }
}

export function share(store: Store): unknown {
  const { say, language } = store.words;
  const packed = store.local(Packed);
  const experiment = store.handedOut;
  const fits =
    (store.points.length + (experiment.data.test?.length ?? 0)) * (store.features + 1) <= MOST_NUMBERS;
  const { fragment = "", height = 0 } = fits ? packed.for(experiment) : {};
  const linkFits = fits && fragment.length <= LONGEST_LINK;
  const page = store.linkPage ?? (home && `${home}${language === "en" ? "" : `${language}/`}lab.html`);

  const copyable = (name: Copyable, text: string, ready: boolean) => {
    const copy = async ({ currentTarget }: Event) => {
      (currentTarget as Element).parentElement!.querySelector("textarea")!.select();
      // A sandbox may refuse the clipboard. The text is then selected, ready to be copied by hand.
      packed.copied = await navigator.clipboard?.writeText(text).then(
        () => name,
        () => undefined,
      );
      store.update();
    };
    return html`<div class="copy">
      ${field(say(`share.${name}`), html`<textarea readonly rows="2" .value=${ready ? text : ""}></textarea>`)}
      <button type="button" aria-disabled=${!ready} @click=${ready ? copy : nothing}>
        ${say(packed.copied === name ? "share.copied" : "share.copy")}
      </button>
    </div>`;
  };
  const savePage = async () => {
    const script = await fetched(standaloneScript());
    store.trouble.clear();
    const { title, view } = store.handedOut;
    const content = element(store.handedOut, ` keep="file ${newId()}"`);
    const whole = wholePage(title ?? "Neuron Lab", view?.lang ?? "en", content, script);
    download(new Blob([whole], { type: "text/html" }), fileName(title, "html"));
  };
  const open = async (file: File) => {
    const opened = copyOf(parseExperiment(await readLimited(file.stream())));
    // The file's language would outlast it, since a widget follows its experiment's.
    store.replace(newWork(withView(opened, { lang: store.view.lang })));
    store.host.reveal();
  };
  const assign = button(say("share.assignment"), () =>
    store.attempt(() => store.host.makeAssignment(store.handedOut)),
  );
  return html`${contents(store.words, experiment.data)}
    <div class="row">${assign}<span class="note">${say("share.aboutAssignment")}</span></div>
    ${linkFits ? nothing : html`<p class="notice">${say("share.tooLarge")}</p>`}
    ${linkFits && page ? copyable("link", page + fragment, fragment !== "") : nothing}
    ${fits && home ? [copyable("script", scriptSnippet(experiment, home), true), html`<p class="note">${say("share.cors")}</p>`] : nothing}
    ${linkFits && home ? copyable("iframe", iframeSnippet(experiment, home, fragment, height), height > 0) : nothing}
    ${home ? nothing : html`<p class="note">${say("share.offline")}</p>`}
    <div class="row">
      ${button(say("share.html"), () => store.attempt(savePage), { primary: !linkFits })}
      ${button(say("share.json"), () => downloadJson(store.handedOut))}
      ${hasLocks(store) ? nothing : filePicker(say("share.open"), ".json", (file) => store.attempt(() => open(file)))}
    </div>
    ${forPupils(store)}
    <p class="note">${say("share.about")}</p>`;
}
