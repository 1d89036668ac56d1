// A link, two snippets and two files, each holding the widget as the teacher has set it up.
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
import type { Panel, Widget } from "../state/widget";
import { newWork, withView } from "../state/work";
import { button, copyField, filePicker, note, notice } from "../../controls/controls";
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

  constructor(private readonly widget: Widget<"handedOut" | "host">) {}

  for(experiment: Experiment): { fragment?: string; height?: number } {
    const { widget } = this;
    // The height also depends on what training and the studies find.
    const complete = !widget.busy && !widget.ask.isStudying();
    const key = JSON.stringify([experiment, complete]);
    if (key === this.latest?.key) return this.latest;
    const packed: NonNullable<Packed["latest"]> = (this.latest = { key });
    this.copied = undefined;
    void widget.attempt(async () => {
      packed.fragment = await fragmentFor(experiment);
      // The widget may have moved on to another experiment while this one was packed.
      if (widget.ready && complete && !widget.busy && isSameWork(experiment, widget.handedOut))
        packed.height = widget.host.measure(experiment);
    });
    return packed;
  }
}

type Needs = "handedOut" | "work" | "setHandout" | "replace" | "linkPage" | "host" | "trouble";

export const share: Panel<Needs> = { group: "share", show: waysOut };

function waysOut(widget: Widget<Needs>): unknown {
  const { say, language } = widget.words;
  const packed = widget.local(Packed);
  const experiment = widget.handedOut;
  const fits =
    (widget.points.length + (experiment.data.test?.length ?? 0)) * (widget.outline.features + 1) <=
    MOST_NUMBERS;
  const { fragment = "", height = 0 } = fits ? packed.for(experiment) : {};
  const linkFits = fits && fragment.length <= LONGEST_LINK;
  const page = widget.linkPage ?? (home && `${home}${language === "en" ? "" : `${language}/`}lab.html`);

  const copyable = (name: Copyable, text: string, isReady: boolean) =>
    copyField(widget.words, say(`share.${name}`), isReady ? text : "", packed.copied === name, () => {
      packed.copied = name;
      widget.update();
    });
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
  const assign = button(say("share.assignment"), () =>
    widget.attempt(() => widget.host.makeAssignment(widget.handedOut)),
  );
  return html`${contents(widget, experiment.data)}
    <div class="row">${assign}<span class="note">${say("share.aboutAssignment")}</span></div>
    ${notice(!linkFits && say("share.tooLarge"))}
    ${linkFits && page ? copyable("link", page + fragment, fragment !== "") : nothing}
    ${fits && home ? [copyable("script", scriptSnippet(experiment, home), true), note(say("share.cors"))] : nothing}
    ${linkFits && home ? copyable("iframe", iframeSnippet(experiment, home, fragment, height), height > 0) : nothing}
    ${note(!home && say("share.offline"))}
    <div class="row">
      ${button(say("share.html"), () => widget.attempt(savePage), { primary: !linkFits })}
      ${button(say("share.json"), () => downloadJson(widget.handedOut))}
      ${hasLocks(widget) ? nothing : filePicker(say("share.open"), ".json", (file) => widget.attempt(() => open(file)))}
    </div>
    ${forPupils(widget)} ${note(say("share.about"))}`;
}
