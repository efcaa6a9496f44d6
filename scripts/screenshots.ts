// Takes the pictures in docs/images from the demo.
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "#test/support/chromium.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { Sandbox } from "#test/support/sandbox.ts";

/** Long enough for the simulated agents to have written something. */
const WARM_UP_MS = 40_000;
const SETTLE_MS = 1500;

const link = (page: Page, list: string) => page.getByRole("list", { name: list }).getByRole("link");

const PICTURES: Record<string, { path: string; prepare?: (page: Page) => Promise<void> }> = {
  review: {
    path: "/inbox",
    async prepare(page) {
      await link(page, "Inbox").filter({ hasText: "Resubmitted" }).first().click();
      await page.getByRole("region", { name: "Remarks" }).getByRole("button", { name: "#1" }).click();
    },
  },
  issues: { path: "/issues", prepare: (page) => link(page, "Issues").first().click() },
  board: { path: "/board?lanes=project" },
  agents: { path: "/agents" },
  plan: { path: "/plan" },
  context: { path: "/context" },
};

const sandbox = await Sandbox.create();
const browser = await chromium.launch(chromiumOptions());
try {
  const demo = await startDashboard(sandbox, ["--demo"]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  await page.goto(demo.link);
  await page.waitForTimeout(WARM_UP_MS);
  for (const [name, { path, prepare }] of Object.entries(PICTURES)) {
    await page.goto(demo.origin + path);
    await prepare?.(page);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: join(import.meta.dirname, `../docs/images/${name}.png`) });
  }
} finally {
  await browser.close();
  await sandbox.dispose();
}
