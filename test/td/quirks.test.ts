import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { boardSchema } from "#shared/td.ts";
import { outcome, test } from "#test/contract/served.ts";
import { Serve } from "#test/support/serve.ts";

/** td's faults, which td-lite does not copy. A failure here means that a workaround of ours can go. */

test("create echoes a sprint and drops it", async ({ serve }) => {
  const reply = await serve.send("POST", "/issues", { title: "Planned for a sprint", sprint: "s1" });
  const { issue } = z.object({ issue: z.object({ id: z.string(), sprint: z.string() }) }).parse(reply.data);
  expect([issue.sprint, (await serve.issue(issue.id)).sprint]).toEqual(["s1", ""]);
});

test("parent cycles are accepted", async ({ serve }) => {
  const parent = await serve.create();
  const child = await serve.create({ parent_id: parent });
  expect((await serve.edit(parent, { parent_id: child })).parent_id).toBe(child);
  expect((await serve.edit(child, { parent_id: child })).parent_id).toBe(child);
});

test("a deleted issue can be edited and started, and still counts as a blocker", async ({ serve }) => {
  const [waiting, gone] = [await serve.create(), await serve.create()];
  await serve.send("POST", `/issues/${waiting}/dependencies`, { depends_on: gone });
  await serve.send("DELETE", `/issues/${gone}`);
  expect((await serve.edit(gone, { priority: "P0" })).priority).toBe("P0");
  expect((await serve.move(gone, "start")).issue.status).toBe("in_progress");
  const row = (await serve.list()).issues.find((issue) => issue.id === waiting);
  expect(row?.dependency_summary?.blockers).toEqual([{ issue_id: gone }]);
});

test("issues freed by an epic that closed by itself are missing from the reply", async ({ serve }) => {
  const [epic, waiting] = [await serve.create({ type: "epic" }), await serve.create()];
  await serve.send("POST", `/issues/${waiting}/dependencies`, { depends_on: epic });
  await serve.move(waiting, "block");
  expect((await serve.move(await serve.create({ parent_id: epic }), "close")).cascades.auto_unblocked).toEqual([]);
  expect((await serve.issue(waiting)).status).toBe("open");
});

test("a board with an unknown field saves, and then cannot be read", async ({ serve }) => {
  const body = { name: "Red", query: "colour = red" };
  const { board } = await serve.data(z.object({ board: boardSchema }), "POST", "/boards", body);
  expect(outcome(await serve.send("GET", `/boards/${board.id}`))).toBe("500 internal");
});

test("activity repeats a log as an action whose issue_id is the log's", async ({ project, serve }) => {
  const { log } = await project.json("log", await serve.create(), "Said once");
  const copy = (await serve.activity()).find((entry) => entry.issue_id === log.id);
  expect(copy).toMatchObject({ type: "action", action: "create", entity_type: "logs" });
});

test("logs written in different time zones come back out of order", async ({ project, serve }) => {
  const id = await serve.create();
  await project.as("east", { env: { TZ: "Asia/Tokyo" } }).td("log", id, "First");
  await project.as("west", { env: { TZ: "UTC" } }).td("log", id, "Second");
  expect((await serve.detail(id)).logs.map((log) => log.message)).toEqual(["Second", "First"]);
});

test("the CLI loses a log written with a bare id, and exits 0 on some failures", async ({ project, serve }) => {
  const id = await serve.create();
  await project.attempt(["log", "--issue", id.replace("td-", ""), "Lost"]);
  expect((await serve.detail(id)).logs).toEqual([]);
  for (const command of ["review td-ffffff", "update td-ffffff --priority P0", `dep add ${id} td-ffffff`]) {
    expect((await project.attempt(command.split(" "))).code, command).toBe(0);
  }
});

test("update --status closed passes the review gate and sets no closing time", async ({ project, serve }) => {
  const id = await serve.create();
  await project.td("start", id);
  await project.td("update", id, "--status", "closed");
  expect(await serve.issue(id)).toMatchObject({ status: "closed", closed_at: null });
});

test("stats fail without issues, the monitor makes a session, and a failed start logs its token", async ({
  project: { sandbox },
}) => {
  const project = await sandbox.project("empty");
  const serve = await Serve.start(project, [], { env: { TD_SESSION_ID: "inherited" } });
  expect(outcome(await serve.send("GET", "/stats"))).toBe("500 internal");

  await serve.activity();
  expect(JSON.stringify((await serve.send("GET", "/sessions")).data)).toContain("explicit_inherited");

  await project.attempt(["serve", "--addr", "127.0.0.1", "--token", "never-used"]);
  expect(await readFile(join(project.root, ".todos/agent_errors.jsonl"), "utf8")).toContain("never-used");
});
