import { mkdir, readdir, symlink } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, type ExpectStatic } from "vitest";
import { type Dashboard, startDashboard } from "#test/support/dashboard.ts";
import { Sandbox } from "#test/support/sandbox.ts";
import { tdLite } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { barePath, pack, run, snapshot } from "./machine.ts";

/** The oldest Node that we support, with the npm that it comes with. */
const [NODE, NPM] = ["26.0.0", "11"];

const shared = await Sandbox.create();
afterAll(() => shared.dispose());
const [tarball, repository] = await Promise.all([pack(shared), snapshot(shared)]);
const SOURCES = { tarball, git: `git+${pathToFileURL(repository)}` };

async function expectDemo(dashboard: Dashboard, expect: ExpectStatic): Promise<void> {
  const tab = await (await dashboard.connect()).ready();
  expect(tab.events[0]).toMatchObject({ type: "hello", demo: true });
  expect(tab.projects.map(({ id }) => tab.items(id, "rows").length > 0)).toEqual([true, true, true]);
  const scripts: string[] = (await dashboard.call("GET", "/")).match(/\/assets\/[^"]+\.js/g);
  expect((await Promise.all(scripts.map((script) => dashboard.call("GET", script)))).join()).toContain("td-tower");
  // Its parsers load on first use, so a missing dependency would show only here.
  expect((await dashboard.request("GET", `/api/projects/${tab.projects[0]?.id}/context`)).status).toBe(200);
}

/** Uses the executables in `bin` as a newcomer would: the demo, then a project of their own. */
async function expectWorking(sandbox: Sandbox, bin: string, path: string, expect: ExpectStatic): Promise<void> {
  expect((await readdir(bin)).filter((name) => name.startsWith("td"))).toEqual(["td-lite", "td-tower"]);
  const links = join(sandbox.path, "links");
  await mkdir(links);
  sandbox.env.PATH = [links, bin, path].join(delimiter);
  const demo = await startDashboard(sandbox, ["--demo"], { command: ["td-tower"] });
  await expectDemo(demo, expect);
  expect(await demo.stop()).toBe(0);

  const project = await sandbox.project("my project", { ...tdLite, command: ["td-lite"] });
  const id = await project.submit("Work that waits for a review");
  await symlink(join(bin, "td-lite"), join(links, "td"));
  const dashboard = await startDashboard(sandbox, [], { command: ["td-tower"], cwd: project.root });
  const tab = await (await dashboard.connect()).ready();
  await dashboard.call("POST", `${tab.api(project)}/issues/${id}/transitions/approve`, {
    seen: { status: "in_review" },
  });
  const td = (...args: string[]) => run(["td", ...args], project.root, sandbox.env);
  expect(JSON.parse(await td("show", id, "--json")).status).toBe("closed");
  await td("reopen", id);
  await tab.until(() => tab.row(project, id)?.status === "open");
  expect(dashboard.output()).toBe(`td-tower is at ${dashboard.link}\n`);
}

describe.concurrent(`on Node ${NODE}`, () => {
  let PATH = "";
  beforeAll(async () => {
    PATH = await barePath(shared, NODE, NPM);
  });

  test.for(["tarball", "git"] as const)("npm install -g from %s", async (source, { sandbox, expect }) => {
    expect(await run(["node", "--version"], sandbox.path, { PATH })).toContain(`v${NODE}`);
    const prefix = join(sandbox.path, "global");
    const output = await run(["npm", "install", "-g", SOURCES[source]], sandbox.path, {
      PATH,
      npm_config_prefix: prefix,
    });
    expect(output).not.toMatch(/EBADENGINE|TAR_ENTRY_ERROR/);
    await expectWorking(sandbox, join(prefix, "bin"), PATH, expect);
  });

  test.for(["tarball", "git"] as const)("npm install from %s", async (source, { sandbox, expect }) => {
    const output = await run(["npm", "install", "--prefix", ".", SOURCES[source]], sandbox.home, { PATH });
    expect(output).not.toContain("EBADENGINE");
    await expectWorking(sandbox, join(sandbox.home, "node_modules/.bin"), PATH, expect);
  });

  test("npm start in a fresh clone takes flags and folders, and changes nothing", async ({ sandbox, expect }) => {
    const clone = join(sandbox.path, "clone");
    await run(["git", "clone", repository, clone], sandbox.path);
    expect(await run(["npm", "start", "--", "--version"], clone, { PATH })).toMatch(/^td-tower \d/m);

    const project = await sandbox.project("code/app", tdLite);
    const command = ["npm", "--prefix", clone, "start", "--offline", "--"];
    const dashboard = await startDashboard(sandbox, ["app"], { command, cwd: join(project.root, ".."), env: { PATH } });
    expect((await (await dashboard.connect()).ready()).projects).toMatchObject([{ root: project.root }]);
    expect(await run(["git", "status", "--porcelain"], clone)).toBe("");
  });
});
