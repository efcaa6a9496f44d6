import { once } from "node:events";
import { chmod, cp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isRunning } from "#shared/node/process.ts";
import { outcomePath } from "#shared/protocol.ts";
import { startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { portFilePath, readPortFile, Serve, servePid } from "#test/support/serve.ts";
import { test } from "#test/support/vitest.ts";
import { commentsIn, lockDatabase, watch } from "./support.ts";

test.concurrent("td serve is restarted after every crash, and other projects never notice", async ({
  sandbox,
  expect,
}) => {
  const [crashing, steady] = await Promise.all([sandbox.project("crashing"), sandbox.project("steady")]);
  const dashboard = await startDashboard(sandbox, [crashing.root, steady.root]);
  const tab = await (await dashboard.connect()).ready();
  const states = (project: ScratchProject, from: number) =>
    tab.events.slice(from).flatMap((event) => {
      return event.type === "projects" ? event.projects.filter(({ root }) => root === project.root) : [];
    });
  const start = tab.events.length;

  for (const crash of [1, 2, 3]) {
    const from = tab.events.length;
    process.kill(await servePid(crashing), "SIGKILL");
    const id = await crashing.create(`Written during crash ${crash}`);
    const lost = await tab.until(() => states(crashing, from).find(({ state }) => state === "reconnecting"));
    expect(lost).toMatchObject({
      problem: { message: expect.stringContaining("td serve") },
      syncedAt: expect.any(Number),
    });
    await tab.until(() => tab.row(crashing, id) && tab.info(crashing)?.state === "live");
  }
  expect(states(steady, start).filter(({ state }) => state !== "live")).toEqual([]);
});

test.concurrent("a frozen td serve is not called live, and is replaced", async ({ project, expect }) => {
  const { tab, row } = await watch(project);
  const frozen = await servePid(project);
  const id = await project.create("Written before the freeze");
  await tab.until(() => row(id));
  process.kill(frozen, "SIGSTOP");
  const deleting = project.attempt(["delete", id]);
  await tab.until(() => tab.info(project)?.state !== "live");
  await tab.until(() => tab.info(project)?.state === "live");
  expect(isRunning(frozen)).toBe(false);
  // The freeze may have caught it holding a lock, which fails the first attempt.
  await deleting;
  await project.attempt(["delete", id]);
  await tab.until(() => !row(id));
});

test.concurrent("after a write times out on a locked database, our server is restarted and read afresh", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, tab, issue, row, move } = await watch(project);
  const wedged = await servePid(project);
  const unlock = lockDatabase(project);
  const blocking = move(id, "block");
  await tab.until(() => tab.info(project)?.problem?.message.includes("during a write"));
  unlock();
  expect((await blocking).body.error.code).toMatch(/offline|unknown_outcome/);
  await tab.ready();
  expect(isRunning(wedged)).toBe(false);
  expect(JSON.stringify(tab.events)).not.toContain('"status":"blocked"');

  await dashboard.call("POST", `${issue(id)}/comments`, { text: "Not lost" });
  expect(await project.json("comments", id)).toMatchObject([{ text: "Not lost" }]);
  expect([row(id)?.status, (await project.json("show", id)).status]).toEqual(["open", "open"]);
});

test.concurrent("another's server that fails a write is named, and sent nothing more", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, tab, api, issue, move } = await watch(project);
  const named = `pid ${proxy.serve.process.pid}`;
  proxy.inject(/^POST/, { status: 500, message: "database is locked" });
  expect((await move(id, "block")).body.error).toEqual({
    code: "unknown_outcome",
    message: expect.stringContaining("database is locked"),
  });
  const sent = proxy.requests.length;
  await dashboard.call("POST", `${api}/retry`);
  const comment = await dashboard.request("POST", `${issue(id)}/comments`, { text: "Would be lost" });
  expect(comment.body.error).toMatchObject({ code: "offline", message: expect.stringContaining(named) });
  expect(tab.info(project)).toMatchObject({ state: "failed", problem: { message: expect.stringContaining(named) } });
  expect(proxy.requests.slice(sent)).toEqual([]);

  await proxy.serve.stop();
  await tab.ready();
  expect((await move(id, "block")).status).toBe(200);
});

