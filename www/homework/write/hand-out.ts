// The three ways to hand an assignment out: a file, a link with its QR code, and a package for a platform.
import { home, standaloneScript } from "#assets";
import { correction, generate } from "lean-qr";
import { toSvgPath } from "lean-qr/extras/svg";
import { type TemplateResult, html, nothing, svg } from "lit-html";
import { fetched } from "../../i18n/failure";
import { contents } from "../../share/contents";
import { download, fileName } from "../../share/download";
import { LONGEST_LINK } from "../../share/link";
import { scormPackage } from "../../share/scorm";
import { jsonScript, wholePage } from "../../share/snippets";
import { button, copyField } from "../../controls/controls";
import { rules } from "../common/rules";
import { type Assignment, asked } from "../common/assignment";
import { fragmentFor } from "../common/formats";
import { whenReady } from "../common/pieces";
import type { Draft } from "./draft";

/** Mail programs break longer links. */
const LONGEST_IN_MAIL = 2000;
/** The bytes that the largest QR code holds. */
const LONGEST_IN_QR = 2953;
/** A reader needs so many empty modules round the code. */
const QUIET_ZONE = 4;

let script: Promise<string> | undefined;

/** Fetched ahead of need, so that handing out still works once the network has gone. */
export function fetchScript(): Promise<string> {
  script ??= fetched(standaloneScript());
  script.catch(() => (script = undefined));
  return script;
}

async function pageOf(assignment: Assignment): Promise<string> {
  const content = `<neuron-lab-assignment>${jsonScript(assignment)}</neuron-lab-assignment>`;
  return wholePage(assignment.title, assignment.lang, content, await fetchScript());
}

function qrCode(label: string, link: string): TemplateResult {
  const code = generate(link, { minCorrectionLevel: correction.L });
  const side = code.size + 2 * QUIET_ZONE;
  const modules = svg`<path d=${toSvgPath(code)} transform="translate(${QUIET_ZONE} ${QUIET_ZONE})"/>`;
  return html`<svg
    class="qr"
    role="img"
    aria-label=${label}
    viewBox="0 0 ${side} ${side}"
    shape-rendering="crispEdges"
  >
    ${modules}
  </svg>`;
}

/** What must be mended before it can be handed out. */
async function problemsWith({ assignment, examiner, surface }: Draft): Promise<string[]> {
  const { say } = surface.words;
  const problems = assignment.title.trim() ? [] : [say("write.noTitle")];
  if (asked(assignment).length === 0) problems.push(say("write.noQuestion"));
  for (const [index, question] of asked(assignment).entries()) {
    const { problem } = await examiner.preview(question);
    if (problem) problems.push(`${say("pupil.questionNumber", { number: index + 1 })}: ${problem}`);
  }
  return problems;
}

export class HandOut {
  private copied?: string;

  constructor(private readonly draft: Draft) {}

  render(): unknown {
    const { surface, assignment } = this.draft;
    const { say } = surface.words;
    const problems = surface.await("problems", [assignment], () => problemsWith(this.draft));
    return whenReady(surface.words, problems, (found) =>
      found.length > 0
        ? html`<div class="notice" role="alert">
            <p>${say("handOut.mendFirst")}</p>
            <ul>
              ${found.map((problem) => html`<li>${problem}</li>`)}
            </ul>
          </div>`
        : this.ways(),
    );
  }

  private ways(): TemplateResult {
    const { surface, assignment } = this.draft;
    const { say } = surface.words;
    const save = (ending: string, content: (page: string) => Blob) => () =>
      surface.attempt(async () => {
        download(content(await pageOf(assignment)), fileName(assignment.title, ending));
        // Marking needs the assignment just as it was handed out, even a ready-made one.
        this.draft.keep();
      });
    const savePage = save("html", (page) => new Blob([page], { type: "text/html" }));
    const manifest = rules().scormManifest(assignment.id, assignment.title);
    const savePackage = save(
      "zip",
      (page) => new Blob([scormPackage(manifest, page)], { type: "application/zip" }),
    );
    const card = (way: "file" | "platform" | "link", content: unknown) =>
      html`<section class="card stack">
        <h3>${say(`handOut.${way}`)}</h3>
        ${content}
      </section>`;
    const offer = (about: string, action: unknown) =>
      html`<p>${about}</p>
        <div class="row">${action}</div>`;
    return html`${assignment.figures.map(({ data }) => contents({ words: surface.words, rules: rules() }, data))}
      ${card("file", offer(say("handOut.aboutFile"), button(say("handOut.saveFile"), savePage, { primary: true })))}
      ${card("platform", offer(say("handOut.aboutPlatform"), button(say("handOut.savePackage"), savePackage)))}
      ${card("link", home ? this.link(home) : html`<p>${say("handOut.noSite")}</p>`)}
      <p class="note">${say("practice")}</p>`;
  }

  private link(site: string): unknown {
    const { surface, assignment } = this.draft;
    const { say } = surface.words;
    const packed = surface.await(
      "link",
      [assignment],
      async () => `${site}embed.html${await fragmentFor(assignment, this.draft.original)}`,
    );
    return whenReady(surface.words, packed, (link) => {
      if (link.length > LONGEST_LINK) return html`<p>${say("handOut.noLink")}</p>`;
      const onCopied = () => surface.attempt(() => (this.copied = link));
      return html`${copyField(surface.words, say("share.link"), link, this.copied === link, onCopied)}
      ${link.length > LONGEST_IN_MAIL ? html`<p class="notice">${say("handOut.longLink", { count: link.length })}</p>` : nothing}
      ${link.length <= LONGEST_IN_QR ? qrCode(say("handOut.qr"), link) : html`<p class="note">${say("handOut.noQr")}</p>`}`;
    });
  }
}
