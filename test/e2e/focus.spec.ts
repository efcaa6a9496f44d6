import { expect, issueRow, panelOf, test } from "#test/support/browser.ts";

test("a link that was clicked does not take the keys that are meant for the next page", async ({
  page,
  project,
  open,
}) => {
  await open(project);
  await page.getByRole("link", { name: "Plan" }).click();
  await page.keyboard.type("gb");
  await expect(page.getByRole("heading", { name: "Board", exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "Plan" })).not.toBeFocused();
});

test("on a phone the clicked row gets the focus back", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await page.setViewportSize({ width: 390, height: 800 });
  await open(project);
  await issueRow(page, id).click();
  await expect(issueRow(page, id)).toBeHidden();
  await expect(panelOf(page).getByRole("region", { name: "Timeline" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(issueRow(page, id)).toBeFocused();
});
