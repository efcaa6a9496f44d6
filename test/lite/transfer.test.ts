import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { toExport } from "#test/support/seed.ts";
import { test } from "#test/support/vitest.ts";
import { exported, refusal } from "./support.ts";

const importing = (project: ScratchProject, input: string, ...flags: string[]) =>
  project.attempt(["import", "-", ...flags], { input });

test("import takes td's oddities, with a BOM and CRLF, and every command copes with them", async ({ project }) => {
  const shared = { id: "lg-5a3e0001", issue_id: "", work_session_id: "ws-0001", message: "Said to both" };
  const reused = { id: "lg-5a3e0002" };
  const entries = toExport([
    {
      id: "td-000001",
      title: "x",
      type: "epic",
      parent_id: "td-000002",
      logs: [shared, { ...reused, message: "One" }],
    },
    { id: "td-000002", type: "epic", parent_id: "td-000001", logs: [shared, { ...reused, message: "Two" }] },
    { id: "td-000003", parent_id: "td-dead00", dependsOn: ["td-dead01"], description: "Line\r\nNUL \0 日本 😀" },
  ]);
  await project.write({ "odd.json": `\ufeff${JSON.stringify(entries, null, 2).replaceAll("\n", "\r\n")}` });
  expect(await project.td("import", "odd.json")).toMatch(/Imported 3 issues.*comments, reviews or boards/s);

  const stored = await exported(project);
  expect(stored.map(({ issue }) => issue)).toMatchObject(entries.map(({ issue }) => issue));
  expect(stored.map(({ logs }) => logs.map((log) => log.message))).toEqual([
    ["Said to both", "One"],
    ["Said to both", "Two"],
    [],
  ]);
  expect(new Set(stored.flatMap(({ logs }) => logs.map((log) => log.id))).size).toBe(4);

  const commands = ["tree td-000001", "list --epic td-000001", "review td-000001", "close td-000003"];
  for (const command of [...commands, "dep rm td-000003 td-dead01"]) await project.td(...command.split(" "));
});

