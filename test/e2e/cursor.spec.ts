import type { Page } from "@playwright/test";
import { expect, issueRow, issueRows, openPanel, test } from "#test/support/browser.ts";
import { press } from "./editing-support.ts";

const current = (page: Page) => issueRows(page).and(page.locator("[aria-current]"));

test("after a search, the down arrow goes to the first result", async ({ page, project, open }) => {
  const titles = Array.from({ length: 12 }, (_, index) => (index < 3 ? "Mend the parser" : "Something else"));
  const ids = await project.seed(titles.map((title) => ({ title })));
  await open(project);
  await openPanel(page, ids[10] ?? "");
  await page.getByRole("searchbox").fill("parser");
  await expect(issueRows(page)).toHaveCount(3);
  await press(page, "ArrowDown");
  await expect(current(page)).toContainText(ids[0] ?? "");
});

test("when the cursor's issue goes, the next step starts from where it was", async ({ page, project, open }) => {
  const [, second = "", third = ""] = await project.seed([{}, {}, {}, {}]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(4);
  await press(page, "j", "j");
  await project.td("delete", second);
  await expect(issueRow(page, second)).toBeHidden();
  const urgent = await project.create("Arrives above all the others", "--priority", "P0");
  await expect(issueRow(page, urgent)).toBeVisible();
  await press(page, "j");
  await expect(current(page)).toContainText(third);
});
