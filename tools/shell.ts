// Fails if the shell has outgrown its limit, or if its folders import each other in a circle.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const MOST_LINES = 15_000;

const files = readdirSync("www", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts") && !/^(generated\/|bindings\.ts)/.test(file))
  .map((file) => `www/${file}`);
const sources = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));

/** A file that lies beside folders, such as an entry point, counts as a folder of its own. */
function unitOf(path: string): string {
  const folder = dirname(path);
  return ["www", "www/widget", "www/homework"].includes(folder)
    ? path
    : folder.split("/").slice(0, 3).join("/");
}

const uses = new Map<string, Set<string>>();
for (const [file, source] of sources) {
  const own = uses.get(unitOf(file)) ?? new Set<string>();
  for (const [, path] of source.matchAll(/(?:from |import |import\()"(\.[^"]*)"/g)) {
    const imported = join(dirname(file), path!);
    const target = [`${imported}.ts`, `${imported}/index.ts`].find((each) => sources.has(each));
    if (target && unitOf(target) !== unitOf(file)) own.add(unitOf(target));
  }
  uses.set(unitOf(file), own);
}

const cleared = new Set<string>();
function refuseCircles(unit: string, trail: string[]): void {
  if (trail.includes(unit))
    throw new Error(`A circle: ${[...trail.slice(trail.indexOf(unit)), unit].join(" → ")}`);
  if (cleared.has(unit)) return;
  for (const used of uses.get(unit)!) refuseCircles(used, [...trail, unit]);
  cleared.add(unit);
}
for (const unit of uses.keys()) refuseCircles(unit, []);

const lines = [...sources.values()].reduce((sum, source) => sum + source.split("\n").length - 1, 0);
console.log(`The shell has ${lines} lines.`);
if (lines > MOST_LINES)
  throw new Error(`That is more than ${MOST_LINES}. Move rules to the core, or delete.`);
