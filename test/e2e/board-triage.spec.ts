import { expect, panelOf, test } from "#test/support/browser.ts";
import { card, cardIds, cell, expectInTd } from "./board-support.ts";
import { pick, press } from "./editing-support.ts";

test("a card that no longer matches the filter stays until the cursor leaves it", async ({ page, project, openAt }) => {
  const [a = "", b = "", c = ""] = await project.seed([{}, {}, {}]);
  await openAt("/board?priority=P2", project);
  await card(page, b).focus();
  await press(page, "1");
  await expectInTd(project, b, { priority: "P1" });
  await expect(card(page, b)).toContainText("P1");
  expect(await cardIds(cell(page, "Open"))).toEqual([a, b, c]);
  await press(page, "j");
  await expect(card(page, c)).toBeFocused();
  await expect(card(page, b)).toHaveCount(0);
});

test("when a card changes column, the next one is still next", async ({ page, project, openAt }) => {
  const [, b = "", c = ""] = await project.seed([{}, {}, {}]);
  await openAt("/board", project);
  await expect(card(page, c)).toBeVisible();
  await press(page, "j", "j", "s");
  await pick(page, "Blocked");
  await expect(card(cell(page, "Blocked"), b)).toBeVisible();
  await press(page, "j");
  await expect(card(page, c)).toBeFocused();
});

test("cards that are selected by key and pointer are changed together", async ({ page, project, openAt }) => {
  const [a = "", b = "", c = "", d = ""] = await project.seed([{}, {}, {}, { status: "blocked" }]);
  await openAt("/board", project);
  await card(page, a).focus();
  await press(page, "J");
  await card(page, c).click({ modifiers: ["Shift"] });
  await page.getByRole("checkbox", { name: `Select ${d}` }).click();
  await press(page, "x", "t");
  await pick(page, "Bug");
  for (const id of [a, c, d]) await expectInTd(project, id, { type: "bug" });
  await expectInTd(project, b, { type: "task" });
  await press(page, "Escape");
  await expect(page.getByRole("toolbar", { name: "Selection" })).toHaveCount(0);
});

test("the cursor follows the panel, and the panel the cursor", async ({ page, project, openAt }) => {
  const [, b = "", c = "", d = ""] = await project.seed([{}, {}, {}, { status: "blocked" }]);
  await openAt("/board", project);
  await card(page, b).click();
  await press(page, "j");
  await expect(panelOf(page)).toContainText(c);
  await press(page, "ArrowRight");
  await expect(panelOf(page)).toContainText(d);
});

test("a copy of the board holds the cards behind Show more", async ({ page, context, project, openAt }) => {
  const ids = await project.seed([...Array(11).fill("task"), "chore"].map((type) => ({ type })));
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openAt("/board?lanes=type", project);
  await expect(page.getByRole("button", { name: "Show 5 more" })).toBeVisible();
  await page.getByRole("button", { name: "Copy the list" }).click();
  await page.getByRole("option", { name: "CSV" }).click();
  await expect(page.getByText("12 issues as CSV")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.match(/(?<=,)td-\w+/g)?.sort()).toEqual(ids);
});
