// Writes every page in every language, the page that iframes load, and the offline file.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Language } from "../bindings";
import { LANGUAGES, Words } from "../i18n/words";
import { PAGES, type Page } from "../lessons/course";
import type { Bundles } from "./bundles";
import { Facts } from "./facts";
import { type Address, Edition } from "./layout";
import { GENERATED } from "./wasm";

const OFFLINE_FILE = "neuron-lab-offline.html";

const pathOf = (language: Language, page: Page): string =>
  `${language === "en" ? "" : `${language}/`}${page}.html`;
const offlineAddress: Address = (language, page, anchor) =>
  `#/${language}/${page}${anchor ? `/${anchor}` : ""}`;

export async function writePages(site: string, { siteCss, offlineScript, preloads }: Bundles): Promise<void> {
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
  const steps = (await import(
    pathToFileURL(join(site, "neuron-lab-node.mjs")).href
  )) as typeof import("../steps");
  const facts = new Facts(steps.train);
  const templates: string[] = [];
  let description = "";

  for (const lang of Object.keys(LANGUAGES) as Language[]) {
    const edition = new Edition(await Words.load(lang), facts);
    const root = lang === "en" ? "./" : "../";
    description ||= edition.site.description;
    for (const page of Object.keys(PAGES) as Page[]) {
      const address: Address = (language, target, anchor) =>
        anchor && target === page
          ? `#${anchor}`
          : `${root}${pathOf(language, target)}${anchor ? `#${anchor}` : ""}`;
      const head = [
        `<link rel="stylesheet" href="${root}course.css">`,
        `<script type="module" src="${root}course.js"></script>`,
        ...preloads.map((file) => `<link rel="modulepreload" href="${root}${file}">`),
      ];
      const [title, body] = [edition.title(page), edition.body(page, address, root + OFFLINE_FILE)];
      await write(pathOf(lang, page), {
        lang,
        title,
        description: edition.site.description,
        head: head.join(""),
        body,
      });
      templates.push(
        `<template data-route="${lang}/${page}" data-title="${title}">${edition.body(page, offlineAddress)}</template>`,
      );
    }
  }

  const common = { lang: "en", title: "Neuron Lab", description };
  await writeFile(join(site, "course.css"), siteCss);
  await write("embed.html", {
    ...common,
    head: `<script type="module" src="./embed.js"></script>`,
    body: "<main></main>",
  });
  await write(OFFLINE_FILE, {
    ...common,
    head: `<style>${siteCss}</style>`,
    body: `<div id="page"></div>${templates.join("")}<script>${offlineScript}</script>`,
  });
}
