// Each WebAssembly program is downloaded and compiled once, however many widgets use it.
import { assetBytes } from "#assets";
import { Failure, fetched } from "../i18n/failure";

/** `sheets` reads and writes spreadsheets, and is only fetched when one is. */
export type Program = "lab" | "sheets";

/** The build wraps wasm-bindgen's glue in such a function, so that each call is a new instance. */
export type Glue<Exports> = () => Exports & { initSync(options: { module: WebAssembly.Module }): Instance };

export interface Instance {
  memory: WebAssembly.Memory;
}

const modules = new Map<Program, Promise<WebAssembly.Module>>();

async function compileOnce(program: Program): Promise<WebAssembly.Module> {
  const bytes = await fetched(assetBytes(program));
  if (typeof WebAssembly === "undefined") throw new Failure({ code: "wasmBlocked" });
  // A school's network may answer with its login page in place of the file.
  if (!WebAssembly.validate(bytes)) throw new Failure({ code: "network" });
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    throw new Failure({ code: "wasmBlocked" });
  }
}

export function compile(program: Program): Promise<WebAssembly.Module> {
  let module = modules.get(program);
  if (!module) {
    modules.set(program, (module = compileOnce(program)));
    module.catch(() => modules.delete(program));
  }
  return module;
}

/** An instance with a memory of its own: a fault stays inside it, and dropping it frees everything. */
export async function instantiate<Exports>(
  program: Program,
  glue: Glue<Exports>,
): Promise<Exports & Instance> {
  const module = await compile(program);
  const exports = glue();
  return Object.assign(exports, { memory: exports.initSync({ module }).memory });
}
