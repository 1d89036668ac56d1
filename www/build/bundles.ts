// Bundles the shell: as modules for a web server, as one script with everything inside, and for Node.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, type Plugin, build, transform } from "esbuild";
import { cssVariables, recolouring } from "../style/palette";

export interface Bundles {
  siteCss: string;
  /** The standalone script and the course's own, for the offline file. */
  offlineScript: string;
}

const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  charset: "utf8",
  // Older than the widget needs, so that an old browser can read the script and be told so.
  target: "es2020",
  legalComments: "none",
};
/** The README's oldest. Given these, esbuild writes out nested rules, which they do not read. */
const CSS: BuildOptions = { target: ["chrome111", "firefox121", "safari16.4"] };
const LICENCES =
  "/*! Neuron Lab, MIT. Includes lit-html, © Google LLC, BSD-3-Clause; idb-keyval, © Jake Archibald, Apache-2.0; entities, © Felix Böhm, BSD-2-Clause; and under the MIT licence markdown-it with its TeX plugin, Temml, fflate, gifenc and lean-qr. */";

async function text(entry: string, options: BuildOptions = {}): Promise<string> {
  return (await build({ ...COMMON, ...options, entryPoints: [entry], write: false })).outputFiles[0]!.text;
}

const shell: Plugin = {
  name: "shell",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await text(path, CSS), loader: "text" }));
    onLoad({ filter: /\.(wasm|csv)$/ }, async ({ path }) => ({
      contents: gzipSync(await readFile(path), { level: 9 }),
      loader: "binary",
    }));
    // lit-html notes its version in a global, and the widget promises its host to leave none.
    onLoad({ filter: /lit-html[\\/]lit-html\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/\w+\.litHtmlVersions\?\?=/, ""),
    }));
  },
};

const MODULES: BuildOptions = { ...COMMON, format: "esm", plugins: [shell], banner: { js: LICENCES } };

/** Text that an HTML parser would take for the end of a script element, or for a comment, is escaped. */
async function classicScript(entry: string): Promise<string> {
  const code = await text(entry, {
    plugins: [shell],
    conditions: ["standalone"],
    format: "iife",
    supported: { "inline-script": true },
  });
  return code.replaceAll("<!--", "\\x3c!--").replace(/<(?=script)/gi, "\\x3c");
}

/**
 * The widget's own styles, for the stills. Those are in the page itself, where any browser shows them, so
 * the page's rules are undone inside them first.
 */
async function stillCss(): Promise<string> {
  // Keyframes cannot be nested, and the page has the same ones.
  const own = (await text("www/style/widget.css")).replace(/@keyframes.*?\}\}/g, "");
  const nested = `.still { :where(:not(svg, svg *)) { all: revert } ${own} ${recolouring()} }`;
  const { code } = await transform(nested, {
    loader: "css",
    minify: true,
    charset: "utf8",
    target: CSS.target,
  });
  return code;
}

export async function bundleAll(site: string): Promise<Bundles> {
  const pageScripts = {
    "neuron-lab": "www/neuron-lab.ts",
    embed: "www/course/embed.ts",
    course: "www/course/course.ts",
  };
  await build({
    ...MODULES,
    entryPoints: pageScripts,
    outdir: site,
    splitting: true,
    chunkNames: "part-[hash]",
  });
  const steps: BuildOptions = { ...MODULES, entryPoints: ["www/steps.ts"], target: "es2022" };
  await build({ ...steps, outfile: join(site, "neuron-lab-steps.js") });
  await build({ ...steps, outfile: join(site, "neuron-lab-node.mjs"), platform: "node" });

  // The wrapper's name lets the script read its own source, to save a widget as a page.
  const standalone = `(function neuronLabStandalone(){${LICENCES}${await classicScript("www/standalone.ts")}})();`;
  await writeFile(join(site, "neuron-lab-standalone.js"), standalone);

  const colours = `:root{${cssVariables("light")}}@media screen and (prefers-color-scheme:dark){:root{${cssVariables("dark")}}}`;
  return {
    siteCss: colours + (await text("www/style/site.css", CSS)) + (await stillCss()),
    offlineScript: standalone + (await classicScript("www/course/offline.ts")),
  };
}
