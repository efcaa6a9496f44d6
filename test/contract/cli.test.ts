import { join } from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "#shared/markers.ts";
import { exportEntrySchema, issueSchema, linkedFileSchema, sessionsSchema } from "#shared/td.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { toExport } from "#test/support/seed.ts";
import { idsOf, test } from "./served.ts";

const exportOf = async (project: ScratchProject, ...flags: string[]) =>
  z.array(exportEntrySchema).parse(JSON.parse(await project.td("export", ...flags)));

test("review without a handoff writes the placeholder, or one made from the logs", async ({ project, serve }) => {
  const logs = [{ message: "Wrote the parser" }, { message: "No regular expressions", type: "decision" }];
  const [bare = "", logged = ""] = await project.seed([{}, { logs }]);
  await project.td("review", bare, logged);
  expect((await serve.detail(bare)).latest_handoff).toMatchObject({ done: [PLACEHOLDER_HANDOFF], remaining: [] });
  expect((await serve.detail(logged)).latest_handoff).toMatchObject({
    done: ["Wrote the parser"],
    decisions: ["No regular expressions"],
    remaining: [SEE_LOGS],
  });
});

test("a handoff keeps its four lists as written, and an agent cannot pass its own work", async ({ project, serve }) => {
  const id = await project.create("An issue made by an agent");
  await project.td("start", id);
  await project.td(
    "handoff",
    id,
    "--done",
    "One, two",
    "--done",
    "`three`",
    "--remaining",
    "R",
    "--decision",
    "D",
    "--uncertain",
    "U?",
  );
  await project.td("review", id);
  const { latest_handoff, issue } = await serve.detail(id);
  expect(latest_handoff).toMatchObject({
    session_id: issue.implementer_session,
    done: ["One, two", "`three`"],
    remaining: ["R"],
    decisions: ["D"],
    uncertain: ["U?"],
  });
  const refusal = await project.attempt(["approve", id, "--json"]);
  expect(refusal.code).toBe(1);
  expect(JSON.parse(refusal.stdout)).toMatchObject({ error: { code: "cannot_self_approve" } });
});

test("show gives the commit of the latest CLI start, and files gives the linked files", async ({ project, serve }) => {
  const id = await serve.create();
  await serve.move(id, "start");
  expect(await project.json("show", id)).not.toHaveProperty("git");

  for (const round of ["first", "second"]) {
    await serve.move(id, "block");
    await serve.move(id, "unblock");
    await project.commit(`Before the ${round} start`, { "src/main.ts": round });
    await project.td("start", id);
  }
  const start_commit = await project.git("rev-parse", "HEAD");
  await project.commit("The work");
  expect((await project.json("show", id)).git).toMatchObject({
    start_commit,
    start_branch: "main",
    commits_since_start: 1,
  });

  await project.td("link", id, "src/main.ts", "--role", "test");
  expect(z.array(linkedFileSchema).parse(await project.json("files", id))).toMatchObject([
    { issue_id: id, file_path: "src/main.ts", role: "test" },
  ]);
});

test("the reads that have no route make no session and leave the token alone", async ({ project, serve }) => {
  const [id, gone] = [await serve.create(), await serve.create()];
  await serve.send("DELETE", `/issues/${gone}`);
  const state = async () => [
    await serve.token(),
    idsOf((await serve.data(sessionsSchema, "GET", "/sessions")).sessions).sort(),
  ];
  const before = await state();

  const reader = project.as("reader", { cwd: project.sandbox.home });
  const there = ["--work-dir", project.root];
  expect(await reader.json(...there, "show", id)).toMatchObject({ id, status: "open", handoff: null });
  expect((await reader.json("files", id, ...there)) ?? []).toEqual([]);
  expect(idsOf(z.array(issueSchema).parse(await reader.json("deleted", ...there)))).toContain(gone);
  await reader.td("export", ...there);
  await reader.td("feature", "get", "review_policy_mode", ...there);
  const missing = await reader.attempt(["show", "td-ffffff", "--json", ...there]);
  expect(missing.code).toBe(1);
  expect(JSON.parse(missing.stdout)).toMatchObject({ error: { code: "not_found" } });
  expect(await state()).toEqual(before);
});

