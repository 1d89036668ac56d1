// Reads the JSON Schemas that the Rust types print, and writes the published schema and the shell's types.
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";
import { format, resolveConfig } from "prettier";

async function write(path: string, source: string): Promise<void> {
  writeFileSync(path, await format(source, { ...(await resolveConfig(path)), filepath: path }));
}

const { experiment, definitions }: Record<string, object> = JSON.parse(await text(process.stdin));
await write("docs/experiment.schema.json", JSON.stringify(experiment, null, 2));

const everything = {
  anyOf: Object.keys(definitions!).map((name) => ({ $ref: `#/definitions/${name}` })),
  definitions,
};
const options = {
  additionalProperties: false,
  bannerComment: "// Generated from the Rust types by `./dev types`.",
};
await write(
  "www/bindings.ts",
  (await compile(everything as object, "Everything", options)).replace(/export type Everything =[^;]*;/, ""),
);
