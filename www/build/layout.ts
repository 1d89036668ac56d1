// The body of one page in one language: header, lesson, map and footer.
import { readFileSync } from "node:fs";
import type { Assignment, Language } from "../bindings";
import { LANGUAGES, type Words } from "../i18n/words";
import { LESSONS, PARTS, type Part } from "./course";
import { assignmentOf, readyMade } from "./ready-made";
import { escapeHtml } from "../share/snippets";
import type { Facts } from "./facts";
import { type Block, type SiteStrings, blocksOf } from "./lesson";
import { htmlOf } from "./markdown";

const ALL_PARTS = Object.keys(PARTS) as Part[];

/** The address of a page, which differs between the site and the offline file. */
export type Address = (language: Language, page: string, anchor?: string) => string;

export class Edition {
  readonly site: SiteStrings;

  constructor(
    private readonly words: Words,
    private readonly facts: Facts,
    private readonly stills: Record<string, string>,
  ) {
    this.site = JSON.parse(this.read("site.json")) as SiteStrings;
  }

  title(page: string): string {
    return page === "index" ? `Neuron Lab: ${this.heading("opening")}` : `${this.heading(page)} · Neuron Lab`;
  }

  body(page: string, address: Address, downloads?: Record<"offline" | "scorm", string>): string {
    const { site, words } = this;
    const link = (target: string, text: string) =>
      `<a href="page:${target}"${target === page ? ' aria-current="page"' : ""}>${text}</a>`;
    const languages = (Object.entries(LANGUAGES) as [Language, string][]).map(
      ([code, name]) =>
        `<a href="${address(code, page)}" lang="${code}" hreflang="${code}" title="${name}"${code === words.language ? ' aria-current="true"' : ""}>${code.toUpperCase()}</a>`,
    );
    const keys = ["back", "next", "leave", "answer", "keys", "again"] as const;
    const presenterWords = Object.fromEntries(keys.map((key) => [key, site[`present.${key}`]]));
    const html = `<header>
<a class="brand" href="page:index"><svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="4.5" cy="4.5" r="3.2"/><rect x="9" y="9" width="5.6" height="5.6"/><path d="M1.5 14.5l13-13"/></svg>Neuron Lab</a>
<nav class="languages" aria-label="${site.language}">${languages.join("")}</nav>
<nav aria-label="${site.course}"><a href="page:index#contents">${site.contents}</a>${link("lab", site["page.lab"])}${link("teachers", site["page.teachers"])}${page === "index" || LESSONS.includes(page) ? `<button type="button" data-present="${escapeHtml(JSON.stringify(presenterWords))}">${site.present}</button>` : ""}</nav>
</header>
<main class="page-${page}">
${this.content(page)}
</main>
<footer><p>${site.credit}</p><p>${site.privacy}</p><p class="links">${link("saved", site["page.saved"])}${downloads ? `<a href="${downloads.offline}" download>${site.offline}</a><a href="${downloads.scorm}" download>${site.scorm}</a>` : ""}</p></footer>`;
    return html
      .replaceAll('href="here:', `href="page:${page}#`)
      .replace(
        /href="page:([\w-]+)(?:#([\w-]+))?"/g,
        (_, target: string, anchor?: string) => `href="${address(words.language, target, anchor)}"`,
      );
  }

  assignments(): Assignment[] {
    const { language } = this.words;
    const lessons = LESSONS.map((name) => assignmentOf(name, this.blocks(name), language));
    return [...readyMade(language, this.site), ...lessons];
  }

  private blocks(name: string): Block[] {
    return blocksOf(this.read(`${name}.md`), this.words, this.site, this.facts);
  }

  private render(name: string): string {
    const { site, stills } = this;
    return htmlOf(this.blocks(name), {
      language: this.words.language,
      site,
      stills,
    });
  }

  private content(page: string): string {
    const { site } = this;
    if (LESSONS.includes(page)) return this.lesson(page, LESSONS.indexOf(page) + 1);
    if (page === "index")
      return `<div class="opening">${this.render("opening")}</div><section class="lesson" id="why">${this.render("why")}${this.next(0)}</section><nav id="contents" aria-label="${site.map}"><h2>${site.map}</h2>${this.map(ALL_PARTS)}</nav>`;
    if (page in PARTS) return `<h1>${this.heading(page)}</h1>${this.map([page as Part])}`;
    const html = this.render(page);
    if (page === "lab") return `<div class="opening">${html}</div>`;
    if (page === "teachers")
      return html.replace(
        `<section class="sheet">`,
        `<p class="screen-only"><button type="button" data-print>${site.print}</button></p>$&`,
      );
    // The list of saved work says where each piece was made, and opens it there.
    const places = [
      this.place("index", "opening", "why"),
      ...[...LESSONS, "lab"].map((own) => this.place(own, own)),
    ];
    return `${html}<div id="saved"></div><div hidden>${places.join("")}<a data-holds="link" href="page:lab">${site.sharedLink}</a></div>`;
  }

  private lesson(name: string, number: number): string {
    const label = `<p class="label">${this.site.lesson} ${number} / ${LESSONS.length}</p>`;
    return `<section class="lesson" id="${name}">${label}${this.render(name)}${this.next(number)}</section>`;
  }

  /** A link to the lesson after so many, with the question that it opens on. */
  private next(done: number): string {
    const page = LESSONS[done] ?? "lab";
    const question = this.read(`${page}.md`)
      .split("\n\n")[1]!
      .replace(/ \*\*.*/, "");
    return `<a class="next" href="page:${page}"><span class="label">${this.site.next}</span><strong>${this.heading(page)}&nbsp;→</strong> ${question}</a>`;
  }

  /** Each lesson has a dot for its prediction, and one for each challenge. */
  private map(parts: Part[]): string {
    const item = (name: string) => {
      const solved = this.blocks(name).flatMap((own) =>
        own.is === "challenge" ? `solved ${own.question.id}` : [],
      );
      const dots = [`answer ${name} 0`, ...solved].map((step) => `<i data-step="${step}"></i>`).join("");
      return `<li>${this.place(name, name)}<span class="dots" role="img" title="${this.site.done}">${dots}</span></li>`;
    };
    const part = (name: Part) =>
      `<div><p class="label">${this.site[`page.${name}`]}</p><ol style="counter-reset:lesson ${LESSONS.indexOf(PARTS[name][0]!)}">${PARTS[name].map(item).join("")}</ol></div>`;
    return `<div class="map">${parts.map(part).join("")}</div>`;
  }

  /** A link to a page, which lists the anchors in its `files`. */
  private place(page: string, ...files: string[]): string {
    const blocks = files.flatMap((file) => this.blocks(file));
    const anchors = blocks.flatMap((own) => (own.is === "figure" ? `figure-${own.name}` : []));
    return `<a data-holds="${[page, ...anchors].join(" ")}" href="page:${page}">${this.heading(files[0]!)}</a>`;
  }

  private heading(name: string): string {
    if (name in PARTS && !LESSONS.includes(name)) return this.site[`page.${name as Part}`];
    return /^# (.*)/.exec(this.read(`${name}.md`))![1]!;
  }

  private read(file: string): string {
    return readFileSync(`www/lessons/${this.words.language}/${file}`, "utf8");
  }
}
