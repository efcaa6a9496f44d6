import { appendFile, cp, rename, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Route } from "@playwright/test";
import { HEARTBEAT_MS } from "#shared/protocol.ts";
import { expect, issueRow, issueRows, openPanel, projectStates, test } from "#test/support/browser.ts";
import { startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { servePid } from "#test/support/serve.ts";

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
  await expect(page.getByRole("alert")).toContainText([/not known yet/, `pid ${proxy.serve.process.pid}`]);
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
  const command = [node, join(installed, "dist/server/td-tower.cjs")];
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
  await expect(page.getByText(/It is not known yet whether your change to td-\w+ was saved/)).toBeVisible();

  await appendFile(join(installed, "dist/web/index.html"), "<!-- A later build -->");
  await startDashboard(sandbox, [], { command, port: before.port });
  const banner = page.getByRole("status").filter({ hasText: "td-tower has been updated" });
  await expect(banner).toBeVisible();
  await expect(box).toHaveValue("");
  expect(await project.json("comments", id)).toMatchObject([{ text: "Said only once" }]);

  await box.fill("Half a thought");
  await banner.getByRole("button", { name: "Reload" }).click();
  await expect(banner).toBeHidden();
  await expect(box).toHaveValue("Half a thought");
});