test.concurrent("we stop what we started or left behind, and nothing else", async ({ sandbox, expect }) => {
  const [ours, theirs] = await Promise.all([sandbox.project("ours"), sandbox.project("theirs")]);
  const { serve } = await FaultProxy.start(theirs);
  const killed = await startDashboard(sandbox, [ours.root, theirs.root]);
  await (await killed.connect()).ready();
  const orphan = await readPortFile(ours);
  await killed.kill();

  const next = await startDashboard(sandbox, []);
  expect((await (await next.connect()).ready()).projects).toHaveLength(2);
  const successor = await readPortFile(ours);
  expect(successor.pid).not.toBe(orphan.pid);
  await expect.poll(() => isRunning(orphan.pid)).toBe(false);
  expect(await next.stop()).toBe(0);
  expect(isRunning(successor.pid)).toBe(false);
  expect(await serve.token()).toMatch(/^\d+$/);
});

test.concurrent("a server with someone else's token is named; a bad port file is ignored", async ({
  project,
  sandbox,
  expect,
}) => {
  const serve = await Serve.start(project);
  const dashboard = await startDashboard(sandbox, [project.root]);
  const tab = await dashboard.connect();
  await tab.until(() => tab.info(project)?.problem?.message.includes(`pid ${serve.process.pid}`));
  await serve.stop("SIGKILL");
  await dashboard.call("POST", `${tab.api(project)}/retry`);
  await tab.ready();
  await dashboard.stop();

  await writeFile(portFilePath(project), '{"port": 4');
  expect((await watch(project)).tab.info(project)?.problem).toBeNull();
});

test.concurrent("a copied project is never shown through the original's server", async ({
  project,
  sandbox,
  expect,
}) => {
  await Serve.start(project, ["--token", ""]);
  const copy = { root: join(sandbox.path, "copy"), tracker: project.tracker };
  await cp(project.root, copy.root, { recursive: true });
  const id = await project.create("Only in the original project");
  const dashboard = await startDashboard(sandbox, [project.root, copy.root]);
  const tab = await dashboard.connect();
  await tab.ready();
  expect(tab.row(project, id)).toBeDefined();
  expect(tab.row(copy, id)).toBeUndefined();
});

test.concurrent("a project that is moved, or made anew, says so and recovers", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, tab, issue, row } = await watch(project);
  await rename(project.root, `${project.root}-moved`);
  await tab.until(() => tab.info(project)?.problem?.message.includes("moved or deleted"));
  expect((await dashboard.request("POST", `${issue(id)}/comments`, { text: "Hello" })).body.error.code).toBe("offline");
  expect(row(id)).toBeDefined();
  await rename(`${project.root}-moved`, project.root);
  await tab.ready();

  // Within the same repository, td-lite would put its folder back.
  for (const name of [".git", project.tracker.folder]) await rm(join(project.root, name), { recursive: true });
  await project.td("init");
  const fresh = await project.create("The first of a new database");
  await tab.until(() => row(fresh) && !row(id));
});

test.concurrent("a database that td cannot open shows td's words, without our token", async ({
  project,
  sandbox,
  expect,
}) => {
  const path = join(project.root, project.tracker.folder, "issues.db");
  const intact = await readFile(path);
  await writeFile(path, "This is no database. ".repeat(500));
  const dashboard = await startDashboard(sandbox, [project.root]);
  const tab = await dashboard.connect();
  const { message } = await tab.until(() => tab.info(project)?.problem);
  expect(message).toMatch(/td serve did not start: .*(not a database|damaged)/);
  expect(message + dashboard.output()).not.toMatch(/[0-9a-f]{64}/);
  await writeFile(path, intact);
  await tab.ready();
});

