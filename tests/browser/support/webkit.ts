// WebKitGTK through its WebDriver. It has Safari's engine, which Playwright's own download cannot always give.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { onPath } from "./chromium";
import { expect, test as base } from "./lab";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  webkit: async ({}, use) => {
    base.skip(!onPath("WebKitWebDriver") && !process.env.CI, "WebKitWebDriver is not installed");
    const port = await freePort();
    const driver = spawn(
      "xvfb-run",
      ["--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`],
      {
        detached: true,
        stdio: "ignore",
      },
    );
    const send = async (path, body, method = "POST") => {
      const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
        method,
        body: JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
      return value;
    };
    try {
      await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass();
      const { sessionId } = await send("", {
        capabilities: { alwaysMatch: { timeouts: { script: 60_000 } } },
      });
      const command = (path, body) => send(`/${sessionId}/${path}`, body);
      await command("window/rect", { width: 1366, height: 950 });
      // The driver may answer before the page's modules have run.
      const readyState = () => command("execute/sync", { script: "return document.readyState", args: [] });
      const loaded = () => expect.poll(readyState).toBe("complete");
      await use({
        goto: (url) => command("url", { url }).then(loaded),
        reload: () => command("refresh", {}).then(loaded),
        /** Runs a function on the page's first widget. */
        onLab: (work, argument = null) =>
          command("execute/sync", {
            script: `return (${work})(document.querySelector("neuron-lab"), arguments[0])`,
            args: [argument],
          }),
        mouse: (...actions) => command("actions", { actions: [{ type: "pointer", id: "mouse", actions }] }),
        screenshot: async () =>
          Buffer.from(await send(`/${sessionId}/screenshot`, undefined, "GET"), "base64"),
      });
    } finally {
      process.kill(-driver.pid);
    }
  },
});
