import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/chromium";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: chromiumOptions, viewport: { width: 1366, height: 768 } },
});
