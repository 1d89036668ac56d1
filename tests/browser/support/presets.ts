import { readFileSync } from "node:fs";
import glue from "../../../www/generated/lab.js";

const core = glue();
core.initSync({ module: new WebAssembly.Module(readFileSync("www/generated/lab_bg.wasm")) });
const names = Object.keys(JSON.parse(readFileSync("src/presets/presets.json", "utf8")).presets);

/** As the built core has them, in English. */
export const presets = Object.fromEntries(
  names.map((name) => [name, core.preset(name, { has: () => false })]),
);
export const PANELS = JSON.parse(readFileSync("docs/experiment.schema.json", "utf8")).definitions.Panel.enum;
