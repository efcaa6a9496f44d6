import { expect } from "vitest";
import { z } from "zod";
import { dependencySchema } from "#shared/td.ts";
import type { Serve } from "#test/support/serve.ts";
import { idsOf, outcome, test } from "./served.ts";

async function wait(serve: Serve, waiting: string, depends_on: string) {
  const schema = z.object({ dependency: dependencySchema });
  return (await serve.data(schema, "POST", `/issues/${waiting}/dependencies`, { depends_on })).dependency;
}

async function blockersOf(serve: Serve, id: string): Promise<string[]> {
  const row = (await serve.list("limit=1000")).issues.find((issue) => issue.id === id);
  return row?.dependency_summary?.blockers.map((blocker) => blocker.issue_id) ?? [];
}

test("an edge is in the waiting issue's dependencies and in the other's blocked_by", async ({ serve }) => {
  const [waiting, blocker] = [await serve.create(), await serve.create()];
  const edge = await wait(serve, waiting, blocker);
  expect(edge).toMatchObject({ issue_id: waiting, depends_on_id: blocker, relation_type: "depends_on" });
  expect(await serve.detail(waiting)).toMatchObject({
    issue: { status: "open" },
    dependencies: [edge],
    blocked_by: [],
  });
  expect(await serve.detail(blocker)).toMatchObject({ dependencies: [], blocked_by: [edge] });
  expect((await serve.move(waiting, "start")).issue.status).toBe("in_progress");

  expect(outcome(await serve.send("DELETE", `/issues/${waiting}/dependencies/${edge.dep_id}`))).toBe("200");
  expect((await serve.detail(waiting)).dependencies).toEqual([]);
});

test("duplicates, cycles and unknown issues are refused", async ({ serve }) => {
  const [a, b, c] = [await serve.create(), await serve.create(), await serve.create()];
  await wait(serve, a, b);
  await wait(serve, b, c);
  const attempt = async (id: string, depends_on: string) =>
    outcome(await serve.send("POST", `/issues/${id}/dependencies`, { depends_on }));
  expect(await attempt(a, b)).toBe("409 conflict");
  expect(await attempt(c, a)).toBe("400 validation_error");
  expect(await attempt(a, a)).toBe("400 validation_error");
  expect(await attempt(a, "td-ffffff")).toBe("404 not_found");
});

test("a row names its blockers until they close", async ({ serve }) => {
  const [waiting, blocker] = [await serve.create(), await serve.create()];
  await wait(serve, waiting, blocker);
  expect(await blockersOf(serve, waiting)).toEqual([blocker]);
  await serve.move(blocker, "close");
  expect(await blockersOf(serve, waiting)).toEqual([]);
  expect((await serve.detail(waiting)).dependencies).toHaveLength(1);
});

test("closing the last blocker unblocks, and reopening it reverses nothing", async ({ serve }) => {
  const [waiting, first, last] = [await serve.create(), await serve.create(), await serve.create()];
  await wait(serve, waiting, first);
  await wait(serve, waiting, last);
  await serve.move(waiting, "block");
  expect((await serve.move(first, "close")).cascades.auto_unblocked).toEqual([]);
  expect((await serve.move(last, "close")).cascades.auto_unblocked).toMatchObject([{ id: waiting, status: "open" }]);
  await serve.move(last, "reopen");
  expect((await serve.issue(waiting)).status).toBe("open");
});

test("an epic follows its last child into review and closes with it, but never follows it back", async ({
  project,
  serve,
}) => {
  const epic = await serve.create({ type: "epic" });
  const [first = "", last = ""] = await project.seed([
    { parent_id: epic },
    { parent_id: epic, status: "in_progress", implementer_session: "ses_5eed00" },
  ]);
  expect((await serve.move(first, "close")).cascades.parent_status_updates).toEqual([]);
  const submitted = await serve.move(last, "review");
  expect(submitted.cascades.parent_status_updates).toMatchObject([{ id: epic, status: "in_review" }]);
  expect((await serve.detail(epic)).latest_handoff).toBeNull();

  await serve.move(last, "reject");
  expect((await serve.issue(epic)).available_transitions).toContain("approve");
  const closed = await serve.move(last, "close");
  expect(closed.cascades.parent_status_updates).toMatchObject([{ id: epic, status: "closed" }]);
  await serve.move(last, "reopen");
  expect((await serve.issue(epic)).status).toBe("closed");
});

test("cascades climb through epics only, and over HTTP never descend", async ({ serve }) => {
  const top = await serve.create({ type: "epic" });
  const middle = await serve.create({ type: "epic", parent_id: top });
  const { cascades } = await serve.move(await serve.create({ parent_id: middle }), "close");
  expect(idsOf(cascades.parent_status_updates).sort()).toEqual([middle, top].sort());

  const task = await serve.create();
  const [done, open] = [await serve.create({ parent_id: task }), await serve.create({ parent_id: task })];
  await serve.move(done, "close");
  await serve.move(task, "review");
  expect((await serve.issue(open)).status).toBe("open");
  expect((await serve.move(open, "close")).cascades.parent_status_updates).toEqual([]);
});