test.concurrent("statuses and fields that we do not know still show", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{ status: "blocked" }]);
  const proxy = await FaultProxy.start(project);
  const rewrite = (body: string) => body.replaceAll('"status":"blocked"', '"status":"parked","mood":{"is":["new"]}');
  proxy.inject(/^GET \/v1\/issues/, { rewrite }, Number.POSITIVE_INFINITY);
  const { dashboard, issue, row } = await watch(project);
  expect((await dashboard.call("GET", issue(id))).issue.status).toBe("parked");
  expect(row(id)?.status).toBe("parked");
});

test.concurrent("twenty tabs follow along, and one that stops reading is dropped", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, move } = await watch(project);
  const tabs = await Promise.all(Array.from({ length: 20 }, () => dashboard.connect()));
  const { socket: deaf } = await dashboard.connect();
  deaf.pause();
  await move(id, "start");
  await Promise.all(tabs.map((tab) => tab.until(() => tab.row(project, id)?.status === "in_progress")));

  // A socket that does not read learns that it was dropped only by writing.
  const knocking = setInterval(() => deaf.ping(), 200);
  await once(deaf, "close").finally(() => clearInterval(knocking));
  expect(tabs.filter(({ socket }) => socket.readyState !== socket.OPEN)).toEqual([]);
});

test.concurrent("what became of a write is told only once td has started, and writes nothing", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, api, issue } = await watch(project);
  const writes = Object.entries({
    [`${issue(id)}/comments`]: { text: "Said once" },
    [`${api}/issues`]: { title: "An issue that is made once" },
    [`${issue(id)}/answers`]: {
      seen: { status: "open" },
      route: "description",
      answers: [{ question: "", answer: "Noted once" }],
    },
  });
  for (const [path, body] of writes) await dashboard.call("POST", path, body);
  await dashboard.stop();

  // Until td has named its sessions, nothing tells our own writes from an agent's.
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const from = proxy.requests.length;
  proxy.inject(/monitor/, { delay: () => held });
  const next = await startDashboard(project.sandbox, []);
  await expect.poll(() => proxy.requests.slice(from).join()).toContain("monitor");
  const repeat = () =>
    Promise.all(writes.map(([path, body]) => next.request("POST", `${outcomePath("POST", path)}?ago=600000`, body)));
  expect(await repeat()).toMatchObject(writes.map(() => ({ status: 502 })));
  release();
  await (await next.connect()).ready();
  expect(await repeat()).toMatchObject(writes.map(() => ({ status: 200 })));
  expect(proxy.requests.filter((line) => /^(POST|PATCH)/.test(line))).toHaveLength(4);
});

test.concurrent("a read-only project says so, takes no write, and recovers", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  // Permissions mean nothing to root, unless it gives that privilege up.
  const unprivileged = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
  const { dashboard, tab, api, issue } = await watch(project, { command: [...unprivileged, ...TD_TOWER] });
  const folder = join(project.root, project.tracker.folder);
  const comment = () => dashboard.request("POST", `${issue(id)}/comments`, { text: "Saved once" });
  for (const path of [folder, join(folder, "issues.db")]) {
    await chmod(path, 0o555);
    expect((await comment()).body.error).toMatchObject({
      code: "offline",
      message: expect.stringContaining("read-only"),
    });
    await tab.until(() => tab.info(project)?.problem?.message.includes(`${path} is read-only`));
    await chmod(path, 0o755);
    await dashboard.call("POST", `${api}/retry`);
    await tab.ready();
  }
  expect(commentsIn((await comment()).body.detail)).toHaveLength(1);
});

test.concurrent("Ctrl-C leaves no process behind, even a frozen one", async ({ sandbox, expect }) => {
  const [frozen, busy] = await Promise.all([sandbox.project("frozen"), sandbox.project("busy")]);
  const dashboard = await startDashboard(sandbox, [frozen.root, busy.root]);
  await (await dashboard.connect()).ready();
  process.kill(await servePid(frozen), "SIGSTOP");
  // A terminal signals the whole group, and an impatient user does so twice.
  process.kill(-dashboard.pid, "SIGINT");
  expect(await dashboard.stop()).toBe(0);
  expect(isRunning(-dashboard.pid)).toBe(false);
});
