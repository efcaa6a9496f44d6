import { cp, mkdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startDashboard } from "#test/support/dashboard.ts";
import { likeMacOS } from "#test/support/macos.ts";
import { ScratchProject } from "#test/support/project.ts";
import { portFilePath, readPortFile, Serve } from "#test/support/serve.ts";
import { tdLite } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { exportOf, watch } from "./support.ts";

async function copyOf({ sandbox, root, tracker }: ScratchProject): Promise<ScratchProject> {
  const copy = new ScratchProject(sandbox, join(sandbox.path, "copy"), tracker);
  await cp(root, copy.root, { recursive: true, preserveTimestamps: true });
  return copy;
}

const titles = async (project: ScratchProject) => (await exportOf(project)).map(({ issue }) => issue.title);

test.concurrent("a write in a copy never reaches the original's open server", async ({ project, expect }) => {
  await project.create("Made before the copy");
  const serve = await Serve.start(project, ["--token", ""]);
  const copy = await copyOf(project);
  const { dashboard, api } = await watch(copy, likeMacOS());
  await dashboard.call("POST", `${api}/issues`, { title: "Made in the copy only" });
  expect(await titles(copy)).toContain("Made in the copy only");
  expect(await titles(project)).toEqual(["Made before the copy"]);
  expect((await readPortFile(project)).port).toBe(serve.port);
});

test.concurrent("a copy that was made while we borrowed the original's server gets its own", async ({
  project,
  expect,
}) => {
  const serve = await Serve.start(project, ["--token", ""]);
  const { dashboard, tab } = await watch(project, likeMacOS());
  const copy = await copyOf(project);
  await dashboard.call("POST", "/api/projects", { path: copy.root });
  await tab.until(() => tab.info(copy)?.state === "live");
  const { backends } = await dashboard.call("GET", "/api/about");
  expect(tab.projects.map(({ id }) => backends[id].server)).toEqual([
    { pid: serve.process.pid, ours: false },
    { pid: (await readPortFile(copy)).pid, ours: true },
  ]);
});

test.concurrent("a copy of a project that we serve leaves the original's server alone", async ({ project, expect }) => {
  const { dashboard, tab } = await watch(project, likeMacOS());
  const before = await readPortFile(project);
  const copy = await copyOf(project);
  await dashboard.call("POST", "/api/projects", { path: copy.root });
  await tab.until(() => tab.info(copy) && tab.info(copy)?.state !== "loading");
  expect(tab.info(copy)).toMatchObject({ state: "live", problem: null });
  expect(await readPortFile(project)).toEqual(before);
  expect(JSON.stringify(tab.events)).not.toContain("reconnecting");
});

test.concurrent("a copy does not ask for the original's server with a stranger's token to be stopped", async ({
  project,
  sandbox,
  expect,
}) => {
  const serve = await Serve.start(project);
  const written = JSON.parse(await readFile(portFilePath(project), "utf8"));
  const copy = await copyOf(project);
  const aMinuteAgo = new Date(Date.now() - 60_000).toISOString();
  await writeFile(portFilePath(copy), JSON.stringify({ ...written, started_at: aMinuteAgo }));
  const tab = await (await startDashboard(sandbox, [copy.root], likeMacOS())).connect();
  await tab.until(() => tab.info(copy)?.state !== "loading");
  expect(tab.info(copy)).toMatchObject({ state: "live", problem: null });
  expect(await serve.token()).toMatch(/^\d+$/);
});

test.concurrent("a remembered project is shown once when its folder has another spelling", async ({
  project,
  sandbox,
  expect,
}) => {
  await (await startDashboard(sandbox, [project.root])).stop();
  const real = `${project.root}-real`;
  await rename(project.root, real);
  await symlink(real, project.root);
  expect((await (await startDashboard(sandbox, [real])).connect()).projects).toHaveLength(1);
});

test.concurrent("an association is found under any spelling of its folder", async ({ project, sandbox, expect }) => {
  const [real, link] = [join(sandbox.path, "private"), join(sandbox.path, "link")];
  await Promise.all([mkdir(real), symlink(real, link), mkdir(join(sandbox.home, ".config/td"), { recursive: true })]);
  await writeFile(join(sandbox.home, ".config/td/associations.json"), JSON.stringify({ [link]: project.root }));
  const tab = await (await startDashboard(sandbox, [], { cwd: link })).connect();
  expect(tab.projects.map(({ root }) => root)).toEqual([project.root]);
});

test.concurrent("td-lite in a copy does not take the original's server for its own", async ({ sandbox, expect }) => {
  const project = await sandbox.project("lite", tdLite);
  const original = await Serve.start(project);
  expect((await Serve.start(await copyOf(project))).port).not.toBe(original.port);
});
