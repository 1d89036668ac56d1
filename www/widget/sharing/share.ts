// A small figure or the whole lab, as the teacher has set it up: as a link, two snippets and two files.
import { home, standaloneScript } from "#assets";
import { html, nothing } from "lit-html";
import type { Experiment } from "../../bindings";
import { copyOf } from "../../engine/core";
import { fetched } from "../../i18n/failure";
import { newId } from "../../saved/database";
import { contents } from "../../share/contents";
import { download, downloadJson, fileName } from "../../share/download";
import { LONGEST_LINK, fragmentFor, parseExperiment, readLimited } from "../../share/link";
import { element, iframeSnippet, scriptSnippet, wholePage } from "../../share/snippets";
import { isSameWork } from "../state/compare";
import type { Preview } from "../state/store";
import type { Panel, Widget } from "../state/widget";
import { newWork, withView } from "../state/work";
import { button, copyField, filePicker, note, notice, segments } from "../../controls/controls";
import { forPupils, hasLocks } from "./for-pupils";

/** Far more numbers than any link or snippet should hold, so packing them is not even tried. */
const MOST_NUMBERS = 30_000;

type Copyable = "link" | "script" | "iframe";

/** The link's fragment and the preview. They take a moment, so they are kept while the shared experiment stays the same. */
class Packed {
  copied?: Copyable;
  /** Whether the other ways are unfolded, because the clipboard was refused. */
  isUnfolded = false;
  /** The latest that is ready. */
  preview?: Preview;
  private latest?: { key: string; fragment?: string; height?: number };

  constructor(private readonly widget: Widget<"handedOut" | "host">) {}

  for(experiment: Experiment): { fragment?: string; height?: number } {
    const { widget } = this;
    // The height also depends on what training and the studies find.
    const complete = !widget.busy && !widget.playing && !widget.ask.isStudying();
    const key = JSON.stringify([experiment, complete]);
    if (key === this.latest?.key) return this.latest;
    const packed: NonNullable<Packed["latest"]> = (this.latest = { key });
    this.copied = undefined;
    void widget.attempt(async () => {
      packed.fragment = await fragmentFor(experiment);
      // The widget may have moved on to another experiment while this one was packed.
      if (!widget.ready || !complete || widget.busy || !isSameWork(experiment, widget.handedOut)) return;
      this.preview = widget.host.preview(experiment);
      packed.height = this.preview.height;
    });
    return packed;
  }
}

type Needs =
  "handedOut" | "work" | "setHandout" | "replace" | "linkPage" | "host" | "trouble" | "hasOverview";

export const share: Panel<Needs> = { show: waysOut };

function waysOut(widget: Widget<Needs>): unknown {
  const { say, language } = widget.words;
  const [packed, keep] = widget.kept(Packed);
  const experiment = widget.handedOut;
  const fits =
    (widget.points.length + (experiment.data.test?.length ?? 0)) * (widget.outline.features + 1) <=
    MOST_NUMBERS;
  const { fragment = "", height = 0 } = fits ? packed.for(experiment) : {};
  const linkFits = fits && fragment.length <= LONGEST_LINK;
  const page = widget.linkPage ?? (home && `${home}${language === "en" ? "" : `${language}/`}lab.html`);

  const texts: Record<Copyable, string | false | undefined> = {
    link: linkFits && page && fragment && page + fragment,
    script: fits && home && scriptSnippet(experiment, home),
    iframe: linkFits && home && (height > 0 ? iframeSnippet(experiment, home, fragment, height) : ""),
  };
  const isOffered = (name: Copyable) => typeof texts[name] === "string";
  const copyable = (name: Copyable) =>
    isOffered(name)
      ? copyField(widget.words, say(`share.${name}`), texts[name] || "", packed.copied === name, () =>
          keep({ copied: name }),
        )
      : nothing;
  const savePage = async () => {
    const script = await fetched(standaloneScript());
    widget.trouble.clear();
    const { title, view } = widget.handedOut;
    const content = element(widget.handedOut, ` keep="file ${newId()}"`);
    const whole = wholePage(title ?? "Neuron Lab", view?.lang ?? "en", content, script);
    download(new Blob([whole], { type: "text/html" }), fileName(title, "html"));
  };
  const open = async (file: File) => {
    const opened = copyOf(parseExperiment(await readLimited(file.stream())));
    // The file's language would outlast it, since a widget follows its experiment's.
    widget.replace(newWork(withView(opened, { lang: widget.view.lang })));
    widget.reveal();
  };
  const isSmall = experiment.view?.controls !== undefined;
  const forms = segments([say("share.small"), say("share.whole")], !isSmall, (whole) =>
    widget.setHandout({ isSmall: !whole }),
  );
  // A small figure is for notes, and the whole lab for sending.
  const usual = (["script", "link"] as const).slice(isSmall ? 0 : 1).find(isOffered);
  const copy = async (name: Copyable) => navigator.clipboard.writeText(texts[name] || "");
  const copyButton = (name: "link" | "script") =>
    button(
      say(packed.copied === name ? "share.copied" : `share.copy.${name}`),
      () =>
        copy(name).then(
          () => keep({ copied: name }),
          () => keep({ isUnfolded: true }),
        ),
      { primary: true, disabled: !texts[name] },
    );
  const saveButton = button(say("share.html"), () => widget.attempt(savePage), { primary: !usual });
  const assign = () =>
    widget.attempt(() =>
      widget.host.makeAssignment({ ...experiment, view: { ...experiment.view, controls: undefined } }),
    );
  return html`<div class="forms">${forms}</div>
    ${fits ? html`<div class="share-preview" role="img" aria-label=${say("share.preview")}>${packed.preview?.picture}</div>` : nothing}
    ${contents(widget, experiment.data)} ${notice(!linkFits && !usual && say("share.tooLarge"))}
    ${note(!home && say("share.offline"))}
    <div class="row">
      ${usual ? copyButton(usual) : saveButton} ${button(say("share.assignment"), assign)}
    </div>
    ${forPupils(widget)}
    <details ?open=${packed.isUnfolded}>
      <summary>${say("share.otherWays")}</summary>
      <div class="stacked">
        ${copyable("link")} ${copyable("script")} ${copyable("iframe")}
        <div class="row">
          ${usual ? saveButton : nothing} ${button(say("share.json"), () => downloadJson(widget.handedOut))}
          ${hasLocks(widget) ? nothing : filePicker(say("share.open"), ".json", (file) => widget.attempt(() => open(file)))}
        </div>
      </div>
    </details>
    ${note(say("share.about"))}`;
}
