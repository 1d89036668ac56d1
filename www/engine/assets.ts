// Where the WebAssembly comes from on a web server. assets.standalone.ts and assets.node.ts stand in
// for this file in the other two builds.
import type { Program } from "./programs";

/** The folder that holds the site, for links and snippets. */
export const home: string | undefined = new URL(".", import.meta.url).href;
export const smallestProgram: "neurons" | "full" = "neurons";

async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${url.href}`);
  return response;
}

export async function wasmBytes(program: Program): Promise<BufferSource> {
  // Spelt out, so that bundlers find the files.
  const urls = {
    neurons: new URL("neurons_bg.wasm", import.meta.url),
    full: new URL("full_bg.wasm", import.meta.url),
    sheets: new URL("sheets_bg.wasm", import.meta.url),
  };
  return (await download(urls[program])).arrayBuffer();
}

export async function standaloneScript(): Promise<string> {
  return (await download(new URL("neuron-lab-standalone.js", home))).text();
}
