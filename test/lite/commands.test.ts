import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "#test/contract/served.ts";
import { ScratchProject } from "#test/support/project.ts";
import { tdLite } from "#test/support/tracker.ts";
import { refusal } from "./support.ts";

/** Starting a project, and where the command line departs from td's. */

const messages = async (project: ScratchProject, id: string): Promise<string[]> =>
  (await project.json("show", id)).logs.map((log: { message: string }) => log.message);

test("init keeps the store out of git, and subfolders and worktrees share it", async ({ project: { sandbox } }) => {
  const project = await sandbox.project("fresh");
  const id = await project.create("Seen from every checkout");
  expect(await project.td("init")).toMatch(/Already set up.*AGENTS\.md.*td-lite usage --new-session/s);
  expect(await readFile(join(project.root, ".gitignore"), "utf8")).toBe(".td-lite/\n");
  expect([await project.git("status", "--porcelain"), await project.git("ls-files")]).toEqual(["", ".gitignore"]);

  const [subfolder, worktree] = [join(project.root, "src"), join(sandbox.path, "worktree")];
  await mkdir(subfolder);
  await project.git("worktree", "add", "--quiet", worktree);
  for (const cwd of [subfolder, worktree]) {
    await project.as("agent", { cwd }).td("init");
    expect(await project.as("agent", { cwd }).json("list")).toMatchObject([{ id }]);
  }
});

test("it refuses a project of td's, and its hints use the name that it was called by", async ({
  project: { sandbox },
}) => {
  const link = join(sandbox.path, "tmp", "td");
  await symlink(tdLite.command[1] ?? "", link);
  const project = new ScratchProject(sandbox, join(sandbox.path, "other"), {
    ...tdLite,
    command: [process.execPath, link],
  });
  await mkdir(project.root);
  expect(await refusal(project, "list")).toContain("Try: td init");
  expect(await project.td("--version")).toMatch(/^td-lite \d/);

  await project.write({ ".todos/issues.db": "" });
  for (const command of ["init", "list"]) expect(await refusal(project, command)).toContain("this project uses td");
  expect(existsSync(join(project.root, ".td-lite"))).toBe(false);
});

test("a fresh context is told what its predecessor left, and takes it over", async ({ project }) => {
  const agent = project.as("forgetful");
  const id = await agent.create("Half done when the context ran out");
  await agent.td("start", id);
  await agent.td("handoff", "--done", "The lexer", "--remaining", "The parser");
  await agent.td("log", "Began on expressions");
  await agent.td("session", "--new");
  const usage = await agent.td("usage", "--new-session", "-q");
  expect(usage).toMatch(new RegExp(`LEFT BY YOUR PREVIOUS SESSION.*${id}.*The parser.*Began on expressions`, "s"));
  expect(await refusal(project.as("stranger"), "start", id)).toContain(`Try: td-lite unstart ${id}`);
  const { session, issue } = await agent.json("start", id);
  expect([issue.implementer_session, usage]).toEqual([session, expect.stringContaining(`NEW SESSION: ${session}`)]);
});

test("log and handoff fall back on the only issue in progress, and take bare ids", async ({ project }) => {
  const agent = project.as("unfocused");
  const [first = "", second = ""] = await project.seed([{}, {}]);
  await agent.td("start", first);
  await agent.td("unfocus");
  expect(await agent.td("log", "Found by itself")).toBe(`LOGGED ${first}\n`);
  expect((await agent.json("handoff", "--done", "So was this")).id).toBe(first);

  await agent.td("start", first, second);
  expect(await refusal(agent, "log", "For which?")).toContain(`${first}, ${second}`);
  await agent.td("log", "--issue", second.slice(3), "By a bare id");
  expect((await agent.json("handoff", second.slice(3), "--done", "And this")).id).toBe(second);
  expect(await messages(project, second)).toEqual(["Started work", "By a bare id"]);
});

test("no text is dropped", async ({ project }) => {
  const id = await project.create(
    "Keeps all that it is told",
    "-d",
    "One",
    "--body",
    "Two",
    "--tags",
    "a",
    "--tag",
    "b",
  );
  const { handoff } = await project.json("handoff", id, "--done", "@types/node is updated");
  expect(handoff.done).toEqual(["@types/node is updated"]);
  const input = "Before any heading\r\ndone:\r\n- Fixed these:\r\n  * the lexer\r\nRemaining: the parser\r\n";
  await project.attempt(["handoff", id], { input });
  await project.td("ws", "start", "untagged");
  expect(await refusal(project, "ws", "handoff", "--done", "For no issue")).toContain("Try: td-lite ws tag");
  await project.td("ws", "end");
  await project.td("unblock", id, "--reason", "It was open already");
  await project.td("close", id, "--admin", "A duplicate", "--reason", "See the other");
  expect(await project.json("show", id)).toMatchObject({
    description: "One\nTwo",
    labels: ["a", "b"],
    handoff: { done: ["Before any heading", "Fixed these:", "the lexer"], remaining: ["the parser"] },
    logs: [{ message: "It was open already" }, { message: "Closed (ADMIN: A duplicate; See the other)" }],
  });
});

test("piped text is kept beside flags, and where a dash stands for it", async ({ project }) => {
  const [id = ""] = await project.seed([{}]);
  const pipe = (input: string, command: string) => project.attempt(command.split(" "), { input });
  await pipe("A description\n", `update ${id} -d -`);
  await pipe("A log\n", `log ${id} -`);
  await pipe("A comment\n", `comment ${id} -`);
  await project.td("ws", "start", "piped");
  await project.td("ws", "tag", id, "--no-start");
  await pipe("remaining:\n- The rest\n", "ws handoff --decision Stay");
  expect(await project.td("comments", id)).toContain("A comment");
  expect(await project.json("show", id)).toMatchObject({
    description: "A description",
    logs: [{ message: "A log" }],
    handoff: { remaining: ["The rest"], decisions: ["Stay"] },
  });
});