test("export holds closed issues and every handoff, newest first; import takes it whole", async ({ project }) => {
  const at = (day: number) => `2026-03-0${day}T12:00:00Z`;
  const [closed = "", gone = ""] = await project.seed([{ status: "closed", closed_at: at(3) }, { deleted_at: at(3) }]);
  const fields = {
    description: "Text",
    labels: ["a", "b"],
    sprint: "s1",
    points: 8,
    due_date: "2099-01-01",
    parent_id: closed,
  };
  const [id] = await project.seed([
    {
      ...fields,
      dependsOn: [closed],
      logs: [{ message: "Tried a lock", type: "tried", timestamp: at(1) }],
      handoffs: [1, 2].map((day) => ({ done: [`Day ${day}`], timestamp: at(day) })),
    },
  ]);
  const entries = await exportOf(project);
  expect(entries.find((entry) => entry.issue.id === id)).toMatchObject({
    issue: fields,
    logs: [{ message: "Tried a lock", type: "tried" }],
    handoffs: [{ done: ["Day 2"] }, { done: ["Day 1"] }],
    dependencies: [{ issue_id: id, depends_on_id: closed }],
  });
  expect(entries.map((entry) => entry.issue.id)).toContain(closed);
  expect(entries.map((entry) => entry.issue.id)).not.toContain(gone);

  const file = join(project.sandbox.path, "export.json");
  await project.td("export", "--all", "--output", file);
  const copy = await project.sandbox.project("copy");
  await copy.td("import", file);
  const byId = async (from: ScratchProject) =>
    new Map((await exportOf(from, "--all")).map((entry) => [entry.issue.id, entry]));
  const copied = await byId(copy);
  expect(copied.get(gone)?.issue.deleted_at).toEqual(expect.any(String));
  expect(copied).toEqual(await byId(project));
});

test("import skips an id that exists, unless forced", async ({ project, serve }) => {
  const id = await serve.create({ title: "The title in the tracker" });
  const issue = { ...(await project.json("show", id)), title: "The title in the file" };
  await project.write({ "again.json": JSON.stringify([{ issue }]) });
  await project.td("import", "again.json");
  expect((await serve.issue(id)).title).toBe("The title in the tracker");
  await project.td("import", "again.json", "--force");
  expect((await serve.issue(id)).title).toBe("The title in the file");
});

test("a flag takes its value after an equals sign, unless it is another flag's value", async ({ project }) => {
  const id = await project.create("Typed with equals signs", "-p=P1", "--minor=true", "-d", "-p=P4");
  expect(await project.json("show", id)).toMatchObject({ priority: "P1", minor: true, description: "-p=P4" });
  expect(JSON.parse(await project.td("list", "--json=true", "--all=false", "-n=1"))).toMatchObject([{ id }]);
});

test.for(["deps", "dependencies", "depends-on"])("%s lists what an issue waits for", async (name, { project }) => {
  const [blocker = ""] = await project.seed([{}]);
  const [id = ""] = await project.seed([{ dependsOn: [blocker] }]);
  expect(await project.json(name, id)).toMatchObject({ issue: { id }, dependencies: [blocker] });
});

test("a command without arguments ignores an id", async ({ project: { sandbox } }) => {
  const project = await sandbox.project("single");
  const [id = ""] = await project.seed([{}]);
  for (const name of ["critical-path", "usage", "ready", "next"]) {
    expect(await project.json(name, id), name).toEqual(await project.json(name));
  }
});

test("a Markdown export with a heading added by hand imports as that one issue", async ({ project: { sandbox } }) => {
  const project = await sandbox.project("markdown");
  const [id] = await project.seed([{ description: "As it was" }]);
  await project.write({ "plan.md": `${await project.td("export", "--format", "md")}\n## Added by hand\n\nIts text\n` });
  await project.td("import", "plan.md", "--format", "md");
  const issues = (await exportOf(project)).map(({ issue }) => issue);
  expect(issues).toHaveLength(2);
  expect(issues.find((issue) => issue.id === id)?.description).toBe("As it was");
  expect(issues.find((issue) => issue.id !== id)).toMatchObject({ title: "Added by hand", description: "Its text" });
});

test("a Markdown import keeps the status", async ({ project }) => {
  await project.write({ "plan.md": "## Done long ago\n\n- Status: closed\n" });
  await project.td("import", "plan.md", "--format", "md");
  const entries = await exportOf(project, "--all");
  expect(entries.find(({ issue }) => issue.title === "Done long ago")?.issue.status).toBe("closed");
});

test("import reads the single handoff and the bare dependencies of early exports", async ({ project }) => {
  const [blocker = ""] = await project.seed([{}]);
  const [entry] = toExport([{ handoffs: [{ done: ["From an early td"] }] }]);
  const early = { issue: entry?.issue, handoff: entry?.handoffs[0], dependencies: [blocker] };
  await project.write({ "early.json": JSON.stringify([early]) });
  await project.td("import", "early.json");
  expect((await exportOf(project)).find(({ issue }) => issue.id === entry?.issue.id)).toMatchObject({
    handoffs: [{ done: ["From an early td"] }],
    dependencies: expect.arrayContaining([expect.objectContaining({ depends_on_id: blocker })]),
  });
});
