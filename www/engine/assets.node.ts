import { readFile } from "node:fs/promises";
import type { Program } from "./programs";

export function wasmBytes(program: Program): Promise<BufferSource> {
  return readFile(new URL(`${program}_bg.wasm`, import.meta.url));
}
