import { once } from "node:events";
import { mkdir, readdir, readFile, rm, stat, symlink, writeFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { prove } from "#shared/proof.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { tdLite } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { runToEnd, watch } from "./support.ts";

const settingsOf = (sandbox: Sandbox) =>
  join(sandbox.home, process.platform === "darwin" ? "Library/Preferences/td-tower" : ".config/td-tower");

async function occupyPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: (server.address() as AddressInfo).port, free: () => once(server.close(), "close") };
}

test.concurrent("bad arguments are refused by name", async ({ project, sandbox, expect }) => {
  const taken = await occupyPort();
  const refusals: Array<[string[], RegExp]> = [
    [[sandbox.home], /td init.*td-lite init/],
    [["nowhere"], /no folder .*nowhere/],
    [["--port", "80a"], /port is a number/],
    [["--td", "/bin/false", project.root], /\/bin\/false.*not a td/],
    [["--port", String(taken.port), project.root], /Port \d+ is taken/],
  ];
  for (const [args, message] of refusals) {
    expect(await runToEnd(sandbox, args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }
  await taken.free();
  expect((await runToEnd(sandbox, ["--version"])).stdout).toMatch(/^td-tower \d+\.\d+\.\d+\n$/);
});

test.concurrent("a subfolder, a worktree, a link and a scan all find the same project, once", async ({
  sandbox,
  expect,
}) => {
  const [project, deep] = await Promise.all([sandbox.project("code/mon café"), sandbox.project("code/a/b/deep")]);
  const [subfolder, worktree] = [join(project.root, "src"), join(sandbox.path, "code/worktree")];
  await mkdir(subfolder);
  await project.git("worktree", "add", worktree);
  await symlink(project.root, join(sandbox.path, "link"));
  const id = await project.create("In a path with spaces and accents");
  const args = [worktree, "../../../link/", "--scan", join(sandbox.path, "code")];
  const tab = await (await (await startDashboard(sandbox, args, { cwd: subfolder })).connect()).ready();
  expect(tab.projects).toMatchObject([
    { root: project.root, name: "mon café", id: expect.stringMatching(/^mon-cafe-[0-9a-f]+$/) },
    { root: deep.root },
  ]);
  expect(tab.row(project, id)).toBeDefined();
});

test.concurrent("projects are added, renamed and removed in the page, and remembered", async ({ sandbox, expect }) => {
  const [first, second] = await Promise.all([sandbox.project("first"), sandbox.project("home/my second")]);
  const id = await first.create("Survives the project's removal");
  const { dashboard, tab, api } = await watch(first);
  const add = async (path: string) => (await dashboard.request("POST", "/api/projects", { path })).body;
  for (const typed of ["~/my second/", ` "${second.root}" `, "~/my\\ second", `file://${encodeURI(second.root)}`]) {
    expect((await add(typed)).root).toBe(second.root);
  }
  expect((await add(sandbox.home)).error).toEqual({ code: "invalid", message: expect.stringContaining("td init") });
  await dashboard.call("PATCH", tab.api(second), { name: " Second " });
  await dashboard.call("DELETE", api);
  expect(tab.projects).toMatchObject([{ name: "Second" }]);
  expect((await first.json("show", id)).id).toBe(id);
  await dashboard.stop();

  const next = await startDashboard(sandbox, []);
  expect(next.secret).toBe(dashboard.secret);
  expect((await next.connect()).projects).toMatchObject([{ id: tab.info(second)?.id, name: "Second" }]);
  expect((await stat(join(settingsOf(sandbox), "secret.json"))).mode & 0o077).toBe(0);
});

test.concurrent("a second start hands its projects over, unless it asks for its own port", async ({
  sandbox,
  expect,
}) => {
  const [first, second] = await Promise.all([sandbox.project("first"), sandbox.project("second")]);
  const { dashboard, tab } = await watch(first);
  const again = await runToEnd(sandbox, [], { cwd: second.root });
  expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining(dashboard.link) });
  await tab.until(() => tab.info(second)?.state === "live");
  const astray = await runToEnd(sandbox, [], { env: { ...sandbox.env, TD_WORK_DIR: sandbox.home } });
  expect(astray.stderr).toContain(`TD_WORK_DIR names ${sandbox.home}`);

  const { port, free } = await occupyPort();
  await free();
  const other = await startDashboard(sandbox, [], { port });
  await (await other.connect()).ready();
  await Promise.all([
    dashboard.call("PATCH", tab.api(first), { name: "One" }),
    other.call("PATCH", tab.api(second), { name: "Two" }),
  ]);
  const from = tab.events.length;
  await other.stop();
  const id = await first.create("Seen after the other has gone");
  await tab.until(() => tab.row(first, id));
  expect(JSON.stringify(tab.events.slice(from))).not.toContain("reconnecting");
  await dashboard.stop();
  expect((await (await startDashboard(sandbox, [])).connect()).projects).toMatchObject([
    { name: "One" },
    { name: "Two" },
  ]);
});

