// The latest release, built from git history, to measure the present one against.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";

export const RELEASED = "89be79b";
const FOLDER = `target/released-${RELEASED}`;

/** Returns the folder of its site. It is built once, which takes a few minutes. */
export function buildReleased() {
  if (!existsSync(`${FOLDER}/dist/index.html`)) {
    mkdirSync(FOLDER, { recursive: true });
    execFileSync("tar", ["-x", "-C", FOLDER], {
      input: execFileSync("git", ["archive", RELEASED], { maxBuffer: 2 ** 28 }),
    });
    execFileSync("bash", ["dev", "build"], { cwd: FOLDER, stdio: "inherit" });
  }
  return `${FOLDER}/dist`;
}
