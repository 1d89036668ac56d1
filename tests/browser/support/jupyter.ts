import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { expect } from "./lab";

export function notebook(source) {
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    cells: [{ id: "one", cell_type: "code", metadata: {}, source, outputs: [], execution_count: null }],
  });
}

/** Keeps Jupyter away from the user's own settings and kernels. */
export function jupyterEnvironment(project) {
  const names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  return Object.fromEntries(names.map((name) => [name, project.path(".jupyter")]));
}

/** Runs JupyterLab on loopback, with its news and update checks off, while `use` works on a notebook. */
export async function inJupyterLab(program, project, file, use) {
  const token = randomUUID();
  const options = [
    "--no-browser",
    "--ip=127.0.0.1",
    `--port=${20_000 + Math.floor(Math.random() * 10_000)}`,
    `--IdentityProvider.token=${token}`,
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
  ];
  const env = { ...process.env, ...jupyterEnvironment(project) };
  const server = spawn(program, options, { cwd: project.path(), env, stdio: "ignore" });
  const stopped = once(server, "exit");
  try {
    // Jupyter moves on to another port if this one is taken, and notes its address in this file.
    const note = project.path(".jupyter", `jpserver-${server.pid}.json`);
    const address = () => existsSync(note) && /"url": "(.*?)"/.exec(readFileSync(note, "utf8"))?.[1];
    await expect.poll(address, { timeout: 60_000 }).toBeTruthy();
    await use(`${address()}lab/tree/${file}?token=${token}`);
  } finally {
    server.kill();
    await stopped;
  }
}
