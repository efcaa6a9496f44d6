import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { chmod, copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect } from "vitest";
import { Serve } from "#test/support/serve.ts";
import { test } from "#test/support/vitest.ts";
import { MIGRATIONS } from "#tracker/store/migrations.ts";
import { exported, folderOf, onFullDisk, refusal, storeOf, withPreload } from "./support.ts";

const range = (length: number) => [...Array(length).keys()];

test("eight processes writing at once lose nothing, and one of their racing starts wins", async ({ project }) => {
  const [shared = "", prize = ""] = await project.seed([{}, {}]);
  const agents = range(8).map((index) => project.as(`agent-${index}`));
  const starts = await Promise.all(agents.map((agent) => agent.attempt(["start", prize])));
  expect(starts.map(({ code }) => code).sort()).toEqual([0, 1, 1, 1, 1, 1, 1, 1]);
  for (const { code, stderr } of starts) if (code) expect(stderr).toContain("in progress in another session");

  await Promise.all(
    agents.map(async (agent, index) => {
      await agent.create(`The issue of agent ${index}`, "--depends-on", shared);
      await agent.td("log", shared, `Note ${index}`);
      await agent.td("update", shared, "--append", "-d", `Paragraph ${index}`);
    }),
  );
  const { description, logs } = await project.json("show", shared);
  expect(description.split("\n\n").sort()).toEqual(range(8).map((index) => `Paragraph ${index}`));
  expect(logs).toHaveLength(8);
  expect((await project.json("dep", shared, "--blocking")).blocked).toHaveLength(8);
  const won = await project.json("show", prize);
  expect(won.logs).toHaveLength(1);
  expect(starts.find(({ code }) => code === 0)?.stdout).toContain(won.implementer_session);
});

test("kill -9 in the middle of a change leaves none of it", async ({ project }) => {
  const children = range(1500).map(() => ({ parent_id: "td-e00000" }));
  await project.seed([{ id: "td-e00000", type: "epic" }, ...children]);
  const [file, ...leading] = project.tracker.command;
  const writer = spawn(file, [...leading, "review", "td-e00000"], { cwd: project.root, env: project.sandbox.env });
  const watcher = watch(folderOf(project), (_, name) => name === "issues.db-journal" && writer.kill("SIGKILL"));
  await once(writer, "exit");
  watcher.close();

  const submitted = (await project.json("info")).issues.in_review;
  expect([0, 1501]).toContain(submitted);
  expect((await exported(project)).flatMap(({ logs }) => logs)).toHaveLength(submitted);
});

test("kill -9 of a busy server leaves every acknowledged write whole", async ({ project }) => {
  const acknowledged: string[] = [];
  for (const count of [3, 10, 25]) {
    const serve = await Serve.start(project);
    const goal = acknowledged.length + count;
    const work = async () => {
      for (;;) {
        acknowledged.push((await serve.move(await serve.create(), "start")).issue.id);
        if (acknowledged.length >= goal) serve.process.kill("SIGKILL");
      }
    };
    await Promise.allSettled(range(4).map(work));
    await serve.stop("SIGKILL");
    expect(acknowledged.length).toBeGreaterThanOrEqual(goal);
  }
  const entries = await exported(project);
  const started = entries.filter(({ issue }) => issue.status === "in_progress");
  expect(started.map(({ issue }) => issue.id)).toEqual(expect.arrayContaining(acknowledged));
  for (const entry of entries) expect(entry.logs).toHaveLength(started.includes(entry) ? 1 : 0);
  expect(new Sqlite(storeOf(project)).prepare("PRAGMA integrity_check").raw().all()).toEqual([["ok"]]);
});

test("a full disk gives a clear error and changes nothing", async ({ project }) => {
  const id = await project.create("Written while there was room");
  const before = await exported(project);
  // With 1 block the journal fails, and with 1,000 the store itself.
  for (const blocks of [1, 1000]) {
    const { code, stderr } = await onFullDisk(project, blocks, ["log", id], { input: "x".repeat(2e6) });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/the disk is full.*Nothing was changed/)]);
    expect(await exported(project)).toEqual(before);
  }
  await project.td("log", id, "There is room again");
});

test("a read-only folder gives a clear error, and can still be read", async ({ project, sandbox }) => {
  const id = await project.create("Written before the folder was locked");
  // Permissions do not bind root, so it becomes nobody once the program is loaded.
  const source = "process.nextTick(() => process.getuid() === 0 && process.setuid(65534));";
  const visitor = await withPreload(project, source, "visitor");
  await chmod(sandbox.path, 0o755);
  await chmod(folderOf(project), 0o555);
  sandbox.onDispose(() => chmod(folderOf(project), 0o755));

  expect(await refusal(visitor, "create", "Written after it was locked")).toMatch(/is read-only.*Nothing was changed/);
  expect(await visitor.json("list")).toMatchObject([{ id }]);
});

test("a newer, foreign or damaged store is refused untouched", async ({ project }) => {
  const serve = await Serve.start(project);
  const refusedAs = async (problem: RegExp) => {
    const before = await readFile(storeOf(project));
    for (const args of [["create", "An issue for the wrong store"], ["init"]]) {
      expect(await refusal(project, ...args)).toMatch(problem);
    }
    expect(before.equals(await readFile(storeOf(project)))).toBe(true);
  };
  // The server writes its port file while it still holds the lock.
  const store = new Sqlite(storeOf(project), { timeout: 30_000 });
  store.exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`);
  const reply = await serve.send("POST", "/issues", { title: "Sent to a server that was left running" });
  expect(reply.error?.message).toContain("newer td-lite");
  await refusedAs(/newer td-lite.*Upgrade/);
  store.exec("PRAGMA application_id = 0");
  await refusedAs(/not a td-lite store/);
  await writeFile(storeOf(project), "These are somebody's notes. ".repeat(100));
  await refusedAs(/damaged/);
});

test("damaged settings never open the review gate", async ({ project }) => {
  const id = await project.submit("Waits for a stranger's review");
  for (const config of ['{"feature_string_flags": {"review_policy_mode": "strict"', '{"version": 2}']) {
    await project.write({ ".td-lite/config.json": config });
    expect(await refusal(project, "approve", id, "--reviewed-by", "nobody")).toContain("config.json");
  }
});

test("a sample of each schema version opens, and takes writes", async ({ project }) => {
  const samples = join(import.meta.dirname, "samples");
  const names = MIGRATIONS.map((_, index) => `v${index + 1}.db`);
  expect((await readdir(samples)).sort()).toEqual(names.toSorted());
  for (const name of names) {
    await copyFile(join(samples, name), storeOf(project));
    const [epic, task, waiting] = await exported(project);
    expect(epic?.issue).toMatchObject({ title: "Rework the sign-in flow", type: "epic" });
    expect(task).toMatchObject({
      issue: { status: "in_review", labels: ["auth", "ui"], parent_id: epic?.issue.id },
      handoffs: [{ done: ["Wrote the form"], remaining: ["Translate it"] }],
      files: [{ file_path: "form.ts" }],
    });
    expect(task?.logs.map(({ type }) => type)).toEqual(expect.arrayContaining(["decision", "comment", "review"]));
    expect(waiting?.dependencies).toMatchObject([{ depends_on_id: task?.issue.id }]);
    expect(await project.td("board", "show", "Auth")).toContain("(pinned)");
    expect(await project.td("approve", "--reason", "On the recorded review")).toContain(`APPROVED ${task?.issue.id}`);
  }
});
