// The body of one page in one language: header, lessons, contents and footer.
import { readFileSync } from "node:fs";
import type { Assignment, Language } from "../bindings";
import { LANGUAGES, type Words } from "../i18n/words";
import { PAGES, type Page } from "./course";
import { assignmentOf, readyMade } from "./ready-made";
import { escapeHtml } from "../share/snippets";
import type { Facts } from "./facts";
import { type Block, type SiteStrings, blocksOf } from "./lesson";
import { htmlOf } from "./markdown";

const ALL_PAGES = Object.keys(PAGES) as Page[];
const ALL_LESSONS: string[] = ALL_PAGES.flatMap((page) => PAGES[page].lessons);

/** The address of a page, which differs between the site and the offline file. */
export type Address = (language: Language, page: Page, anchor?: string) => string;

export class Edition {
  readonly site: SiteStrings;

  constructor(
    private readonly words: Words,
    private readonly facts: Facts,
    private readonly stills: Record<string, string>,
  ) {
    this.site = JSON.parse(this.read("site.json")) as SiteStrings;
  }

  title(page: Page): string {
    return page === "index"
      ? `Neuron Lab: ${this.heading("opening")}`
      : `${this.site[`page.${page}`]} · Neuron Lab`;
  }

  body(page: Page, address: Address, downloads?: Record<"offline" | "scorm", string>): string {
    const { site, words } = this;
    const link = (target: Page, text: string) =>
      `<a href="page:${target}"${target === page ? ' aria-current="page"' : ""}>${text}</a>`;
    const languages = (Object.entries(LANGUAGES) as [Language, string][]).map(
      ([code, name]) =>
        `<a href="${address(code, page)}" lang="${code}" hreflang="${code}" title="${name}"${code === words.language ? ' aria-current="true"' : ""}>${code.toUpperCase()}</a>`,
    );
    const presenterWords = {
      back: site["present.back"],
      next: site["present.next"],
      leave: site["present.leave"],
      answer: site["present.answer"],
      keys: site["present.keys"],
    };
    const next = ALL_PAGES[ALL_PAGES.indexOf(page) + 1];
    const html = `<header>
<div class="bar"><a class="brand" href="page:index"><svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="4.5" cy="4.5" r="3.2"/><rect x="9" y="9" width="5.6" height="5.6"/><path d="M1.5 14.5l13-13"/></svg>Neuron Lab</a>
<nav class="languages" aria-label="${site.language}">${languages.join("")}</nav></div>
<nav aria-label="${site.course}"><a href="page:index#contents">${site.contents}</a>${link("lab", site["page.lab"])}${link("teachers", site["page.teachers"])}${PAGES[page].lessons.length > 0 ? `<button type="button" data-present="${escapeHtml(JSON.stringify(presenterWords))}">${site.present}</button>` : ""}</nav>
</header>
<main class="page-${page}">
${this.opening(page)}
${PAGES[page].lessons.map((name) => this.lesson(name)).join("\n")}
${next && PAGES[page].lessons.length > 0 ? `<a class="next" href="page:${next}"><span class="label">${site.next}</span>${site[`page.${next}`]} →</a>` : ""}
</main>
<footer><p>${site.credit}</p><p>${site.privacy}</p><p class="links">${link("saved", site["page.saved"])}${downloads ? `<a href="${downloads.offline}" download>${site.offline}</a><a href="${downloads.scorm}" download>${site.scorm}</a>` : ""}</p></footer>`;
    return html
      .replaceAll('href="here:', `href="page:${page}#`)
      .replace(
        /href="page:(\w+)(?:#([\w-]+))?"/g,
        (_, target: Page, anchor?: string) => `href="${address(words.language, target, anchor)}"`,
      );
  }

  assignments(): Assignment[] {
    const { language } = this.words;
    const lessons = ALL_LESSONS.map((name) => assignmentOf(name, this.blocks(name), language));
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

  private opening(page: Page): string {
    const plan = PAGES[page];
    if (!("opening" in plan)) return `<h1>${this.site[`page.${page}`]}</h1>`;
    const html = this.render(plan.opening);
    if (page === "saved") return `${html}<div id="saved"></div><div hidden>${this.linksToFigures()}</div>`;
    if (page === "teachers")
      return html.replace(
        `<section class="sheet">`,
        `<p class="screen-only"><button type="button" data-print>${this.site.print}</button></p>$&`,
      );
    const opening = `<div class="opening"><div>${html.replace("<figure", "</div><figure")}</div>`;
    return page === "index" ? opening + this.contents() : opening;
  }

  private lesson(name: string): string {
    const label = `<p class="label">${this.site.lesson} ${ALL_LESSONS.indexOf(name) + 1}</p>`;
    return `<section class="lesson" id="${name}">${label}${this.render(name)}</section>`;
  }

  private contents(): string {
    const part = (page: Page) => {
      const lessons: readonly string[] = PAGES[page].lessons;
      const items = lessons.map(
        (name) => `<li><a href="page:${page}#${name}">${this.heading(name)}</a></li>`,
      );
      const lab = lessons.includes(ALL_LESSONS.at(-1)!)
        ? `<li><a href="page:lab">${this.site["page.lab"]}</a></li>`
        : "";
      return `<div><p class="label">${this.site[`page.${page}`]}</p><ol start="${ALL_LESSONS.indexOf(lessons[0]!) + 1}">${items.join("")}${lab}</ol></div>`;
    };
    return `<nav id="contents" aria-label="${this.site.contents}">${ALL_PAGES.filter(
      (page) => PAGES[page].lessons.length > 0,
    )
      .map(part)
      .join("")}</nav>`;
  }

  /** For the list of saved work, which says where each piece was made, and opens it there. */
  private linksToFigures(): string {
    const inFile = (page: Page, name: string) =>
      [...this.read(`${name}.md`).matchAll(/^::: figure (\w+)/gm)].map(
        ([, figure]) =>
          `<a data-place="figure-${figure}" href="page:${page}#figure-${figure}">${this.heading(name)}</a>`,
      );
    const links = ALL_PAGES.flatMap((page) => {
      const plan = PAGES[page];
      return [...("opening" in plan ? [plan.opening] : []), ...plan.lessons].flatMap((name) =>
        inFile(page, name),
      );
    });
    return `${links.join("")}<a data-place="link" href="page:lab">${this.site.sharedLink}</a>`;
  }

  private heading(name: string): string {
    return /^#+ (.*)/.exec(this.read(`${name}.md`))![1]!;
  }

  private read(file: string): string {
    return readFileSync(`www/lessons/${this.words.language}/${file}`, "utf8");
  }
}
