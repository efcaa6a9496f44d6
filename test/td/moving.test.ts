import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect } from "vitest";
import { z } from "zod";
import { boardViewSchema } from "#shared/td.ts";
import { PRIORITIES, STATUSES, TYPES } from "#shared/vocabulary.ts";
import { exported, refusal } from "#test/lite/support.ts";
import { watch } from "#test/server/support.ts";
import { ScratchProject } from "#test/support/project.ts";
import type { SeedIssue } from "#test/support/seed.ts";
import { Serve } from "#test/support/serve.ts";
import { tdLite, tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";

const asTd = ({ sandbox, root }: ScratchProject) => new ScratchProject(sandbox, root, tracker);
const byId = async (project: ScratchProject) =>
  (await exported(project)).sort((a, b) => a.issue.id.localeCompare(b.issue.id));

async function generatedIssues(count: number): Promise<SeedIssue[]> {
  const idOf = (index: number) => `td-${String(index).padStart(6, "0")}`;
  const text = fc.oneof(fc.string({ unit: "grapheme", minLength: 1 }), fc.constant('Line\r\n\t"two" <b> \\ '));
  const time = fc
    .tuple(fc.integer({ min: 1.7e12, max: 1.8e12 }), fc.constantFrom("Z", "456789Z", "+09:00", "-03:30"))
    .map(([instant, zone]) => new Date(instant).toISOString().replace("Z", zone));
  const day = time.map((instant) => instant.slice(0, 10));
  const session = fc.constantFrom("ses_000001", "ses_000002");
  const fields = {
    title: text,
    description: text,
    acceptance: text,
    sprint: text,
    status: fc.constantFrom(...STATUSES),
    type: fc.constantFrom(...TYPES),
    priority: fc.constantFrom(...PRIORITIES),
    points: fc.constantFrom(1, 8),
    labels: fc.subarray(["api", "ü i"]),
    minor: fc.boolean(),
    // Some parents are missing, and some form cycles.
    parent_id: fc.nat(count + 5).map(idOf),
    implementer_session: session,
    creator_session: session,
    reviewer_session: session,
    review_requested_by_session: session,
    closed_by_session: session,
    created_branch: text,
    created_at: time,
    updated_at: time,
    reviewed_at: time,
    closed_at: time,
    defer_until: day,
    defer_count: fc.nat(3),
    due_date: day,
    logs: fc.array(fc.record({ message: text, type: fc.constantFrom("progress", "odd"), timestamp: time })),
    handoffs: fc.array(fc.record({ done: fc.array(text), uncertain: fc.array(text), timestamp: time }), {
      maxLength: 3,
    }),
  };
  const issues = await fc.sample(fc.record(fields, { requiredKeys: [], noNullPrototype: true }), {
    seed: 8,
    numRuns: count,
  });
  return issues.map((issue, index) => ({
    ...issue,
    id: idOf(index),
    dependsOn: index % 5 === 4 ? [idOf(index - 1), idOf(index - 3)] : [],
    deleted_at: index % 9 === 8 ? "2026-01-31T09:00:00Z" : null,
  }));
}

test("td's export is the same after td → td-lite → td", async ({ project, sandbox }) => {
  await project.seed(await generatedIssues(120));
  const id = await project.submit("Worked on through td's own commands");
  await project.td("link", id, ".gitignore", "--role", "config");
  await project.td("export", "--all", "-o", "all.json");

  const lite = await sandbox.project("lite", tdLite);
  expect(await lite.td("import", join(project.root, "all.json"))).toContain("Imported 121 issues");
  await lite.td("move-to-td");
  const raw = async (each: ScratchProject) => {
    const entries = z.array(z.looseObject({ issue: z.looseObject({ id: z.string() }) }));
    return entries
      .parse(JSON.parse(await each.td("export", "--all")))
      .sort((a, b) => a.issue.id.localeCompare(b.issue.id));
  };
  expect(await raw(asTd(lite))).toEqual(await raw(project));
});

test("move-to-td carries issues, boards, pins and settings, and keeps td-lite's folder", async ({ sandbox }) => {
  const lite = await sandbox.project("lite", tdLite);
  const [first = "", second = "", closed = "", gone = ""] = await lite.seed([
    {},
    { dependsOn: ["td-dead00"] },
    { status: "closed" },
    {},
  ]);
  const reviewed = await lite.submit("Waits for a review during the move");
  const commands = [
    `ws start errands`,
    `ws tag ${first} ${second}`,
    "ws log Shared",
    `comment ${first} Asked`,
    `board create Twin -q type=task`,
    `board create Twin -q sort:-created`,
    ...[first, gone, closed, second].map((id) => `board move Twin ${id} 1`),
    `board move bd-all-issues ${reviewed} 1`,
    `delete ${gone}`,
  ];
  for (const command of commands) await lite.td(...command.split(" "));
  await lite.td("comment", second, "");
  await lite.write({ ".td-lite/config.json": '{"title_min_length": 5, "title_max_length": 40}' });
  await lite.td("feature", "set", "review_policy_mode", "strict");
  const serve = await Serve.start(lite, ["--interval", "1h"]);
  const before = await byId(lite);

  const output = await lite.td("move-to-td");
  expect(output).toMatch(new RegExp(`new sessions.*${first}.*${reviewed}.*MOVED 5 issues`, "s"));
  await expect.poll(() => serve.process.exitCode).toBe(0);
  expect(await refusal(lite, "log", first, "Too late")).toContain("has moved to td");
  expect(await readdir(join(lite.root, ".td-lite.moved"))).toEqual([".gitignore", "config.json", "issues.db"]);
  expect(await lite.git("status", "--porcelain")).toBe("");

  const td = asTd(lite);
  const content = (entries: typeof before) =>
    entries.map(({ issue, logs }) => [issue.id, issue.status, logs.map((log) => log.message)]);
  expect(content(await byId(td))).toEqual(content(before));
  expect(await td.td("feature", "get", "review_policy_mode")).toContain("=strict");
  const served = await Serve.start(td);
  await served.create({ title: "Five!" });
  expect((await served.send("POST", "/issues", { title: "x".repeat(41) })).status).toBe(400);
  const boards: Array<{ id: string; query: string }> = await td.json("board", "list");
  expect(boards.map(({ query }) => query).sort()).toEqual(["", "sort:-created", "type=task"]);
  const path = `/boards/${boards.find(({ query }) => query === "type=task")?.id}?include_closed=true`;
  const { issues } = await served.data(boardViewSchema, "GET", path);
  expect(issues.flatMap((card) => (card.has_position ? card.issue.id : []))).toEqual([second, closed, first]);
});

test("move-to-td names a board whose query td reads differently", async ({ sandbox }) => {
  const lite = await sandbox.project("lite", tdLite);
  await lite.seed([{}, { status: "closed" }]);
  await lite.td("board", "create", "Either", "--query", "status = (open, blocked)");
  await lite.td("board", "create", "Tasks", "--query", "type = task");
  const { code, stderr } = await lite.attempt(["move-to-td"]);
  expect([code, ...(stderr.match(/the board "\w+"/g) ?? [])]).toEqual([0, 'the board "Either"']);
});

test("every write during a move is either in td or refused", async ({ sandbox }) => {
  const lite = await sandbox.project("lite", tdLite);
  const [id = ""] = await lite.seed([{}]);
  const acknowledged: string[] = [];
  const write = async (agent: string) => {
    for (let count = 0; ; count++) {
      const { code, stderr } = await lite.as(agent).attempt(["log", id, `${agent} ${count}`]);
      if (code !== 0) return stderr;
      acknowledged.push(`${agent} ${count}`);
    }
  };
  const writers = Promise.all(["ann", "bob", "cy"].map(write));
  await expect.poll(() => acknowledged.length).toBeGreaterThan(2);
  await lite.td("move-to-td");
  for (const stderr of await writers) expect(stderr).toContain("has moved to td");
  const [entry] = await exported(asTd(lite));
  expect(entry?.logs.map((log) => log.message).sort()).toEqual(acknowledged.sort());
});

test("a running dashboard follows the move", async ({ sandbox }) => {
  const lite = await sandbox.project("lite", tdLite);
  await lite.create("Written before the move");
  const { tab, dashboard, api } = await watch(lite);
  await dashboard.call("PATCH", api, { name: "Renamed" });
  await lite.td("move-to-td");
  await expect.poll(() => tab.projects).toMatchObject([{ name: "Renamed", tracker: "td", state: "live" }]);
  const id = await asTd(lite).create("Written after the move");
  await tab.until(() => tab.row(asTd(lite), id));
});

test("nothing moves if td's copy differs, or if td has a project here", async ({ sandbox, project }) => {
  const lite = await sandbox.project("lite", tdLite);
  const [id = ""] = await lite.seed([{ logs: [{ message: "Every word counts" }] }]);
  const lossy = join(sandbox.path, "tmp", "td");
  await writeFile(lossy, `#!/bin/sh\n'${tracker.command[0]}' "$@" | sed 's/word counts/ward counts/'\n`, {
    mode: 0o755,
  });
  expect(await refusal(lite, "move-to-td", "--td", lossy)).toContain(`nothing was moved: td's copy of ${id} differs`);
  expect(await refusal(lite, "move-to-td", "--td", tdLite.command[1] ?? "")).toContain("is not td");
  expect(existsSync(join(lite.root, ".todos"))).toBe(false);
  await lite.td("log", id, "Still at home");

  await lite.write({ ".todos/issues.db": await readFile(join(project.root, ".todos/issues.db")) });
  const advice = await refusal(lite, "move-to-td");
  expect(advice).toContain("--force");
  const [exporting = "", importing = ""] = advice.match(/(?<=^ {2}td(-lite)? ).*/gm) ?? [];
  await lite.td(...exporting.split(" "));
  await asTd(lite).td(...importing.split(" "));
  expect(await exported(asTd(lite))).toMatchObject([{ logs: [{}, { message: "Still at home" }] }]);
});
