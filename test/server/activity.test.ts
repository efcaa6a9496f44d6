import { spawn } from "node:child_process";
import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { newestFirst } from "#shared/activity.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

async function watchFeed(project: ScratchProject) {
  const { tab } = await watch(project);
  tab.watch("feed", "traces");
  const entries = () => tab.items(project, "feed").sort(newestFirst).reverse();
  /** Oldest first. */
  const told = (id: string) =>
    entries()
      .filter(({ issue }) => issue === id)
      .map(({ source, kind, text }) => `${source} ${kind} ${text}`.trim());
  return { tab, entries, told };
}

test("the feed tells each thing once, as what it is", async ({ project }) => {
  const [other = ""] = await project.seed([{}]);
  const { tab, entries, told } = await watchFeed(project);
  const id = await project.create("Everything happens to this one");
  const story: Array<[command: string[], entry: string]> = [
    [["start", id, "--reason", "It is next"], "move start It is next"],
    [["log", id, "Approved: only in my dreams"], "log progress Approved: only in my dreams"],
    [["log", id, "Rejected: polling", "--decision"], "log decision Rejected: polling"],
    [["update", id, "--priority", "P0"], "edit update Changed priority from P2 to P0."],
    [["dep", "add", id, other], `edit update Now waits for ${other}.`],
    [["comment", id, "A remark"], "note comment A remark"],
    [["handoff", id, "--done", "Half", "--uncertain", "None"], "note handoff Done: Half"],
    [["review", id], "move review"],
    [["reject", id, "--reason", "Only half"], "move reject Only half"],
    [["block", id, "--reason", "No key"], "move block No key"],
    [["delete", id], "edit delete Everything happens to this one"],
  ];
  const expected = ["edit create"];
  for (const [command, entry] of story) {
    await project.td(...command);
    expected.push(entry);
    await expect.poll(() => told(id)).toEqual(expected);
  }
  const writers = new Set(entries().flatMap(({ issue, session }) => (issue === id ? session : [])));
  expect([...writers]).toEqual([(await project.json("whoami")).session]);

  await project.td("ws", "start", "A sweep");
  await project.td("ws", "tag", other);
  await project.td("ws", "log", "Said once for the whole sweep");
  await expect
    .poll(() => told(other))
    .toEqual(["edit create", "move start", "log progress Said once for the whole sweep"]);
  expect(tab.items(project, "feed")).toHaveLength(expected.length + 3);
});

test("what a burst pushes out of td's activity list is still told", async ({ project }) => {
  const [quiet = "", busy = ""] = await project.seed([{}, {}]);
  const proxy = await FaultProxy.start(project);
  const { entries, told } = await watchFeed(project);
  const burst = (async () => {
    await project.td("log", quiet, "Before the flood");
    await project.td("handoff", quiet, "--done", "All of it");
    await project.td("comment", quiet, "A remark");
    await project.td("update", quiet, "--priority", "P0");
    for (let index = 0; index < 50; index++) await proxy.serve.edit(busy, { title: `Renamed once more, to ${index}` });
  })();
  proxy.inject(/^GET \/v1\/monitor/, { delay: () => burst }, Number.POSITIVE_INFINITY);
  await burst;

  await expect
    .poll(() => told(quiet).sort())
    .toEqual([
      "edit create",
      "edit update Changed priority from P2 to P0.",
      "log progress Before the flood",
      "note comment A remark",
      "note handoff Done: All of it",
    ]);
  expect(entries().find(({ issue, kind }) => issue === quiet && kind === "update")?.session).toBe("");
  expect(told(busy)).toHaveLength(51);
});

test("the end of an agent's process is noticed", async ({ sandbox, project }) => {
  const [id = ""] = await project.seed([{}]);
  const { tab } = await watchFeed(project);
  // The trackers know an agent by the name of its process.
  const codex = join(sandbox.path, "bin", "codex");
  await symlink("/bin/sh", codex);
  const script = ['"$@"; read line', "codex", ...project.tracker.command, "start", id];
  const agent = spawn(codex, ["-c", ...script], { cwd: project.root, env: sandbox.env });
  sandbox.onDispose(() => agent.kill());
  const session = await tab.until(() =>
    tab.items(project, "sessions").find(({ agent_pid }) => agent_pid === agent.pid),
  );
  const trace = () => tab.items(project, "traces").find(({ id }) => id === session.id);
  expect((await tab.until(() => (trace()?.tasks.length ? trace() : undefined))).exited).toBeUndefined();
  agent.stdin.end();
  await tab.until(() => trace()?.exited);
});
