// Runs after Trunk has built the WebAssembly, and turns its output into the finished site.
// Run on its own, it rebuilds dist/ around the WebAssembly of the last build.
import { copyFile, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { bundleAll } from "./bundles";
import { writePages } from "./pages";
import { writeQuartoExtension } from "./quarto";
import { GENERATED, PROGRAMS, adoptTrunkOutput } from "./wasm";

const staging = process.env["TRUNK_STAGING_DIR"];
const site = staging ?? "dist";

if (staging) await adoptTrunkOutput(staging);
await rm(site, { recursive: true, force: true });
await mkdir(site);
await Promise.all(
  PROGRAMS.map((name) => copyFile(join(GENERATED, `${name}_bg.wasm`), join(site, `${name}_bg.wasm`))),
);
await writePages(site, await bundleAll(site));
await writeQuartoExtension(site);