test("text that would be misfiled or garbled is refused", async ({ project }) => {
  const [id = ""] = await project.seed([{}]);
  const items = ["--done", "Parser", "Lexer", "--remaining", "Tests", "Docs"];
  expect(await refusal(project, "handoff", id, ...items)).toContain('"Lexer Docs" is under no flag');
  await project.write({ "wide.txt": Buffer.from("\ufeffText", "utf16le") });
  expect(await refusal(project, "update", id, "--description-file", "wide.txt")).toContain("not in UTF-8");
  expect(await refusal(project, "update", id, "--description-file", "")).toContain("name is empty");
});

test("no command that has its text waits on a silent stdin", async ({ project }) => {
  const [id = ""] = await project.seed([{}]);
  const commands = ["init", "ws start quiet", `ws tag ${id}`, `log ${id} Said`, `handoff ${id} --done Said`];
  for (const command of [...commands, "ws handoff --done Said --continue", "ws handoff"]) {
    const args = [...tdLite.command.slice(1), ...command.split(" ")];
    const child = spawn(tdLite.command[0], args, { cwd: project.root, env: project.sandbox.env });
    project.sandbox.onDispose(() => child.kill());
    expect((await once(child, "exit"))[0], command).toBe(0);
  }
});

test("a failure exits 1, changes nothing and says what to type", async ({ project }) => {
  const [id = ""] = await project.seed([{ status: "closed" }]);
  const hints = {
    [`review ${id}`]: `reopen ${id}`,
    "update td-ffffff -p P0": "list --all",
    "delete td-ffffff": "list --all",
    [`dep add ${id} td-ffffff`]: "list --all",
    "create Orphaned --parent td-ffffff": "list --all",
    [`resolve ${id}`]: `review ${id}`,
    "list --colour": "list --help",
  };
  for (const [command, hint] of Object.entries(hints)) {
    expect(await refusal(project, ...command.split(" "))).toContain(`Try: td-lite ${hint}`);
  }
  expect(await project.json("show", id)).toMatchObject({ handoff: null, logs: [] });
  expect(await project.json("search", "Orphaned")).toEqual([]);
});

test("update applies its fields beside a status that is no change, and status counts every log", async ({
  project,
}) => {
  const [id = ""] = await project.seed([{ logs: Array(12).fill({ message: "One of many" }) }]);
  expect((await project.json("update", id, "--status", "open", "-p", "P0")).issue.priority).toBe("P0");
  await project.td("focus", id);
  expect((await project.json("status")).focused.log_count).toBe(12);
});

test("words that a command ignores are named, and text that it would lose is refused", async ({ project }) => {
  expect((await project.attempt(["ready", "td-000001"])).stderr).toContain("this is ignored: td-000001");
  expect(await refusal(project, "ws", "handoff", "Wrote the parser")).toContain("too many arguments");
});

test("a td command that is left out says so", async ({ project }) => {
  for (const command of ["undo", "note add --title x", "ws list", "tree add-child a b", "unstart --stale 2h"]) {
    expect(await refusal(project, ...command.split(" "))).toContain("leaves out");
  }
});

test("update --status closed goes through the review gate", async ({ project }) => {
  const [id = ""] = await project.seed([{}]);
  await project.as("worker").td("start", id);
  expect(await refusal(project.as("worker"), "update", id, "--status", "closed")).toContain(`review ${id}`);
  expect((await project.as("stranger").json("update", id, "--status", "closed")).issue.closed_at).toBeTruthy();
});

test("forms that agents type and td refuses are accepted", async ({ project }) => {
  const made = [
    await project.json("create", "Mend the broken link", "-t", "fix"),
    await project.json("task", "A task without a verb"),
    await project.json("task", "create", "Described in a file", "--file", ".gitignore", "-t", "docs"),
  ].map(({ issue }) => issue);
  expect(made).toMatchObject([{ type: "bug" }, { type: "task" }, { type: "chore", description: ".td-lite/\n" }]);
  const [blocker, waiting, spare] = made.map(({ id }) => id);
  await project.td("block", waiting, "--on", blocker);
  expect(await project.td("show", waiting, "--handoff")).toMatch(
    new RegExp(`\\[blocked].*BLOCKED BY:\\s+${blocker}`, "s"),
  );
  expect(await project.td("tree")).toContain(spare);
  expect(await project.td("close", spare, "--force")).toBe(`CLOSED ${spare}\n`);
});

test("piped rows have no colour, and the critical path counts what each issue frees", async ({
  project: { sandbox },
}) => {
  const project = await sandbox.project("planned");
  const [last, , middle, first] = await project.seed([
    { dependsOn: ["td-000002"], priority: "P0" },
    { priority: "P3" },
    { id: "td-000002", dependsOn: ["td-000001"] },
    { id: "td-000001", title: "Lay the ground", points: 3 },
  ]);
  expect(await project.td("list", "-q", "ground")).toBe("td-000001  [P2]  Lay the ground  3pts  task  [open]\n");
  expect(await project.json("critical-path", "--limit", "3")).toEqual({
    critical_path: [first, middle, last],
    ready_to_start: [first],
    bottleneck_ranking: [
      { id: first, unblocks: 2 },
      { id: middle, unblocks: 1 },
    ],
  });
});
