// The standalone script carries its WebAssembly and the digits inside, so it works from file:// and in a sandbox.
import lab from "../generated/lab_bg.wasm";
import sheets from "../generated/sheets_bg.wasm";
import digits from "./digits.csv";

/** The function that the build wraps the whole script in. */
declare const neuronLabStandalone: () => void;

export const home: string | undefined = undefined;

export function assetBytes(asset: "lab" | "sheets" | "digits"): Promise<BufferSource> {
  const packed = new Blob([{ lab, sheets, digits }[asset]]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function standaloneScript(): Promise<string> {
  return `(${neuronLabStandalone.toString()})();`;
}
