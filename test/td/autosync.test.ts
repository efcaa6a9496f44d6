import { isAutosyncOff } from "#server/td/autosync.ts";
import { watch } from "#test/server/support.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { servePid } from "#test/support/serve.ts";
import { linkToSyncServer } from "#test/support/sync-server.ts";
import { test } from "#test/support/vitest.ts";

const setForUser = (project: ScratchProject, autosync: boolean) =>
  project.write({ "../home/.config/td/config.json": JSON.stringify({ sync: { autosync } }) });
const setForProject = (project: ScratchProject, on: boolean) =>
  project.td("feature", "set", "sync_autosync", String(on));

type Watched = Awaited<ReturnType<typeof watch>>;

/** td serve syncs behind its answer, so this goes on until an import that came later has been shown. */
async function comment(project: ScratchProject, { dashboard, tab, issue, row }: Watched, id: string): Promise<void> {
  await dashboard.call("POST", `${issue(id)}/comments`, { text: "From the page" });
  const [later = ""] = await project.as("agent", { env: { TD_SYNC_AUTO: "false" } }).seed([{}]);
  await tab.until(() => row(later));
}

test.concurrent("starting and reading sync nothing", async ({ project, expect }) => {
  const id = await project.submit("Ready to be looked at");
  const requests = await linkToSyncServer(project);
  const { dashboard, issue } = await watch(project);
  for (const part of ["", "/review", "/resume"]) await dashboard.call("GET", issue(id) + part);
  expect(requests).toEqual([]);
});

test.concurrent("a write is pushed where the CLI's would be", async ({ project, expect }) => {
  const id = await project.create("An issue to comment on");
  const requests = await linkToSyncServer(project);
  await comment(project, await watch(project), id);
  expect(requests.join()).toContain("From the page");
});

for (const [whose, set] of [
  ["the user's", setForUser],
  ["the project's", setForProject],
] as const) {
  test.concurrent(`with ${whose} switch off, a write is not pushed`, async ({ project, expect }) => {
    const id = await project.create("An issue to comment on");
    await set(project, false);
    const requests = await linkToSyncServer(project);
    await comment(project, await watch(project), id);
    expect(requests).toEqual([]);
  });
}

test.concurrent("a switch that is turned off while the dashboard runs is heeded", async ({ project, expect }) => {
  const id = await project.create("An issue to comment on");
  const requests = await linkToSyncServer(project);
  const watched = await watch(project);
  const before = await servePid(project);
  await setForUser(project, false);
  await expect.poll(() => servePid(project)).not.toBe(before);
  await watched.tab.ready();
  await comment(project, watched, id);
  expect(requests).toEqual([]);
});

test.concurrent("our reading of the switches agrees with the CLI's", async ({ project, sandbox, expect }) => {
  const id = await project.create("An issue to log on");
  const requests = await linkToSyncServer(project);
  const variables = [
    {},
    { TD_SYNC_AUTO: "1" },
    { TD_SYNC_AUTO: "FALSE" },
    { TD_FEATURE_SYNC_AUTOSYNC: "true" },
    { TD_FEATURE_SYNC_AUTOSYNC: "on" },
    { TD_FEATURE_SYNC_AUTOSYNC: " no" },
    { TD_DISABLE_EXPERIMENTAL: "yes", TD_FEATURE_SYNC_AUTOSYNC: "true" },
    { TD_DISABLE_FEATURES: "sync_cli, SYNC_AUTOSYNC", TD_ENABLE_FEATURE: "sync_autosync" },
    { TD_ENABLE_FEATURES: "sync_autosync" },
  ];
  for (const [forUser = true, forProject = true] of [
    [true, true],
    [false, true],
    [true, false],
  ]) {
    await setForUser(project, forUser);
    await setForProject(project, forProject);
    for (const env of variables) {
      requests.length = 0;
      await project.as("agent", { env }).td("log", id, "Progress");
      const isOff = isAutosyncOff({ root: project.root, tracker: "td" }, { ...sandbox.env, ...env });
      expect(isOff, JSON.stringify({ forUser, forProject, env })).toBe(requests.length === 0);
    }
  }
});
