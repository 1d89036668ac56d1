// Takes over what Trunk and wasm-bindgen wrote.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

export const GENERATED = "www/generated";
export const PROGRAMS = ["neurons", "full", "sheets"] as const;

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

export async function adoptTrunkOutput(staging: string): Promise<void> {
  await mkdir(GENERATED, { recursive: true });
  const rewrite = async (file: string, change: (text: string) => string) =>
    writeFile(join(GENERATED, file), change(await readFile(join(staging, file), "utf8")));
  await rewrite("index.html", (page) => page);
  for (const name of PROGRAMS) {
    await copyFile(join(staging, `${name}_bg.wasm`), join(GENERATED, `${name}_bg.wasm`));
    await rewrite(`${name}.js`, asFactory);
    await rewrite(`${name}.d.ts`, typesOfFactory);
  }
}
