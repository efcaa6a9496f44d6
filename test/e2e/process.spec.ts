import { once } from "node:events";
import { existsSync } from "node:fs";
import { appendFile, cp, readdir, readFile, rename, rm, symlink } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import type { Route } from "@playwright/test";
import { HEARTBEAT_MS } from "#shared/protocol.ts";
import { expect, goToPage, issueRow, issueRows, openPanel, projectStates, test } from "#test/support/browser.ts";
import { startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";

async function servePid({ root, tracker }: ScratchProject): Promise<number> {
  return JSON.parse(await readFile(join(root, tracker.folder, "serve-port"), "utf8")).pid;
}

test("a tracker that crashes comes back every time, and a lost project harms no other", async ({
  page,
  sandbox,
  open,
}) => {
  const [shaky, steady] = await Promise.all([sandbox.project("shaky"), sandbox.project("steady")]);
  await open(shaky, steady);
  for (const crash of [1, 2, 3]) {
    process.kill(await servePid(shaky), "SIGKILL");
    await shaky.create(`Written after crash number ${crash}`);
    await expect(issueRows(page)).toHaveCount(crash);
    await expect(projectStates(page, "live")).toHaveCount(2);
  }

  await rename(shaky.root, `${shaky.root}-moved`);
  await expect(page.getByRole("alert")).toContainText(/shaky: .*Last synced/);
  await expect(projectStates(page, "failed")).toHaveCount(1);
  await steady.create("The other project carries on");
  await expect(issueRow(page, "carries on")).toBeVisible();

  // It is retried by itself too, so the button may be gone before it can be pressed once the folder is back.
  const retried = page.waitForResponse("**/retry");
  await page.getByRole("button", { name: "Retry" }).click();
  expect((await retried).ok()).toBe(true);
  await rename(`${shaky.root}-moved`, shaky.root);
  await expect(projectStates(page, "live")).toHaveCount(2);
});

test("after the dashboard is killed the page says so, keeps its drafts, and catches up", async ({
  page,
  sandbox,
  project,
  open,
}) => {
  const [id = "", doomed = ""] = await project.seed([{}, {}]);
  const first = await open(project);
  const panel = await openPanel(page, id);
  await first.kill();
  await expect(page.getByText(/Offline: .*Last synced/)).toBeVisible();
  await expect(projectStates(page, "offline")).toHaveCount(1);

  await panel.getByRole("textbox", { name: "Reason" }).fill("Waiting for the vendor");
  await panel.getByRole("button", { name: "Block", exact: true }).click();
  await expect(panel.getByRole("alert")).toContainText("did not answer");
  await expect(issueRow(page, id).getByRole("img", { name: "Open" })).toBeVisible();

  await project.td("delete", doomed);
  await project.td("log", id, "Logged during the outage");
  await startDashboard(sandbox, [], { port: first.port });
  await expect(panel).toContainText("Logged during the outage");
  await expect(issueRows(page)).toHaveCount(1);
  await panel.getByRole("button", { name: "Block", exact: true }).click();
  await expect(panel.getByRole("button", { name: "Unblock" })).toBeVisible();
  expect(await project.td("show", id)).toContain("Waiting for the vendor");
});

test("twenty tabs follow along, and a write from the last one goes through", async ({
  page,
  context,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { origin } = await open(project);
  const tabs = [page];
  while (tabs.length < 20) {
    tabs.unshift(await context.newPage());
    await tabs[0]?.goto(origin);
  }
  const [last = page] = tabs;
  await (await openPanel(last, id)).getByRole("button", { name: "Block", exact: true }).click();
  for (const tab of tabs) await expect(issueRow(tab, id).getByRole("img", { name: "Blocked" })).toBeVisible();
});

test("the link's secret is needed once, also through a forward, and a foreign host is refused", async ({
  page,
  sandbox,
  project,
}) => {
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

  const { ticket } = await dashboard.call("POST", "/api/tickets");
  await page.goto(`${dashboard.origin}/#ticket=${ticket}`);
  await expect(issueRow(page, id)).toBeVisible();

  const rebound = await page.request.get(dashboard.origin, { headers: { host: "rebound.invalid" } });
  expect(rebound.status()).toBe(403);
});

test("projects are handed over, added once from any of their folders, renamed and removed", async ({
  page,
  sandbox,
  open,
}) => {
  const [first, second, third] = await Promise.all([
    sandbox.project("first"),
    sandbox.project("second"),
    sandbox.project("thé third"),
  ]);
  const dashboard = await open(first);
  const projects = page.getByRole("navigation", { name: "Projects" }).getByRole("link");

  const again = await startDashboard(sandbox, [second.root], { port: dashboard.port });
  expect(again.link).toBe(dashboard.link);
  await expect(projects).toHaveText([/All/, /first/, /second/]);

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

  await third.git("worktree", "add", "--quiet", join(sandbox.path, "worktree"));
  await third.write({ "src/file.txt": "" });
  for (const folder of [join(sandbox.path, "worktree"), ` ${third.root}/src/ `]) {
    await add(folder);
    await expect(dialog).toBeHidden();
    await expect(projects).toHaveText([/All/, /first/, /second/, /thé third/]);
  }

  await page.getByRole("button", { name: "Rename or remove first" }).click();
  await dialog.getByLabel("Name").fill("alpha");
  await dialog.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("button", { name: "Rename or remove second" }).click();
  await dialog.getByRole("button", { name: "Remove from dashboard" }).click();
  await expect(projects).toHaveText([/All/, /alpha/, /thé third/]);
  expect(existsSync(join(second.root, second.tracker.folder, "issues.db"))).toBe(true);
});

test("with no project at all, a labelled demo comes up and its agents work", async ({ page, sandbox }) => {
  const dashboard = await startDashboard(sandbox, []);
  await page.goto(dashboard.link);
  await expect(page.getByText("Demo", { exact: true })).toBeVisible();
  await expect(projectStates(page, "live")).toHaveCount(3);
  await expect(issueRows(page).locator(".animate-glow").first()).toBeAttached();
});

test("a write that fails inside someone else's tracker keeps its text, and that process is named", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  await open(project);
  const panel = await openPanel(page, id);
  proxy.inject(/POST .*\/block/, { status: 500, message: "database is locked" });
  await panel.getByRole("textbox", { name: "Reason" }).fill("Waiting for the vendor");
  await panel.getByRole("button", { name: "Block", exact: true }).click();
  await expect(panel.getByRole("alert")).toContainText("database is locked");
  await expect(page.getByRole("alert").first()).toContainText(`pid ${proxy.serve.process.pid}`);
  await expect(issueRow(page, id).getByRole("img", { name: "Open" })).toBeVisible();
  await expect(panel.getByRole("textbox", { name: "Reason" })).toHaveValue("Waiting for the vendor");
  expect(proxy.requests.at(-1)).toMatch(/POST .*\/block/);
});

test("a link that goes silent, as over a laptop's sleep, is not called live, and the page catches up", async ({
  page,
  project,
  open,
}) => {
  await page.clock.install();
  const dashboard = await open(project);
  process.kill(-dashboard.pid, "SIGSTOP");
  try {
    await expect(async () => {
      await page.clock.fastForward(HEARTBEAT_MS);
      await expect(projectStates(page, "offline")).toHaveCount(1, { timeout: 200 });
    }).toPass({ intervals: [0], timeout: 30_000 });
  } finally {
    process.kill(-dashboard.pid, "SIGCONT");
  }
  await project.create("Written on waking up");
  await expect(issueRow(page, "waking up")).toBeVisible();
  await expect(projectStates(page, "live")).toHaveCount(1);
});

test("a tab left open across an upgrade offers a reload, keeps its draft, and doubles no write", async ({
  page,
  sandbox,
  project,
}) => {
  const [id = ""] = await project.seed([{}]);
  const [node = "", executable = ""] = TD_TOWER;
  const [built, installed] = [join(dirname(executable), ".."), join(sandbox.path, "installed")];
  await cp(built, join(installed, "dist"), { recursive: true });
  for (const name of ["node_modules", "package.json"]) await symlink(join(built, "..", name), join(installed, name));
  const command = [node, join(installed, "dist/server/td-tower.js")];
  const before = await startDashboard(sandbox, [project.root], { command });
  await page.goto(before.link);
  const panel = await openPanel(page, id);
  const box = panel.getByRole("textbox", { name: "Comment" });

  // td saves the comment, but the dashboard is gone before the page hears of it.
  const loseAnswer = async (route: Route) => {
    await route.fetch();
    await before.stop();
    await route.abort();
  };
  await page.route("**/comments", loseAnswer, { times: 1 });
  await box.fill("Said only once");
  await box.press("ControlOrMeta+Enter");
  await expect(panel.getByRole("alert")).toContainText("did not answer");

  const assets = join(installed, "dist/web/assets");
  for (const name of await readdir(assets)) if (name.startsWith("plan-page")) await rm(join(assets, name));
  await appendFile(join(assets, "../index.html"), "<!-- A later build -->");
  await startDashboard(sandbox, [], { command, port: before.port });
  const banner = page.getByRole("status").filter({ hasText: "td-tower has been updated" });
  await expect(banner).toBeVisible();
  await box.press("ControlOrMeta+Enter");
  await expect(box).toHaveValue("");
  expect(await project.json("comments", id)).toMatchObject([{ text: "Said only once" }]);

  await box.fill("Half a thought");
  await goToPage(page, "Plan");
  await expect(page.getByText("This view could not be shown")).toBeVisible();
  await page.goBack();
  await banner.getByRole("button", { name: "Reload" }).click();
  await expect(banner).toBeHidden();
  await expect(box).toHaveValue("Half a thought");
});

test("a comment and a new issue that were cut off are saved once, even if resent after a reload", async ({
  page,
  sandbox,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const before = await open(project);
  const panel = await openPanel(page, id);
  const box = panel.getByRole("textbox", { name: "Comment" });
  const dialog = page.getByRole("dialog", { name: "New issue" });
  const title = dialog.getByRole("textbox", { name: "Title" });
  await page.route(/\/(comments|issues)$/, (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await box.fill("Said only once");
  await box.press("ControlOrMeta+Enter");
  await expect(panel.getByRole("alert")).toContainText("did not answer");
  await page.getByRole("button", { name: "New issue" }).click();
  await title.fill("An issue that is made once");
  await title.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("did not answer");

  await before.stop();
  await startDashboard(sandbox, [], { port: before.port });
  await page.reload();
  await expect(projectStates(page, "live")).toHaveCount(1);
  await box.press("ControlOrMeta+Enter");
  await expect(box).toHaveValue("");
  await page.getByRole("button", { name: "New issue" }).click();
  await title.press("Enter");
  await expect(dialog).toBeHidden();
  expect(await project.json("comments", id)).toHaveLength(1);
  expect(await project.json("list")).toHaveLength(2);

  // Once it has been answered, the same words are a new comment.
  await box.fill("Said only once");
  await box.press("ControlOrMeta+Enter");
  await expect(box).toHaveValue("");
  expect(await project.json("comments", id)).toHaveLength(2);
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
