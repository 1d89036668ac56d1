import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onPath } from "./chromium";
import { test as base } from "./lab";
import { serve } from "./server";

/** The path of a program. Without it the test is skipped, except where `./dev test` can install them all. */
export function need(program) {
  const path = onPath(program);
  base.skip(!path && !process.env.CI && !onPath("micromamba"), `${program} is not installed`);
  if (!path) throw new Error(`${program} is not on the PATH. ./dev test installs it.`);
  return path;
}

export const test = base.extend({
  /** A user's empty folder. It is outside the checkout, where no tool can find our dependencies. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  project: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), "neuron-lab-"));
    const servers = [];
    const running = new AbortController();
    const path = (...parts) => join(root, ...parts);
    await use({
      path,
      write(files) {
        for (const [name, content] of Object.entries(files)) {
          mkdirSync(dirname(path(name)), { recursive: true });
          writeFileSync(path(name), content);
        }
      },
      /** Gives what the command prints, and rejects if it fails. */
      async run([program, ...args], { cwd = root, env = {} } = {}) {
        const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26, signal: running.signal };
        const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
          throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
        });
        return stdout;
      },
      async serve(folder) {
        servers.push(await serve(path(folder)));
        return servers.at(-1).home;
      },
    });
    running.abort();
    servers.forEach((server) => server.close());
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  },
});
