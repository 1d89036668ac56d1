// Writes every page in every language, the page that iframes load, and the offline files.
// This comes first, since it sets up the DOM that lit-html looks for when it is loaded.
import { stillOf } from "./still";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Experiment, Language } from "../bindings";
import { WORDS } from "../i18n/languages";
import { LANGUAGES } from "../i18n/words";
import { PAGES } from "./course";
import { ASIDES, FIGURES, controlsOf, core, expanded } from "./figures";
import { withDigits } from "../engine/digits";
import { scormPackage } from "../share/scorm";
import { train } from "../steps";
import type { Bundles } from "./bundles";
import { Facts } from "./facts";
import { fontFaces, fontsFor } from "./font";
import { type Address, Edition } from "./layout";
import { jsonScript, withoutScripts } from "../share/snippets";
import { GENERATED } from "./wasm";

const OFFLINE_FILE = "neuron-lab-offline.html";
const SCORM_FILE = "neuron-lab-scorm.zip";

const folderOf = (language: Language): string => (language === "en" ? "" : `${language}/`);
const offlineAddress: Address = (language, page, anchor) =>
  `#/${language}/${page}${anchor ? `/${anchor}` : ""}`;

async function editionIn(language: Language, facts: Facts): Promise<Edition> {
  const words = WORDS[language];
  const stills: Record<string, string> = {};
  for (const [name, experiment] of Object.entries(FIGURES))
    stills[name] = await stillOf(await withDigits(expanded(experiment, language)), words, controlsOf(name));
  return new Edition(words, facts, stills);
}

/** Without the teachers' page, which has the answers. */
function forPupils(course: string): string {
  return course
    .replace(/<template data-route="\w+\/teachers".*?<\/template>(?=<template data-route)/gs, "")
    .replace(/<a href="#\/\w+\/teachers[^>]*>.*?<\/a>/g, "");
}

export async function writePages(site: string, { siteCss, offlineScript }: Bundles): Promise<void> {
  const template = (await readFile(join(GENERATED, "index.html"), "utf8"))
    .replace(/<!-- .*? -->\s*/s, "")
    .replace(/\n\s+/g, "\n")
    .replace(/<link rel="(module)?preload"[^>]*>/g, "");
  const write = async (path: string, fields: Record<string, string>) => {
    await mkdir(dirname(join(site, path)), { recursive: true });
    await writeFile(
      join(site, path),
      template.replace(/\{\{(\w+)\}\}|<!--(\w+)-->/g, (_, field, slot) => fields[field ?? slot]!),
    );
  };
  const quoted = new Map<string, Experiment>();
  for (const [name, experiment] of Object.entries({ ...FIGURES, ...ASIDES }))
    quoted.set(name, await withDigits(expanded(experiment, "en")));
  const facts = new Facts(quoted, train);
  const editions = new Map<Language, Edition>();
  for (const language of Object.keys(LANGUAGES) as Language[])
    editions.set(language, await editionIn(language, facts));

  const assignments = [...editions.values()].flatMap((edition) => edition.assignments());
  await mkdir(join(site, "assignments"));
  for (const own of assignments)
    await writeFile(join(site, "assignments", `${own.id}.json`), JSON.stringify(own));
  const catalogue = jsonScript(assignments).replace("<script", `<script id="assignments"`);

  const templates: string[] = [];
  for (const [lang, edition] of editions) {
    const root = lang === "en" ? "./" : "../";
    for (const page of PAGES) {
      const address: Address = (language, target, anchor) =>
        anchor && target === page
          ? `#${anchor}`
          : `${root}${folderOf(language)}${target}.html${anchor ? `#${anchor}` : ""}`;
      const title = edition.title(page);
      const body = edition.body(page, address, { offline: OFFLINE_FILE, scorm: SCORM_FILE });
      const head = [
        `<link rel="stylesheet" href="${root}course.css">`,
        `<script type="module" src="${root}course.js"></script>`,
        ...["text-latin-normal", ...(body.includes("<math") ? ["maths"] : [])].map(
          (font) => `<link rel="preload" as="font" href="${root}${font}.woff2" crossorigin>`,
        ),
      ];
      await write(`${folderOf(lang)}${page}.html`, {
        lang,
        title,
        description: edition.site.description,
        head: head.join(""),
        body: body + (page === "teachers" ? catalogue : ""),
      });
      templates.push(
        `<template data-route="${lang}/${page}" data-title="${title}">${edition.body(page, offlineAddress)}</template>`,
      );
    }
  }

  const { fonts, licences } = await fontsFor(templates.join(""));
  for (const { file, bytes } of fonts) await writeFile(join(site, file), bytes);
  await writeFile(join(site, "font-licences.txt"), licences);
  await writeFile(join(site, "course.css"), fontFaces(fonts, ({ file }) => file) + siteCss);
  await write("embed.html", {
    lang: "en",
    title: "Neuron Lab",
    description: editions.get("en")!.site.description,
    head: `<script type="module" src="./embed.js"></script>`,
    body: "<main></main>",
  });
  for (const [lang, edition] of editions) {
    await write(folderOf(lang) + OFFLINE_FILE, {
      lang,
      title: "Neuron Lab",
      description: edition.site.description,
      head: `<style>${fontFaces(fonts, ({ bytes }) => `data:font/woff2;base64,${bytes.toString("base64")}`)}${siteCss}</style>`,
      body: `${withoutScripts(lang)}<div id="page"></div>${templates.join("")}${catalogue}<script>${offlineScript}</script>`,
    });
    const whole = await readFile(join(site, folderOf(lang), OFFLINE_FILE), "utf8");
    await writeFile(
      join(site, folderOf(lang), SCORM_FILE),
      scormPackage(
        core.scormManifest(`course-${lang}`, edition.title("index")),
        forPupils(whole.replace(catalogue, "")),
      ),
    );
  }
}
