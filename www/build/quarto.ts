// Packs the Quarto extension, with the standalone script inside, as a zip that `quarto add` installs.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import { version } from "../../package.json";
import { LAB_ATTRIBUTES, STAGING_ATTRIBUTES, VALUE_ATTRIBUTES } from "../widget/state/attributes";

const SOURCE = "www/hosts/quarto";
const SCRIPT = "neuron-lab-standalone.js";
/** A fixed date makes the same sources give the same zip. */
const DATE = new Date(2000, 0, 1);

/** What the sources have between two @. */
const FIELDS: Record<string, string> = {
  VERSION: version,
  LAB: LAB_ATTRIBUTES.join(" "),
  VALUE: VALUE_ATTRIBUTES.join(" "),
  SWITCHES: [...STAGING_ATTRIBUTES, "adjustable"].join(" "),
};

export async function writeQuartoExtension(site: string): Promise<void> {
  const source = async (file: string) =>
    Buffer.from(
      (await readFile(join(SOURCE, file), "utf8")).replace(/@([A-Z]+)@/g, (_, name: string) => FIELDS[name]!),
    );
  const files = {
    "_extension.yml": await source("_extension.yml"),
    "neuron-lab.lua": await source("neuron-lab.lua"),
    [SCRIPT]: await readFile(join(site, SCRIPT)),
  };
  const zip = zipSync({ _extensions: { "neuron-lab": files } }, { mtime: DATE });
  await writeFile(join(site, "neuron-lab-quarto.zip"), zip);
}
