// A link, two snippets and two files, each holding the widget as the teacher has set it up.
import { home, standaloneScript } from "#assets";
import { type TemplateResult, html, nothing } from "lit-html";
import type { Control, Experiment, Panel, View } from "../bindings";
import { copyOf } from "../engine/core";
import { download } from "../share/download";
import { LONGEST_LINK, fragmentFor, parseExperiment, readLimited } from "../share/link";
import { iframeSnippet, scriptSnippet, wholePage } from "../share/snippets";
import type { Store } from "../store/store";
import { button, checklist, field, selectField } from "../views/controls";
import { GROUPS } from "../views/panel-bar";
import { filePicker } from "./importer";

const PANELS: Panel[] = Object.values(GROUPS).flat();
const CONTROLS: Control[] = ["points", "transport", "settings", "models"];
const ACCESS = ["free", "locked", "hidden"] as const;
/** Far more numbers than any link or snippet should hold, so packing them is not even tried. */
const MOST_NUMBERS = 30_000;

/** What pupils get. It is kept apart from the widget, or the teacher would lock themselves out. */
class Handout {
  view: View = {};
  title?: string;
  copied?: string;
  fragment?: string;
  private packed?: string;

  constructor(private readonly store: Store) {}

  get experiment(): Experiment {
    const { doc, view, words, panelBeforeShare } = this.store;
    const shared = { ...view, panel: panelBeforeShare, lang: words.language, ...this.view };
    return { ...doc, title: (this.title ?? doc.title) || undefined, view: shared };
  }

  change(changes: Partial<Pick<Handout, "view" | "title">>): void {
    Object.assign(this, changes);
    this.store.update();
  }

  pack(experiment: Experiment): void {
    const json = JSON.stringify(experiment);
    if (json === this.packed) return;
    [this.packed, this.fragment, this.copied] = [json, undefined, undefined];
    void this.store.attempt(async () => {
      const fragment = await fragmentFor(experiment);
      if (json === this.packed) this.fragment = fragment;
    });
  }
}

export function share(store: Store): unknown {
  const { say, language } = store.words;
  const handout = store.local(Handout);
  const { experiment } = handout;
  const fits =
    (store.points.length + (experiment.data.test?.length ?? 0)) * (store.features + 1) <= MOST_NUMBERS;
  if (fits) handout.pack(experiment);
  const { fragment = "" } = handout;
  const linkFits = fits && fragment.length <= LONGEST_LINK;
  const page = store.linkPage ?? (home && `${home}${language === "en" ? "" : `${language}/`}lab.html`);

  const copyable = (name: "link" | "script" | "iframe", text: string) => {
    const copy = async ({ currentTarget }: Event) => {
      (currentTarget as Element).parentElement!.querySelector("textarea")!.select();
      // A sandbox may refuse the clipboard. The text is then selected, ready to be copied by hand.
      handout.copied = await navigator.clipboard?.writeText(text).then(
        () => name,
        () => undefined,
      );
      store.update();
    };
    return html`<div class="copy">
      ${field(say(`share.${name}`), html`<textarea readonly rows="2" .value=${fragment && text}></textarea>`)}
      <button type="button" ?disabled=${!fragment} @click=${copy}>
        ${say(handout.copied === name ? "share.copied" : "share.copy")}
      </button>
    </div>`;
  };
  const saveJson = () =>
    download(new Blob([JSON.stringify(experiment)], { type: "application/json" }), "neuron-lab.json");
  const savePage = async () =>
    download(
      new Blob([wholePage(experiment, await standaloneScript())], { type: "text/html" }),
      "neuron-lab.html",
    );
  const open = async (file: File) => {
    const opened = copyOf(parseExperiment(await readLimited(file.stream())));
    await store.withProgramFor(opened, () => store.change(opened));
  };
  return html`${linkFits ? nothing : html`<p class="notice">${say("share.tooLarge")}</p>`}
    ${linkFits && page ? copyable("link", page + fragment) : nothing}
    ${fits && home ? copyable("script", scriptSnippet(experiment, home)) : nothing}
    ${linkFits && home ? copyable("iframe", iframeSnippet(experiment, home, fragment)) : nothing}
    ${home ? nothing : html`<p class="note">${say("share.offline")}</p>`}
    <div class="row">
      ${button(say("share.html"), () => store.attempt(savePage), { primary: !linkFits })}
      ${button(say("share.json"), saveJson)}
      ${CONTROLS.every((control) => store.allows(control)) ? filePicker(say("share.open"), (file) => store.attempt(() => open(file)), ".json") : nothing}
    </div>
    ${forPupils(store, handout, experiment)}
    <p class="note">${say("share.about")}</p>`;
}

function forPupils(store: Store, handout: Handout, { title, view = {} }: Experiment): TemplateResult {
  const { say } = store.words;
  const set = (changes: View) => handout.change({ view: { ...handout.view, ...changes } });
  const panels = view.panels ?? PANELS;
  const named = (panel: Panel): [Panel, string] => [panel, say(`panel.${panel}`)];
  const access = (control: Control) => {
    const having = (list: Control[] = [], has: boolean) => [
      ...list.filter((other) => other !== control),
      ...(has ? [control] : []),
    ];
    const current = view.hidden?.includes(control)
      ? "hidden"
      : view.locked?.includes(control)
        ? "locked"
        : "free";
    return selectField(
      say(`control.${control}`),
      current,
      ACCESS.map((level) => [level, say(`access.${level}`)]),
      (level) =>
        set({
          locked: having(view.locked, level === "locked"),
          hidden: having(view.hidden, level === "hidden"),
        }),
    );
  };
  const retitle = ({ target }: Event) => handout.change({ title: (target as HTMLInputElement).value });
  return html`<details>
    <summary>${say("share.pupils")}</summary>
    <div class="fields">
      ${field(say("share.title"), html`<input type="text" .value=${title ?? ""} @change=${retitle} />`)}
      ${selectField<Panel | undefined>(say("share.openPanel"), view.panel, [[undefined, say("share.noPanel")], ...panels.map(named)], (panel) => set({ panel }))}
      ${CONTROLS.map(access)}
    </div>
    <fieldset>
      <legend class="note">${say("share.panels")}</legend>
      ${checklist(panels, PANELS.map(named), (ticked) => set({ panels: ticked }))}
    </fieldset>
  </details>`;
}