test.concurrent("a start after an upgrade says that the older version is still running", async ({
  sandbox,
  expect,
}) => {
  const earlier = await startDashboard(sandbox, ["--demo"]);
  await earlier.stop();
  const older = createHttpServer(async ({ url = "", socket }, reply) => {
    const proof = await prove(earlier.secret, url.split("=")[1] ?? "", "run", socket.localPort ?? 0);
    reply.end(JSON.stringify({ ...proof, ticket: "ticket", version: "0.0.1" }));
  });
  await once(older.listen(0, "127.0.0.1"), "listening");
  sandbox.onDispose(() => older.close());
  const state = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  const running = join(sandbox.home, state, "td-tower/running");
  const { port } = older.address() as AddressInfo;
  await mkdir(running, { recursive: true });
  await writeFile(join(running, `${process.pid}.json`), JSON.stringify({ version: 1, port, pid: process.pid }));
  expect(await runToEnd(sandbox, [])).toMatchObject({ code: 0, stderr: expect.stringMatching(/is 0\.0\.1.*stop it/) });
});

test.concurrent("damaged or newer settings are kept, and the dashboard runs without them", async ({
  project,
  sandbox,
  expect,
}) => {
  await (await startDashboard(sandbox, [project.root])).stop();
  const [entry = ""] = await readdir(join(settingsOf(sandbox), "projects"));
  const damaged = {
    [join(settingsOf(sandbox), "projects", entry)]: '{"version": 1, "root": "/cut',
    [join(settingsOf(sandbox), "secret.json")]: '{"version": 2}',
  };
  for (const [path, content] of Object.entries(damaged)) await writeFile(path, content);
  const { dashboard, tab, api } = await watch(project);
  expect(tab.info(project)?.problem?.message).toContain(entry);
  expect((await dashboard.request("PATCH", api, { name: "New" })).body.error.message).toContain(entry);
  await dashboard.call("DELETE", api);
  for (const [path, content] of Object.entries(damaged)) {
    expect(dashboard.output()).toContain(path);
    expect(await readFile(path, "utf8")).toBe(content);
  }
});

test.concurrent("td that is missing, too old or really td-lite fails its own project only", async ({
  sandbox,
  expect,
}) => {
  const lite = await sandbox.project("both", tdLite);
  await lite.write({ ".todos/issues.db": "" });
  const td = join(sandbox.path, "bin", "td");
  await rm(td, { force: true });
  const dashboard = await startDashboard(sandbox, [lite.root]);
  const tab = await dashboard.connect();
  await tab.until(() => tab.info(lite)?.state === "live");
  const link = "https://github.com/marcus/td#installation";
  expect(tab.projects).toMatchObject([
    { name: "both (td)", state: "failed", problem: { message: expect.stringContaining("not on PATH"), link } },
    { name: "both (td-lite)", problem: { message: expect.stringContaining("td import") } },
  ]);

  const problemWith = async (install: () => Promise<void>, before: string) => {
    await rm(td, { force: true });
    await install();
    await dashboard.call("POST", `/api/projects/${tab.projects[0]?.id}/retry`);
    return tab.until(() => !tab.projects[0]?.problem?.message.includes(before) && tab.projects[0]?.problem);
  };
  const older = () => writeFile(td, "#!/bin/sh\necho td version v0.9.1\n", { mode: 0o755 });
  expect(await problemWith(older, "not on PATH")).toEqual({
    message: expect.stringMatching(/0\.9\.1.*0\.57\.0/),
    link,
  });
  const linked = () => writeFile(td, `#!/bin/sh\nexec '${tdLite.command.join("' '")}' "$@"\n`, { mode: 0o755 });
  expect(await problemWith(linked, "0.9.1")).toEqual({ message: expect.stringContaining("not on PATH"), link });
});
