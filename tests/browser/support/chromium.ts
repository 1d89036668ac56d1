import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** An installed Chromium if there is one, and otherwise Playwright's own. */
export const chromiumOptions = { executablePath: onPath("chromium", "chromium-browser", "google-chrome") };
