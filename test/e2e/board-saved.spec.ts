import { expect, test } from "#test/support/browser.ts";
import { announcer, card, cardIds, cell, drag, dragByKeys } from "./board-support.ts";

test("a search becomes a board, which is ordered, edited and deleted as td sees it", async ({
  page,
  project,
  open,
}) => {
  const bugs = ["P0", "P1", "P2", "P3"].map((priority) => ({ type: "bug", priority }));
  const [a = "", b = "", c = "", d = "", chore = ""] = await project.seed([...bugs, { type: "chore" }]);
  await open(project);
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  async function expectOrder(list: string, ...ids: string[]): Promise<void> {
    await expect.poll(() => cardIds(cell(page, list))).toEqual(ids);
    await expect
      .poll(async () => (await project.td("board", "show", "Bugs")).match(/td-\w+(?= \S* \[?P\d)/g))
      .toEqual(ids);
  }

  await page.getByRole("searchbox").fill("?type = bug sort:priority");
  await button("Save as a board").click();
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("4 issues");
  await dialog.getByLabel("Name").fill("Bugs");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/board\?board=/);
  await expectOrder("Open", a, b, c, d);

  await drag(page, a, card(page, c), 0.8);
  await expectOrder("Open", b, c, a, d);
  await drag(page, d, card(page, c), 0.2);
  await expectOrder("Open", b, d, c, a);

  await button("Backlog").click();
  await card(page, b).focus();
  await dragByKeys(page, "ArrowDown", "ArrowDown");
  await expect(announcer(page)).toHaveText(`Backlog: Place after ${c}`);
  await page.keyboard.press("Enter");
  await expectOrder("Backlog", d, c, b, a);
  await button(`Unpin ${d}`).click();
  await expectOrder("Backlog", c, b, a, d);
  await button(`Unpin ${a}`).click();
  await button(`Pin ${d}`).click();
  await expectOrder("Backlog", c, b, d, a);
  await project.td("board", "move", "Bugs", a, "1");
  await expectOrder("Backlog", a, c, b, d);

  await button("Edit board").click();
  await dialog.getByLabel("Query").fill("colour = red");
  await expect(dialog.getByRole("alert")).toContainText("colour");
  await page.keyboard.press("Escape");
  await button("Edit board").click();
  await expect(dialog.getByLabel("Query")).toHaveValue("colour = red");
  await dialog.getByLabel("Query").fill("?type = chore");
  await dialog.getByLabel("Name").fill("Chores");
  await button("Save board").click();
  await expect.poll(() => cardIds(cell(page, "Backlog"))).toEqual([chore]);
  expect(await project.td("board", "show", "Chores")).toContain(chore);

  await button("Edit board").click();
  await button("Delete board").click();
  await button("Delete").click();
  await expect(page.getByRole("heading", { name: "Open 5" })).toBeVisible();
  expect(await project.td("board", "list")).not.toContain("Chores");
});
