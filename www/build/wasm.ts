// Takes over what Trunk and wasm-bindgen wrote.
import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";

export const GENERATED = "www/generated";
const PROGRAMS = ["lab", "sheets"] as const;
/** The files that are fetched when they are first needed. */
const ASSETS = {
  lab: join(GENERATED, "lab_bg.wasm"),
  sheets: join(GENERATED, "sheets_bg.wasm"),
  digits: "www/engine/digits.csv",
};

/** Stops the build if a new wasm-bindgen no longer writes what is to be replaced. */
function patched(text: string, old: string | RegExp, replacement: string): string {
  const changed = text.replace(old, replacement);
  if (changed === text) throw new Error(`wasm-bindgen's output no longer holds ${old}`);
  return changed;
}

/** wasm-bindgen's glue keeps its instance in a closure. Inside a function, each call makes a new one. */
function asFactory(glue: string): string {
  // Only `initSync` is used. Once nothing refers to the fetching loader, the bundler drops it.
  const lean = patched(glue, "Object.assign(__wbg_init,", "Object.assign({},");
  return `export default function () {\n${lean}\nreturn wasm_bindgen;\n}\n`;
}

function typesOfFactory(declarations: string): string {
  const classes = [...declarations.matchAll(/export class (\w+)/g)].map(
    ([, name]) => `export type ${name} = wasm_bindgen.${name};`,
  );
  // The Rust functions name their types as `Core.Report` and so on.
  return `import type * as Core from "../bindings";
import type { Words } from "../i18n/words";
${patched(declarations, /^declare function wasm_bindgen.*$/m, "")}
${classes.join("\n")}
export type Exports = typeof wasm_bindgen;
export default function (): Exports & { initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory } };
`;
}

/**
 * Names each asset by its content, so that a tab that is open during a deployment never runs a new
 * program with its old script. The addresses are spelt out, so that bundlers find the files.
 */
async function addressOf(name: string, source: string): Promise<string> {
  const bytes = await readFile(source);
  const file = `${name}-${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}${extname(source)}`;
  await writeFile(join(GENERATED, file), bytes);
  return `new URL("${file}", import.meta.url)`;
}

async function writeAddresses(): Promise<void> {
  const entries = [];
  for (const [name, source] of Object.entries(ASSETS))
    entries.push(`${name}: ${await addressOf(name, source)}`);
  const type = `Record<"${Object.keys(ASSETS).join('" | "')}", URL>`;
  await writeFile(join(GENERATED, "addresses.js"), `export const addresses = { ${entries.join(", ")} };\n`);
  await writeFile(join(GENERATED, "addresses.d.ts"), `export const addresses: ${type};\n`);
}

export async function adoptTrunkOutput(staging: string): Promise<void> {
  await rm(GENERATED, { recursive: true, force: true });
  await mkdir(GENERATED);
  const rewrite = async (file: string, change: (text: string) => string) =>
    writeFile(join(GENERATED, file), change(await readFile(join(staging, file), "utf8")));
  await rewrite("index.html", (page) => page);
  for (const name of PROGRAMS) {
    await copyFile(join(staging, `${name}_bg.wasm`), join(GENERATED, `${name}_bg.wasm`));
    await rewrite(`${name}.js`, asFactory);
    await rewrite(`${name}.d.ts`, typesOfFactory);
  }
  await writeAddresses();
}

export async function publishAssets(site: string): Promise<void> {
  const files = (await readdir(GENERATED)).filter((file) => /-\w+\.(wasm|csv)$/.test(file));
  await Promise.all(files.map((file) => copyFile(join(GENERATED, file), join(site, file))));
}