test("import checks the whole file first, and names the item at fault", async ({ project }) => {
  const file = (issue: object) => JSON.stringify(toExport([{ id: "td-000001" }, { id: "td-000002", ...issue }]));
  const faults = {
    "item 2 (td-000002), issue.title": file({ title: 7 }),
    'item 2 (td-000002), logs.0.timestamp: "Monday"': file({ logs: [{ message: "m", timestamp: "Monday" }] }),
    "item 2 (td-000001) repeats the id": file({ id: "td-000001" }),
    "not JSON": file({}).slice(0, -5),
    "a list of issues": "{}",
  };
  for (const [message, text] of Object.entries(faults)) {
    expect(await importing(project, text)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(await refusal(project, "import", "missing.json")).toContain("missing.json");
  expect((await importing(project, file({}), "--dry-run")).stdout).toContain("Would import 2 issues");
  expect((await importing(project, "null")).stdout).toContain("Imported 0 issues");
  expect(await exported(project)).toEqual([]);
});

test("import skips and names known ids, and --force keeps their logs", async ({ project }) => {
  await project.seed([{ id: "td-000001", title: "As it was", logs: [{ message: "Written here" }] }]);
  const file = JSON.stringify(
    toExport([{ id: "td-000001", title: "From the file", logs: [{ message: "Imported" }] }, {}]),
  );
  expect(await importing(project, file)).toMatchObject({
    stdout: expect.stringContaining("Imported 1 issues"),
    stderr: expect.stringMatching(/skipped 1.*td-000001/),
  });
  expect((await exported(project))[0]?.issue.title).toBe("As it was");
  for (const _ of ["once", "again"]) await importing(project, file, "--force");
  expect((await exported(project))[0]).toMatchObject({
    issue: { title: "From the file" },
    logs: [{ message: "Written here" }, { message: "Imported" }],
  });
});

test("Markdown is read whatever its line ends and spaces", async ({ project }) => {
  await importing(
    project,
    "## Mend the form\r\r-\u00a0Priority:\u00a0P1\r\rOne\r\nTwo\n##\u00a0Test it",
    "--format",
    "md",
  );
  expect(await project.json("list")).toMatchObject([
    { title: "Mend the form", priority: "P1", description: "One\nTwo" },
    { title: "Test it" },
  ]);
});

test("descriptions come through a Markdown export unchanged", async ({ project, sandbox }) => {
  const descriptions = [
    "## Steps\n\n```md\n## In code\n```",
    "- Labels: not a field\n ## Indented\n  - Points: many",
    "An open fence\n```",
    "```\n## td-000001: A sample\n\n- Status: closed\n```",
  ];
  await project.seed(descriptions.map((description) => ({ description })));
  const copy = await sandbox.project("copy");
  await importing(copy, await project.td("export", "--format", "md"), "--format", "md");
  expect(await exported(copy)).toMatchObject(
    descriptions.map((description) => ({ issue: { description, labels: [] } })),
  );
});

test.for(["~~~\n## In code\n~~~", "```\n- Labels: a\n```", "````\n```\n- Labels: a\n## In code\n```\n````"])(
  "Markdown in a code fence is text: %j",
  async (description, { project }) => {
    await importing(project, `## Written by hand\n\n${description}`, "--format", "md");
    expect(await exported(project)).toMatchObject([{ issue: { description, labels: [] } }]);
  },
);

test("a forced Markdown import edits the issue that a heading names", async ({ project }) => {
  const [id] = await project.seed([{ logs: [{ message: "Stays" }] }]);
  await importing(project, `## ${id}: A better title\n- Priority: P0`, "--format", "md", "--force");
  expect(await exported(project)).toMatchObject([
    { issue: { id, title: "A better title", priority: "P0" }, logs: [{ message: "Stays" }] },
  ]);
});

test("a Markdown dry run lists the issues and stores none", async ({ project }) => {
  const { stdout } = await importing(project, "## Mend the form", "--format", "md", "--dry-run");
  expect(stdout).toContain("WOULD IMPORT: Mend the form");
  expect(await exported(project)).toEqual([]);
});

/** What the import says, which its dry run must say too. */
async function refusedImport(project: ScratchProject, text: string, ...flags: string[]): Promise<string> {
  const real = await importing(project, text, ...flags);
  expect(await importing(project, text, ...flags, "--dry-run")).toEqual(real);
  expect([real.code, await exported(project)]).toEqual([1, []]);
  return real.stderr;
}

test.for(["Points: 3 pts", "Points: 0x3", "Points: 4", "Status: someday", "Type: wish", "Priority: soon"])(
  "Markdown with the field %j is refused by name",
  async (field, { project }) => {
    expect(await refusedImport(project, `## A fine one\n\n## At fault\n- ${field}`, "--format", "md")).toContain(
      `item 2 ("At fault"), invalid ${field.toLowerCase()}`,
    );
  },
);

test.for([
  ["due_date", "05/03/2027"],
  ["due_date", "31.01.2024"],
  ["defer_until", "2027-02-30"],
  ["status", "someday"],
  ["type", "wish"],
  ["priority", "soon"],
  ["points", -1],
  ["title", " "],
] as const)("JSON with the %s %j is refused by name", async ([field, value], { project }) => {
  const text = JSON.stringify(toExport([{}, { id: "td-000002", [field]: value }]));
  expect(await refusedImport(project, text)).toContain(`item 2 (td-000002), issue.${field}: `);
});

test("JSON's other spellings of a status, type and priority are stored as the proper ones", async ({ project }) => {
  await project.seed([{ status: "In-Progress", type: "story", priority: "high" }]);
  expect(await exported(project)).toMatchObject([
    { issue: { status: "in_progress", type: "feature", priority: "P1" } },
  ]);
});

test("a piped file that is not in UTF-8 is refused", async ({ project, sandbox }) => {
  await project.write({ "latin.md": Buffer.from("## Café", "latin1") });
  const piped = ["/bin/sh", "-c", '"$@" import - --format md < latin.md', "sh", ...project.tracker.command];
  expect((await sandbox.run(piped, { cwd: project.root })).stderr).toContain("standard input is not in UTF-8");
});

test("export carries comments, reviews and work-session logs as logs", async ({ project, sandbox }) => {
  const [id = "", other = ""] = await project.seed([{}, {}]);
  for (const command of [
    "ws start errands",
    `ws tag ${id} ${other}`,
    "ws log Shared",
    `comment ${id} Asked`,
    `review ${id}`,
  ]) {
    await project.td(...command.split(" "));
  }
  await project.as("reviewer").td("approve", id, "--record-only", "--reason", "Reads well");
  expect((await project.json("whoami")).issues_touched).toEqual([id, other]);
  const entries = await exported(project);
  const told = entries.map(({ logs }) => logs.map(({ type, message }) => `${type} ${message}`));
  expect(told[0]).toEqual(
    expect.arrayContaining(["progress Shared", "comment Asked", "review Review (approved): Reads well"]),
  );
  expect(told[1]).toContain("progress Shared");

  const copy = await sandbox.project("copy");
  await importing(copy, await project.td("export"));
  expect(await exported(copy)).toEqual(entries);
});
