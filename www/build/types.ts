// Reads the JSON Schemas that the Rust types print, and writes the published schema and the shell's types.
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";
import { format, resolveConfig } from "prettier";

type Schema = Record<string, unknown>;

/** Rust's None is a key that is left out, so null is no part of any type. */
function withoutNull(_: string, value: unknown): unknown {
  const schema = value as Schema | null;
  if (Array.isArray(schema?.["type"]))
    return { ...schema, type: schema["type"].find((type) => type !== "null") };
  if (!Array.isArray(schema?.["anyOf"])) return value;
  const { anyOf, ...rest } = schema;
  const options = (anyOf as Schema[]).filter((option) => option["type"] !== "null");
  return options.length === 1 ? { ...rest, allOf: options } : { ...rest, anyOf: options };
}

async function write(path: string, source: string): Promise<void> {
  writeFileSync(path, await format(source, { ...(await resolveConfig(path)), filepath: path }));
}

const { experiment, definitions } = JSON.parse(await text(process.stdin), withoutNull) as Record<
  string,
  Schema
>;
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
