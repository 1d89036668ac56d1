// Runs after Trunk has built the WebAssembly, and turns its output into the finished site.
// Run on its own, it rebuilds dist/ around the WebAssembly of the last build.
import { mkdir, rm } from "node:fs/promises";
import { bundleAll } from "./bundles";
import { writeQuartoExtension } from "./quarto";
import { adoptTrunkOutput, publishAssets } from "./wasm";

const staging = process.env["TRUNK_STAGING_DIR"];
const site = staging ?? "dist";

if (staging) await adoptTrunkOutput(staging);
await rm(site, { recursive: true, force: true });
await mkdir(site);
await publishAssets(site);
// The pages are computed by the core, which only now is in its place.
const { writePages } = await import("./pages");
await writePages(site, await bundleAll(site));
await writeQuartoExtension(site);
