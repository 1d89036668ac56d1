import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/chromium";

/** The tests that need other people's programs: hosts, platforms, other browsers, package managers and checkers. */
const OUTSIDE = /(hosts|scorm|platform|firefox|webkit|packages|exports|access)\.spec/;
/** Those that go through every page, assignment or stored release, or hundreds of random steps. */
const SWEEPS = /(classes|reading|releases|walk)\.spec/;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "own", testIgnore: [OUTSIDE, SWEEPS] },
    { name: "sweeps", testMatch: SWEEPS },
    { name: "outside", testMatch: OUTSIDE },
  ],
  use: { launchOptions: chromiumOptions, viewport: { width: 1366, height: 768 } },
});
