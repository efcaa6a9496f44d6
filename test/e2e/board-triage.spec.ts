import { expect, panelOf, test } from "#test/support/browser.ts";
import { card, cardIds, cell, expectInTd, goToBoard } from "./board-support.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("cards are triaged by key, one after another or together", async ({ page, project, open }) => {
  const ids = await project.seed([...Array(11).fill("task"), "chore"].map((type) => ({ type, priority: "P3" })));
  await goToBoard(page, await open(project), "lanes=type&priority=P3");
  const todo = cell(page, "Open, Task");
  await expect(page.getByRole("button", { name: "Show 5 more" })).toBeVisible();
  const [a = "", b = "", c = "", d = "", e = "", f = ""] = await cardIds(todo);
  async function press(...keys: string[]): Promise<void> {
    for (const key of keys) await page.keyboard.press(key);
  }
  async function choose(key: string, option: string): Promise<void> {
    await press(key);
    await page.getByRole("option", { name: option }).click();
  }

  await page.getByRole("button", { name: "Copy the list" }).click();
  await page.getByRole("option", { name: "CSV" }).click();
  await expect(page.getByText("12 issues as CSV")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.match(/(?<=,)td-\w+/g)?.sort()).toEqual(ids);

  // The card no longer matches the filter, and stays until the cursor leaves it.
  await press("j", "j", "1");
  await expectInTd(project, b, { priority: "P1" });
  expect(await cardIds(todo)).toEqual([a, b, c, d, e, f]);
  await expect(card(todo, b)).toContainText("P1");
  await press("j");
  await expect(card(todo, c)).toBeFocused();
  await expect(card(page, b)).toHaveCount(0);

  // This one changes column, and the next is still next.
  await choose("s", "Blocked");
  await expect(card(cell(page, "Blocked, Task"), c)).toBeVisible();
  await expectInTd(project, c, { status: "blocked" });
  await press("j");
  await expect(card(todo, d)).toBeFocused();

  const selection = page.getByRole("toolbar", { name: "Selection" });
  await press("J");
  await expect(selection).toContainText("2 selected");
  await card(page, f).click({ modifiers: ["Shift"] });
  await page.getByRole("checkbox", { name: `Select ${c}` }).click();
  await press("x");
  await expect(selection).toContainText("3 selected");
  await choose("t", "Bug");
  for (const id of [c, d, f]) await expectInTd(project, id, { type: "bug" });
  await expectInTd(project, e, { type: "task" });
  await press("Escape");
  await expect(selection).toHaveCount(0);

  // The cursor follows the panel, and the panel the cursor.
  await card(page, a).click();
  await press("j", "0");
  await expect(panelOf(page)).toContainText(e);
  await expectInTd(project, e, { priority: "P0" });
});
