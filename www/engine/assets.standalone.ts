// The standalone script carries its WebAssembly inside, so it works from file:// and in a sandbox.
import full from "../generated/full_bg.wasm";
import sheets from "../generated/sheets_bg.wasm";
import type { Program } from "./programs";

/** The function that the build wraps the whole script in. */
declare const neuronLabStandalone: () => void;

export const home: string | undefined = undefined;
export const smallestProgram: "neurons" | "full" = "full";

export function wasmBytes(program: Program): Promise<BufferSource> {
  const packed = new Blob([program === "sheets" ? sheets : full]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export function standaloneScript(): Promise<string> {
  return Promise.resolve(`(${neuronLabStandalone.toString()})();`);
}
