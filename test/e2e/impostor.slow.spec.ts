import { expect, goToPage, issueRow, panelOf, test } from "#test/support/browser.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { startImpostor } from "#test/support/impostor.ts";

const CREDENTIAL = /authorization|sec-websocket-protocol/;

test("a tab sends no credential to a program that has taken the port", async ({ page, sandbox, project, open }) => {
  const dashboard = await open(project);
  await dashboard.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  const { requests } = await startImpostor(sandbox, dashboard.port);
  await expect.poll(() => requests.length).toBeGreaterThan(1);
  expect(requests.join()).not.toMatch(CREDENTIAL);
  expect(requests.join()).not.toContain(dashboard.secret);
});

test("nor to one that passes its challenge on to the real dashboard", async ({ page, sandbox, project, open }) => {
  const first = await open(project);
  await first.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  const { requests } = await startImpostor(sandbox, first.port, (await startDashboard(sandbox, [])).origin);
  await expect(page.getByText("This page needs its link")).toBeVisible();
  expect(requests.join()).not.toMatch(CREDENTIAL);
});

test("an open tab asks for no script, so every page opens while td-tower is away", async ({ page, project, open }) => {
  const dashboard = await open(project);
  const scripts: string[] = [];
  page.on("request", (request) => request.resourceType() === "script" && scripts.push(request.url()));
  await dashboard.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  for (const name of ["Inbox", "Board", "Agents", "Plan", "Context"]) {
    await goToPage(page, name);
    await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
  }
  expect(scripts).toEqual([]);
});

test("what was first opened while td-tower was away loads once it is back", async ({
  page,
  sandbox,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{ description: "Worth the wait" }]);
  await project.write({ "AGENTS.md": "# Rules" });
  const dashboard = await open(project);
  await expect(issueRow(page, id)).toBeVisible();
  await dashboard.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  await goToPage(page, "Context");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type(`${id}\n`);
  await expect(panelOf(page)).toContainText("cannot be shown");
  await startDashboard(sandbox, [], { port: dashboard.port });
  await expect(panelOf(page)).toContainText("Worth the wait");
  await expect(page.getByRole("link", { name: "AGENTS.md" }).first()).toBeVisible();
  await expect(page.getByText("did not answer")).toHaveCount(0);
});
