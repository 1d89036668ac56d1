// Bundles the shell: as modules for a web server, as one script with everything inside, and for Node.
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, type Plugin, build } from "esbuild";
import { cssVariables } from "../style/palette";

export interface Bundles {
  siteCss: string;
  /** The standalone script and the course's own, for the offline file. */
  offlineScript: string;
  /** What every page needs at once, and may as well ask for early. */
  preloads: string[];
}

const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  legalComments: "none",
};
const LICENCES = "/*! Neuron Lab, MIT. Includes lit-html, © Google LLC, BSD-3-Clause. */";

async function text(entry: string, options: BuildOptions = {}): Promise<string> {
  return (await build({ ...COMMON, ...options, entryPoints: [entry], write: false })).outputFiles[0]!.text;
}

const shell: Plugin = {
  name: "shell",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await text(path), loader: "text" }));
    onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: gzipSync(await readFile(path), { level: 9 }),
      loader: "binary",
    }));
    // lit-html notes its version in a global, and the widget promises its host to leave none.
    onLoad({ filter: /lit-html[\\/]lit-html\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/\w+\.litHtmlVersions\?\?=/, ""),
    }));
  },
};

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

export async function bundleAll(site: string): Promise<Bundles> {
  const modules = await build({
    ...COMMON,
    entryPoints: {
      "neuron-lab": "www/neuron-lab.ts",
      "neuron-lab-steps": "www/steps.ts",
      course: "www/site/course.ts",
      embed: "www/site/embed.ts",
    },
    outdir: site,
    format: "esm",
    splitting: true,
    chunkNames: "part-[hash]",
    plugins: [shell],
    metafile: true,
  });
  await build({
    ...COMMON,
    entryPoints: ["www/steps.ts"],
    outfile: join(site, "neuron-lab-node.mjs"),
    format: "esm",
    platform: "node",
    plugins: [shell],
  });

  // The wrapper's name lets the script read its own source, to save a widget as a page.
  const standalone = `(function neuronLabStandalone(){${LICENCES}${await classicScript("www/neuron-lab.ts")}})();`;
  await writeFile(join(site, "neuron-lab-standalone.js"), standalone);

  const outputs = Object.entries(modules.metafile.outputs);
  const needed = outputs
    .filter(([, { entryPoint }]) => entryPoint === "www/site/course.ts")
    .flatMap(([, { imports }]) =>
      imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => basename(path)),
    );
  const colours = `:root{${cssVariables("light")}}@media screen and (prefers-color-scheme:dark){:root{${cssVariables("dark")}}}`;
  return {
    siteCss: colours + (await text("www/style/site.css")),
    offlineScript: standalone + (await classicScript("www/site/offline.ts")),
    preloads: needed,
  };
}
