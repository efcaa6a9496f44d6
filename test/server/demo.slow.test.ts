import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { Checkout } from "#server/demo/checkout.ts";
import { Crew } from "#server/demo/crew.ts";
import { ID } from "#server/demo/samples/ledger/ids.ts";
import { ledger } from "#server/demo/samples/ledger/index.ts";
import { add, commit, type Sample } from "#server/demo/script.ts";
import { seed } from "#server/demo/seed.ts";
import { isRunning } from "#shared/node/process.ts";
import { startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { readPortFile, Serve } from "#test/support/serve.ts";
import { tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";

test("--demo shows three projects at work, touches no real one, and leaves nothing behind", async ({
  sandbox,
  project,
}) => {
  const env = { TD_WORK_DIR: project.root, GIT_DIR: join(project.root, ".git"), TZ: "America/Los_Angeles" };
  const dashboard = await startDashboard(sandbox, ["--demo"], { cwd: project.root, env });
  const tab = await (await dashboard.connect()).ready();
  expect(tab.events[0]).toMatchObject({ type: "hello", demo: true });
  expect(tab.projects.map((info) => info.tracker)).toEqual([tracker.kind, tracker.kind, tracker.kind]);
  const samples = tab.projects.map(({ root }) => new ScratchProject(sandbox, root, tracker));

  for (const sample of samples) {
    const waiting = tab.items(sample, "rows").filter((row) => row.status === "in_review");
    await tab.until(() => tab.items(sample, "sessions").length > 0);
    const named = tab.items(sample, "sessions").filter((session) => session.name);
    const history = await sample.git("log", "--format=%s");
    expect(waiting.length).toBeGreaterThan(1);
    for (const { id, implementer_session } of waiting) {
      expect(history).toContain(id);
      expect(named.map((session) => session.id)).toContain(implementer_session);
    }
    await tab.until(() => tab.items(sample, "boards").some((board) => !board.is_builtin));
  }
  // The first thing that an agent does is to clear its context.
  await tab.until(() =>
    samples.some((sample) => tab.items(sample, "sessions").some((session) => session.previous_session_id)),
  );

  // Seeded and later logs must sort together, in a zone behind UTC too.
  const api = `${tab.api(`${tab.projects[0]?.id}`)}/issues/${ID.rounding}`;
  await dashboard.call("POST", `${api}/transitions/approve`, {
    seen: { status: "in_review" },
    reason: "The last word",
  });
  const shown = await samples[0]?.json("show", ID.rounding);
  expect(shown.logs.at(-1).message).toContain("The last word");

  const servers = await Promise.all(samples.map(readPortFile));
  expect(await dashboard.stop()).toBe(0);
  expect(dashboard.output()).toBe(`The td-tower demo is at ${dashboard.link}\n`);
  expect(servers.filter(({ pid }) => isRunning(pid))).toEqual([]);
  expect(await readdir(join(sandbox.path, "tmp"))).toEqual([]);
  expect((await readdir(sandbox.home, { recursive: true })).filter((path) => path.endsWith(".json"))).toEqual([
    expect.stringContaining("secret"),
  ]);
  expect(JSON.parse(await project.td("export")) ?? []).toEqual([]);
  expect(await project.git("rev-list", "--all", "--count")).toBe("1");
});

test("with no project it starts the demo, which takes no folder and clears only what a killed demo left", async ({
  sandbox,
}) => {
  const killed = await startDashboard(sandbox, []);
  expect(killed.output()).toMatch(/no project/);
  const tab = await (await killed.connect()).ready();
  expect(tab.events[0]).toMatchObject({ type: "hello", demo: true });
  const servers = await Promise.all(
    tab.projects.map(({ root }) => readPortFile(new ScratchProject(sandbox, root, tracker))),
  );
  await killed.kill();

  const tmp = join(sandbox.path, "tmp");
  const [left = ""] = await readdir(tmp);
  const owner = JSON.parse(await readFile(join(tmp, left, "owner.json"), "utf8"));
  const bystanders = {
    "td-tower-demo-copied": () => owner,
    "td-tower-demo-elsewhere": (folder: string) => ({ ...owner, folder, host: `not-${owner.host}` }),
    "td-tower-demo-running": (folder: string) => ({ ...owner, folder, pid: process.pid }),
    "td-tower-demo-unmarked": () => ({}),
  };
  for (const [name, ownerOf] of Object.entries(bystanders)) {
    await mkdir(join(tmp, name));
    await writeFile(join(tmp, name, "owner.json"), JSON.stringify(ownerOf(join(tmp, name))));
  }
  const next = await startDashboard(sandbox, ["--demo"]);
  expect(await next.stop()).toBe(0);
  expect((await readdir(tmp)).sort()).toEqual(Object.keys(bystanders));
  await expect.poll(() => servers.filter(({ pid }) => isRunning(pid))).toEqual([]);

  expect(await sandbox.run([...TD_TOWER, "--demo", "."])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--demo"),
  });
});

/** One sample project, whose agents act only when told to. The test plays the user, over HTTP. */
async function staged(sandbox: Sandbox, sample: Sample) {
  const project = new ScratchProject(sandbox, join(sandbox.path, sample.name), tracker);
  const checkout = new Checkout(project.root, {
    tracker: tracker.command,
    home: sandbox.home,
    signal: new AbortController().signal,
  });
  const crew = new Crew(sample, checkout, await seed(sample, checkout));
  const turns = async (count: number) => {
    for (let turn = 0; turn < count; turn++) await crew.takeTurn();
  };
  return { project, turns, user: await Serve.start(project) };
}

test("agents rework a rejection first, and let go of what the user takes away", async ({ sandbox }) => {
  const { project, turns, user } = await staged(sandbox, ledger);
  const before = await user.detail(ID.rounding);
  await user.move(ID.rounding, "reject", { reason: 'Rejected: --zero parts?\n@see "$(this)"' });
  await turns(5);
  const after = await user.detail(ID.rounding);
  expect(after.issue).toMatchObject({ status: "in_review", implementer_session: before.issue.implementer_session });
  expect(after.latest_handoff?.done).toEqual([expect.stringContaining('--zero parts? @see "$(this)"')]);
  expect(await project.git("show", "HEAD")).toMatch(new RegExp(`${ID.rounding}.*--zero parts`, "s"));

  await user.send("DELETE", `/issues/${ID.creditNotes}`);
  await user.move(ID.retries, "block");
  await user.move(ID.retries, "unblock");
  await user.move(ID.retries, "start");
  await user.move(ID.taxRates, "unblock");
  const taken = () => Promise.all([user.detail(ID.creditNotes), user.detail(ID.retries)]);
  const left = await taken();
  await turns(3);
  expect(await taken()).toEqual(left);
  expect((await user.issue(ID.taxRates)).status).toBe("in_progress");
});

test("a routine's new issue replaces its last one, in the backlog and in the code", async ({ sandbox }) => {
  const routine = { title: "Do the same thing once more", steps: [commit("Do it", add("done.txt", "Done\n"))] };
  const stories = [{ title: "Left alone by the agents", ageDays: 1 }];
  const { project, turns, user } = await staged(sandbox, {
    ...ledger,
    agents: ["worker"],
    stories,
    routines: [routine],
  });
  await turns(4);
  const [first = ""] = await user.query("is(in_review)");
  expect(existsSync(join(project.root, "done.txt"))).toBe(true);

  await user.move(first, "approve");
  await turns(1);
  expect(await user.query("once more")).toEqual([expect.not.stringContaining(first)]);
  expect(existsSync(join(project.root, "done.txt"))).toBe(false);
});
