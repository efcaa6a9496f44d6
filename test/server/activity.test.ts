import { expect } from "vitest";
import { newestFirst } from "#shared/events.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

async function watchFeed(project: ScratchProject) {
  const { tab } = await watch(project);
  tab.watch("feed");
  const entries = () => tab.items(project, "feed").sort(newestFirst).reverse();
  /** Oldest first. */
  const told = (id: string) =>
    entries()
      .filter(({ issue }) => issue === id)
      .map(({ kind, text }) => `${kind} ${text}`.trim());
  return { tab, entries, told };
}

test("the feed tells each thing once, as what it is", async ({ project }) => {
  const [other = ""] = await project.seed([{}]);
  const { tab, entries, told } = await watchFeed(project);
  const id = await project.create("Everything happens to this one");
  const story: Array<[command: string[], entry: string]> = [
    [["start", id, "--reason", "It is next"], "start It is next"],
    [["log", id, "Approved: only in my dreams"], "progress Approved: only in my dreams"],
    [["log", id, "Rejected: polling", "--decision"], "decision Rejected: polling"],
    [["update", id, "--priority", "P0"], "edit Changed priority from P2 to P0."],
    [["dep", "add", id, other], `edit Now waits for ${other}.`],
    [["comment", id, "A remark"], "comment A remark"],
    [["handoff", id, "--done", "Half", "--uncertain", "None"], "handoff Done: Half"],
    [["review", id], "review"],
    [["reject", id, "--reason", "Only half"], "reject Only half"],
    [["block", id, "--reason", "No key"], "block No key"],
    [["delete", id], "delete Everything happens to this one"],
  ];
  const expected = ["create"];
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
  await expect.poll(() => told(other)).toEqual(["create", "start", "progress Said once for the whole sweep"]);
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
      "comment A remark",
      "create",
      "edit Changed priority from P2 to P0.",
      "handoff Done: All of it",
      "progress Before the flood",
    ]);
  expect(entries().find(({ issue, kind }) => issue === quiet && kind === "edit")?.session).toBe("");
  expect(told(busy)).toHaveLength(51);
});
