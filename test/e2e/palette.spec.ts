import type { Page } from "@playwright/test";
import { expect, issueRows, panelOf, test } from "#test/support/browser.ts";
import { stored } from "#test/support/stored.ts";
import { pick, press } from "./editing-support.ts";

async function runCommand(page: Page, typed: string): Promise<void> {
  await press(page, "Control+k");
  await pick(page, typed);
}

test("the palette opens a closed issue by its id, and acts on it", async ({ page, project, open }) => {
  const last = (await project.seed(Array.from({ length: 150 }, () => ({ status: "closed" })))).at(-1) ?? "";
  await open(project);
  await expect(page.getByRole("button", { name: "Closed 150" }).first()).toBeVisible();
  await runCommand(page, `#${last.slice(3).toUpperCase()}`);
  await expect(panelOf(page).getByRole("heading", { name: last })).toBeVisible();
  await runCommand(page, "set points");
  await pick(page, "8");
  await expect.poll(() => stored(project, last)).toMatchObject({ points: 8 });
});

test("the palette leads to boards, pages and projects", async ({ page, sandbox, open }) => {
  const [one, two] = await Promise.all([sandbox.project("alpha"), sandbox.project("bravo")]);
  await Promise.all([one.seed([{ title: "In the first" }]), two.seed([{}])]);
  await two.td("board", "create", "Hot spots", "--query", "priority = P0");
  await open(one, two);
  await expect(issueRows(page)).toHaveCount(2);
  await press(page, "Control+k");
  await page.keyboard.type("se");
  await expect(page.getByRole("option", { selected: true })).toBeInViewport({ ratio: 0.9 });
  await pick(page, "hot spots");
  await expect(page).toHaveURL(/\/board\?.*board=bravo/);
  await runCommand(page, "issues");
  await runCommand(page, "alpha");
  await expect(issueRows(page)).toHaveText([/In the first/]);
});

test("the list is copied as CSV and as Markdown, and text stays text", async ({ page, context, project, open }) => {
  const [id = ""] = await project.seed([
    { title: '=HYPERLINK("x", "a | *b*")', labels: ["@here", "b"], sprint: "-1+2" },
  ]);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(1);
  async function copied(format: string): Promise<string[]> {
    await runCommand(page, `copy ${format}`);
    await expect(page.getByText(`Copied 1 issue as ${format}.`)).toBeVisible();
    return (await page.evaluate(() => navigator.clipboard.readText())).trim().split(/\r?\n/);
  }
  expect(await copied("CSV")).toEqual([
    "Project,ID,Title,Status,Priority,Type,Labels,Points,Parent,Sprint,Due,Deferred until,Waits for",
    `project,${id},"'=HYPERLINK(""x"", ""a | *b*"")",Open,P2,task,"'@here, b",,,'-1+2,,,`,
  ]);
  expect((await copied("Markdown"))[2]).toBe(
    String.raw`| project | ${id} | =HYPERLINK("x", "a \| \*b\*") | Open | P2 | task | @here, b |`,
  );
});
