import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/chromium";

/** The tests that need other people's programs: hosts, other browsers, package managers and checkers. */
const OUTSIDE = /(hosts|firefox|webkit|packages|exports)\.spec/;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "own", testIgnore: OUTSIDE },
    { name: "outside", testMatch: OUTSIDE },
  ],
  use: { launchOptions: chromiumOptions, viewport: { width: 1366, height: 768 } },
});
