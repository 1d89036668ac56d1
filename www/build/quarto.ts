// Packs the Quarto extension, with the standalone script inside, as a zip that `quarto add` installs.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import { version } from "../../package.json";

const SOURCE = "www/hosts/quarto";
const SCRIPT = "neuron-lab-standalone.js";
/** A fixed date makes the same sources give the same zip. */
const DATE = new Date(2000, 0, 1);

export async function writeQuartoExtension(site: string): Promise<void> {
  const source = async (file: string) =>
    Buffer.from((await readFile(join(SOURCE, file), "utf8")).replaceAll("@VERSION@", version));
  const files = {
    "_extension.yml": await source("_extension.yml"),
    "neuron-lab.lua": await source("neuron-lab.lua"),
    [SCRIPT]: await readFile(join(site, SCRIPT)),
  };
  const zip = zipSync({ _extensions: { "neuron-lab": files } }, { mtime: DATE });
  await writeFile(join(site, "neuron-lab-quarto.zip"), zip);
}
