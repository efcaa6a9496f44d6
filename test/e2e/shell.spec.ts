import { once } from "node:events";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, issueRow, issueRows, openPanel, projectStates, test } from "#test/support/browser.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { servePid } from "#test/support/serve.ts";

const projectLinks = (page: Page) => page.getByRole("navigation", { name: "Projects" }).getByRole("link");

test("the link's secret is needed once, also through a forward", async ({ page, sandbox, project }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await startDashboard(sandbox, [project.root]);
  const forward = createServer((client) => {
    const target = connect(dashboard.port, "127.0.0.1");
    client
      .on("error", () => target.destroy())
      .pipe(target.on("error", () => client.destroy()))
      .pipe(client);
  }).listen(0, "127.0.0.1");
  sandbox.onDispose(() => forward.close());
  await once(forward, "listening");
  const forwarded = `http://localhost:${(forward.address() as AddressInfo).port}/`;

  await page.goto(`${forwarded}#key=wrong`);
  await expect(page.getByText("Open the link that td-tower printed")).toBeVisible();
  await page.goto(`${forwarded}#key=${dashboard.secret}`);
  await expect(issueRow(page, id)).toBeVisible();
  expect(page.url()).toBe(forwarded);
  await page.reload();
  await (await openPanel(page, id)).getByRole("button", { name: "Block", exact: true }).click();
  await expect.poll(async () => (await project.json("show", id)).status).toBe("blocked");
  expect(await page.context().cookies()).toEqual([]);
});

test("a ticket opens the page in the secret's place", async ({ page, sandbox, project }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await startDashboard(sandbox, [project.root]);
  const { ticket } = await dashboard.call("POST", "/api/tickets");
  await page.goto(`${dashboard.origin}/#ticket=${ticket}`);
  await expect(issueRow(page, id)).toBeVisible();
});

test("a second start hands its project over to the first", async ({ page, sandbox, open }) => {
  const [first, second] = await Promise.all([sandbox.project("first"), sandbox.project("second")]);
  const dashboard = await open(first);
  const again = await startDashboard(sandbox, [second.root], { port: dashboard.port });
  expect(again.link).toBe(dashboard.link);
  await expect(projectLinks(page)).toHaveText([/All/, /first/, /second/]);
});

test("a project is added once from any of its folders, and a folder without one is refused", async ({
  page,
  sandbox,
  open,
}) => {
  const [first, second] = await Promise.all([sandbox.project("first"), sandbox.project("thé second")]);
  await open(first);
  const dialog = page.getByRole("dialog");
  const add = async (folder: string) => {
    await page.getByRole("button", { name: "Add project" }).click();
    await dialog.getByLabel("Folder").fill(folder);
    await page.keyboard.press("Enter");
  };
  await add(sandbox.home);
  await expect(dialog.getByRole("alert")).toContainText("td init");
  await expect(dialog.getByLabel("Folder")).toHaveValue(sandbox.home);
  await page.keyboard.press("Escape");

  await second.git("worktree", "add", "--quiet", join(sandbox.path, "worktree"));
  await second.write({ "src/file.txt": "" });
  for (const folder of [join(sandbox.path, "worktree"), ` ${second.root}/src/ `]) {
    await add(folder);
    await expect(dialog).toBeHidden();
    await expect(projectLinks(page)).toHaveText([/All/, /first/, /thé second/]);
  }
});

test("projects are renamed and removed, and keep their issues", async ({ page, sandbox, open }) => {
  const [first, second] = await Promise.all([sandbox.project("first"), sandbox.project("second")]);
  await open(first, second);
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Rename or remove first" }).click();
  await dialog.getByLabel("Name").fill("alpha");
  await dialog.getByRole("button", { name: "Rename" }).click();
  await projectLinks(page).filter({ hasText: "second" }).click();
  await page.getByRole("button", { name: "Rename or remove second" }).click();
  await dialog.getByRole("button", { name: "Remove from dashboard" }).click();
  await expect(projectLinks(page)).toHaveText([/All/, /alpha/]);
  await expect(projectLinks(page).first()).toHaveAttribute("aria-current", "page");
  expect(existsSync(join(second.root, second.tracker.folder, "issues.db"))).toBe(true);
});

test("with no project at all, a labelled demo comes up and its agents work", async ({ page, sandbox }) => {
  const dashboard = await startDashboard(sandbox, []);
  await page.goto(dashboard.link);
  await expect(page.getByText("Demo", { exact: true })).toBeVisible();
  await expect(projectStates(page, "live")).toHaveCount(3);
  await expect(issueRows(page).locator(".animate-glow").first()).toBeAttached();
});

test("on a narrow screen the keyboard reaches the menu and the project dialogs", async ({ page, project, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(project);
  const menu = page.getByRole("button", { name: "Menu", exact: true });
  const inbox = page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Inbox" });
  await menu.press("Enter");
  await page.keyboard.press("Tab");
  await expect(inbox).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(inbox).toBeHidden();
  await expect(menu).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("add a project\n~/code");
  await expect(page.getByRole("dialog", { name: "Add a project" }).getByRole("textbox")).toHaveValue("~/code");
});

test("the About page copies versions and each backend's state, and no secret", async ({
  page,
  context,
  sandbox,
  open,
}) => {
  const [well, lost] = await Promise.all([sandbox.project("well"), sandbox.project("lost")]);
  const [id = ""] = await well.seed([{}]);
  const dashboard = await open(well, lost);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("link", { name: "About" }).click();
  await rename(lost.root, `${lost.root}-moved`);
  const report = page.getByRole("region", { name: "Report" });
  await expect(report).toContainText("moved or deleted");
  await expect(report).toContainText(`pid ${await servePid(well)}, started by td-tower`);

  await page.getByRole("button", { name: "Copy for a bug report" }).click();
  await expect(page.getByText("Copied the report")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain(`- Node: ${process.version}`);
  expect(copied).toMatch(/^td-tower\n- Version: \d+\.\d+\.\d+\n/);
  expect(copied).toMatch(new RegExp(`well\n- Tracker: ${well.tracker.kind} \\S+\n- State: live\n.*\n- Issues: 1,`));
  expect(copied).toMatch(/lost\n.*\n- State: (failed|reconnecting)\n- Problem: .*moved or deleted/);
  expect(copied).not.toMatch(new RegExp(`${dashboard.secret}|[0-9a-f]{64}|${id}`));
});
