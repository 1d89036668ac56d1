// Where the WebAssembly and the digits come from on a web server. assets.standalone.ts and assets.node.ts stand in
// for this file in the other two builds.
import { addresses } from "../generated/addresses.js";
import { Failure } from "../i18n/failure";

/** The folder that holds the site, for links and snippets. */
export const home: string | undefined = new URL(".", import.meta.url).href;

/** A second attempt goes past the cache, which may hold a network's login page. */
const asked = new Set<string>();

async function download(url: URL): Promise<Response> {
  const cache = asked.has(url.href) ? "reload" : "default";
  asked.add(url.href);
  const response = await fetch(url, { cache });
  if (response.status === 404) throw new Failure({ code: "gone" });
  if (!response.ok) throw new Failure({ code: "network" });
  return response;
}

export async function assetBytes(asset: keyof typeof addresses): Promise<BufferSource> {
  return (await download(addresses[asset])).arrayBuffer();
}

export async function standaloneScript(): Promise<string> {
  const script = await (await download(new URL("neuron-lab-standalone.js", home))).text();
  if (!script.startsWith("(function neuronLabStandalone")) throw new Failure({ code: "network" });
  return script;
}
