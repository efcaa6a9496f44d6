import { expect, goToPage, test } from "#test/support/browser.ts";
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

test("a tab loads no script while td-tower is away, and loads it once that is back", async ({
  page,
  sandbox,
  project,
  open,
}) => {
  const dashboard = await open(project);
  await dashboard.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  const failed: string[] = [];
  page.on("requestfailed", (request) => failed.push(request.url()));
  await goToPage(page, "Plan");
  await startDashboard(sandbox, [], { port: dashboard.port });
  await expect(page.getByRole("heading", { name: "Plan", exact: true })).toBeVisible();
  expect(failed.join()).not.toContain("plan-page");
});
