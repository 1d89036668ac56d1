import { readFile } from "node:fs/promises";
import { addresses } from "../generated/addresses.js";

export const home: string | undefined = undefined;

export function assetBytes(asset: keyof typeof addresses): Promise<BufferSource> {
  return readFile(addresses[asset]);
}

export function standaloneScript(): Promise<string> {
  return readFile(new URL("neuron-lab-standalone.js", import.meta.url), "utf8");
}
