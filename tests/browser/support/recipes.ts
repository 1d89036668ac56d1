import { readFileSync } from "node:fs";

/** The code block marked `recipe=name` in the docs. Tests run that very text, so it cannot go stale. */
export function recipe(name) {
  const block = new RegExp(`^\`\`\`\\w+ recipe=${name}\n(.*?)^\`\`\`$`, "ms");
  return block.exec(readFileSync("docs/embedding.md", "utf8"))[1];
}
