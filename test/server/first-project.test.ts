import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { startDashboard } from "#test/support/dashboard.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { test } from "#test/support/vitest.ts";
import { runToEnd, watch } from "./support.ts";

const remembered = async (sandbox: Sandbox) => (await (await startDashboard(sandbox, [])).connect()).projects;

test("the demo of an empty start makes way for a folder added in the page, which is remembered", async ({
  sandbox,
  project,
}) => {
  const dashboard = await startDashboard(sandbox, []);
  const tab = await dashboard.connect();
  await dashboard.call("POST", "/api/projects", { path: project.root });
  await expect.poll(() => tab.projects.map(({ root }) => root)).toEqual([project.root]);
  expect(tab.events.findLast(({ type }) => type === "projects")).toMatchObject({ demo: false });
  await expect.poll(() => readdir(join(sandbox.path, "tmp"))).toEqual([]);
  expect(await dashboard.stop()).toBe(0);
  expect(await remembered(sandbox)).toMatchObject([{ root: project.root }]);
});

test("a second start hands its folder to the demo of an empty start", async ({ sandbox, project }) => {
  const dashboard = await startDashboard(sandbox, []);
  const tab = await dashboard.connect();
  const second = await runToEnd(sandbox, ["--port", String(dashboard.port), project.root]);
  expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining(dashboard.link) });
  await expect.poll(() => tab.projects.map(({ root }) => root)).toEqual([project.root]);
});

test("under --demo a folder joins the samples, and is remembered without them", async ({ sandbox, project }) => {
  const known = await sandbox.project("known");
  const earlier = await watch(known);
  await earlier.dashboard.call("PATCH", earlier.api, { name: "Renamed" });
  await earlier.dashboard.stop();

  const dashboard = await startDashboard(sandbox, ["--demo"]);
  for (const { root } of [known, project]) await dashboard.call("POST", "/api/projects", { path: root });
  const tab = await dashboard.connect();
  expect(tab.projects).toHaveLength(5);
  await dashboard.call("PATCH", tab.api(`${tab.projects[0]?.id}`), { name: "A sample" });
  await dashboard.stop();
  expect(await remembered(sandbox)).toMatchObject([{ name: "Renamed" }, { root: project.root }]);
});
