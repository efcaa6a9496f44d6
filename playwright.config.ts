import { defineConfig } from "@playwright/test";
import { chromiumOptions, HEADLESS_SHELL } from "./test/support/chromium.ts";

export default defineConfig({
  testDir: "test/e2e",
  testMatch: "**/*.spec.ts",
  fullyParallel: true,
  // One more than two cores, since tests also wait for timers.
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: chromiumOptions(HEADLESS_SHELL),
    screenshot: "only-on-failure",
  },
});
