import type { Page } from "@playwright/test";
import { expect, test } from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { announcer, card, cardIds, cell, drag, dragByKeys } from "./board-support.ts";

const ISSUES = [...["P0", "P1", "P2", "P3"].map((priority) => ({ type: "bug", priority })), { type: "chore" }];

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function chooseBugs(page: Page): Promise<void> {
  await button(page, "Saved boards").click();
  await page.getByRole("option", { name: "Bugs" }).click();
}

async function expectOrder(page: Page, project: ScratchProject, list: string, ...ids: string[]): Promise<void> {
  await expect.poll(() => cardIds(cell(page, list))).toEqual(ids);
  await expect
    .poll(async () => (await project.td("board", "show", "Bugs")).match(/td-\w+(?= \S* \[?P\d)/g))
    .toEqual(ids);
}

test("a search becomes a board", async ({ page, project, open }) => {
  const ids = await project.seed(ISSUES);
  await open(project);
  const dialog = page.getByRole("dialog");
  await page.getByRole("searchbox").fill("?type = bug sort:priority");
  await button(page, "Save as a board").click();
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("4 issues");
  await dialog.getByLabel("Name").fill("Bugs");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/board\?board=/);
  await expectOrder(page, project, "Open", ...ids.slice(0, 4));
});

test("a saved board is ordered by dragging, by keys and by pins, as td sees it", async ({ page, project, openAt }) => {
  const [a = "", b = "", c = "", d = ""] = await project.seed(ISSUES);
  await project.td("board", "create", "Bugs", "--query", "type = bug sort:priority");
  await openAt("/board", project);
  await chooseBugs(page);
  await expectOrder(page, project, "Open", a, b, c, d);
  await drag(page, a, card(page, c), 0.8);
  await expectOrder(page, project, "Open", b, c, a, d);
  await drag(page, d, card(page, c), 0.2);
  await expectOrder(page, project, "Open", b, d, c, a);

  await button(page, "Backlog").click();
  await card(page, b).focus();
  await dragByKeys(page, "ArrowDown", "ArrowDown");
  await expect(announcer(page)).toHaveText(`Backlog: Place after ${c}`);
  await page.keyboard.press("Enter");
  await expectOrder(page, project, "Backlog", d, c, b, a);
  await button(page, `Unpin ${d}`).click();
  await expectOrder(page, project, "Backlog", c, b, a, d);
  await button(page, `Unpin ${a}`).click();
  await button(page, `Pin ${d}`).click();
  await expectOrder(page, project, "Backlog", c, b, d, a);
  await project.td("board", "move", "Bugs", a, "1");
  await expectOrder(page, project, "Backlog", a, c, b, d);
});

test("a saved board is edited, from a draft that outlives a refusal, and deleted", async ({
  page,
  project,
  openAt,
}) => {
  const chore = (await project.seed(ISSUES)).at(-1);
  await project.td("board", "create", "Bugs", "--query", "type = bug");
  await openAt("/board", project);
  await chooseBugs(page);
  const dialog = page.getByRole("dialog");
  await button(page, "Edit board").click();
  await dialog.getByLabel("Query").fill("colour = red");
  await expect(dialog.getByRole("alert")).toContainText("colour");
  await page.keyboard.press("Escape");
  await button(page, "Edit board").click();
  await expect(dialog.getByLabel("Query")).toHaveValue("colour = red");
  await dialog.getByLabel("Query").fill("?type = chore");
  await dialog.getByLabel("Name").fill("Chores");
  await button(page, "Save board").click();
  await expect.poll(() => cardIds(cell(page, "Open"))).toEqual([chore]);
  expect(await project.td("board", "show", "Chores")).toContain(chore);

  await button(page, "Edit board").click();
  await button(page, "Delete board").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("heading", { name: "Open 5" })).toBeVisible();
  expect(await project.td("board", "list")).not.toContain("Chores");
});
