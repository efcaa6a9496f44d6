import type { Page } from "@playwright/test";
import {
  approveByKey,
  expect,
  goToPage,
  issueRow,
  openItem,
  openPanel,
  statusOf,
  test,
} from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { cell, drag } from "./board-support.ts";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function submitOnBranch(project: ScratchProject): Promise<string> {
  await project.git("switch", "--quiet", "--create", "feature");
  const id = await project.create("Work on a branch of its own");
  await project.td("start", id);
  await project.commit("Add the parser\n\nIt reads two formats.", { "parser.ts": "const one = 1;\nconst two = 2;\n" });
  await project.td("review", id);
  return id;
}

test("the screen follows an uncommitted edit, says what is new, and holds the verdict once", async ({
  page,
  project,
  open,
}) => {
  const id = await submitOnBranch(project);
  await openItem(page, await open(project), project, id);
  await project.write({ "late.ts": "const late = 3;\n" });
  await expect(region(page, "late.ts")).toContainText(/Uncommitted.*const late = 3/s);
  await expect(region(page, "New since you opened this")).toContainText("late.ts");
  await approveByKey(page);
  await expect(page.getByRole("alert")).toContainText("Nothing was approved: the code changed");
  expect(await statusOf(project, id)).toBe("in_review");
  await approveByKey(page);
  await expect.poll(() => statusOf(project, id)).toBe("closed");
});

test("a diff that has not loaded holds the verdict", async ({ page, project, open }) => {
  const id = await submitOnBranch(project);
  await page.route(/\/diff\?/, (route) => route.abort());
  await openItem(page, await open(project), project, id);
  await expect(async () => {
    await button(page, "Approve").click({ force: true });
    await expect(page.locator("[data-verdict]")).toContainText("its diff has not loaded", { timeout: 1000 });
  }).toPass();
  expect(await statusOf(project, id)).toBe("in_review");

  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(region(page, "parser.ts")).toBeVisible();
  await approveByKey(page);
  await expect.poll(() => statusOf(project, id)).toBe("closed");
});

test("the panel approves nothing before git has answered, and then says how much there is", async ({
  page,
  project,
  open,
}) => {
  const id = await submitOnBranch(project);
  const { promise: answered, resolve: answer } = Promise.withResolvers<void>();
  await page.route(/\/review$/, (route) => answered.then(() => route.continue()));
  await open(project);
  const panel = await openPanel(page, id);
  await expect(async () => {
    await button(page, "Approve").click({ force: true });
    await expect(panel.getByRole("alert")).toContainText("its code is still being read", { timeout: 1000 });
  }).toPass();
  answer();
  await expect(panel).toContainText("1 file changed+2");
  await panel.getByRole("link", { name: "Review the code" }).click();
  await expect(region(page, "parser.ts")).toBeVisible();
});

test("a drop on Closed says how much code it approves before it does", async ({ page, project, openAt }) => {
  const id = await submitOnBranch(project);
  await openAt("/board", project);
  await drag(page, id, cell(page, "Closed"));
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("1 file changed+2Review the code");
  expect(await statusOf(project, id)).toBe("in_review");
  await dialog.getByRole("button", { name: "Approve" }).click();
  await expect.poll(() => statusOf(project, id)).toBe("closed");
});

test("a commit's body is a click away", async ({ page, project, open }) => {
  const id = await submitOnBranch(project);
  await openItem(page, await open(project), project, id);
  const commits = page.getByRole("list", { name: "Commits" });
  await expect(commits).toContainText(await project.git("rev-parse", "--short=7", "HEAD"));
  await button(page, "Show the whole message").click();
  await expect(commits).toContainText("It reads two formats.");
});

test("the user's choice of commits is what is shown and approved", async ({ page, project, open }) => {
  const id = await submitOnBranch(project);
  await project.commit("Not for this issue", { "other.ts": "const other = 4;\n" });
  await openItem(page, await open(project), project, id);
  await expect(region(page, "other.ts")).toBeVisible();
  await button(page, "Choose commits").click();
  await page.getByRole("checkbox", { name: "Not for this issue" }).uncheck();
  await button(page, "Use these").click();
  await expect(region(page, "other.ts")).toBeHidden();
  await approveByKey(page);
  await expect.poll(() => project.td("comments", id)).toContain("parser.ts");
  expect(await project.td("comments", id)).not.toContain("other.ts");
});

test("approved work is in the Inbox, and what depends on it is marked, until it is merged", async ({
  page,
  project,
  open,
}) => {
  const id = await submitOnBranch(project);
  const next = await project.create("Work that builds on it");
  await project.td("dep", "add", next, id);
  await project.as("reviewer").td("approve", id);
  await open(project);
  await expect(issueRow(page, "Work that builds on it")).toContainText(`Waits for ${id} to be merged`);
  await goToPage(page, "Inbox");
  const unmerged = page.getByRole("list", { name: "Approved, not merged" });
  await expect(unmerged).toContainText("feature is 1 commit ahead of main");
  const command = await unmerged.getByRole("button", { name: "Copy command" }).getAttribute("title");
  await project.sandbox.run(["sh", "-c", command ?? ""]);
  await expect(unmerged).toBeHidden();
});
