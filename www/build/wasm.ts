// Takes over what Trunk and wasm-bindgen wrote.
import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";

export const GENERATED = "www/generated";
const PROGRAMS = ["lab", "sheets", "starter"] as const;
/** The files that are fetched when they are first needed. */
const ASSETS = {
  lab: join(GENERATED, "lab_bg.wasm"),
  sheets: join(GENERATED, "sheets_bg.wasm"),
  digits: "www/presets/digits.csv",
};

/** wasm-bindgen's glue keeps its instance in a closure. Inside a function, each call makes a new one. */
function asFactory(glue: string): string {
  // Only `initSync` is used. Once nothing refers to the fetching loader, the bundler drops it.
  const lean = glue.replace("Object.assign(__wbg_init,", "Object.assign({},");
  return `export default function () {\n${lean}\nreturn wasm_bindgen;\n}\n`;
}

function typesOfFactory(declarations: string): string {
  const classes = [...declarations.matchAll(/export class (\w+)/g)].map(
    ([, name]) => `export type ${name} = wasm_bindgen.${name};`,
  );
  return `${declarations.replace(/^declare function wasm_bindgen.*$/m, "")}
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

async function writeConstant(file: string, name: string, type: string, value: string): Promise<void> {
  await writeFile(join(GENERATED, `${file}.js`), `export const ${name} = ${value};\n`);
  await writeFile(join(GENERATED, `${file}.d.ts`), `export const ${name}: ${type};\n`);
}

async function writeAddresses(): Promise<void> {
  const entries = [];
  for (const [name, source] of Object.entries(ASSETS))
    entries.push(`${name}: ${await addressOf(name, source)}`);
  const type = `Record<"${Object.keys(ASSETS).join('" | "')}", URL>`;
  await writeConstant("addresses", "addresses", type, `{ ${entries.join(", ")} }`);
  // Only the course uses the starter, so its address stays out of the scripts that others embed.
  const starter = await addressOf("starter", join(GENERATED, "starter_bg.wasm"));
  await writeConstant("starter-address", "address", "URL", starter);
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
