import { existsSync } from "node:fs";
import { chmod, mkdir, readFile, rm, symlink, utimes } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { diffUncommitted } from "#server/features/review/uncommitted.ts";
import { diffCommits } from "#server/git/diff.ts";
import { type Clues, findWork } from "#server/work/commits.ts";
import type { Diff, Work } from "#shared/review.ts";
import { ScratchProject } from "#test/support/project.ts";
import { tdLite } from "#test/support/tracker.ts";
import { test as base } from "#test/support/vitest.ts";

const ID = "td-abc123";
const ORIGIN = Date.parse("2026-03-01T09:00:00Z");
const minute = (count: number) => ORIGIN + count * 60_000;
const numbered = (count: number, word = "line") => Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join("");

class Repository extends ScratchProject {
  get folder() {
    return { path: this.root, env: this.sandbox.env };
  }

  async commitAt(at: number, message: string, files: Record<string, string | Uint8Array> = {}): Promise<string> {
    this.sandbox.env.GIT_AUTHOR_DATE = this.sandbox.env.GIT_COMMITTER_DATE = new Date(minute(at)).toISOString();
    await this.commit(message, files);
    return this.git("rev-parse", "HEAD");
  }

  work(clues: Partial<Clues> = {}): Promise<Work> {
    const untouched = { startCommit: null, restarted: false, rejected: null, finished: null };
    const started = { ids: [ID], created: ORIGIN, branches: ["main"], firstStart: minute(10) };
    return findWork(this.folder, { ...untouched, ...started, ...clues });
  }

  async diff(): Promise<Diff> {
    const own = (await this.work()).commits.filter((commit) => commit.own);
    return diffCommits(
      this.folder,
      own.map(({ sha }) => sha),
    );
  }
}

const test = base.extend<{ repo: Repository }>({
  repo: async ({ sandbox }, use) => {
    const repo = new Repository(sandbox, join(sandbox.path, "my repo é"), tdLite);
    await mkdir(repo.root);
    await repo.git("init", "--quiet");
    await use(repo);
  },
});

const own = ({ commits }: Work) => commits.filter((commit) => commit.own).map(({ subject }) => subject);
const changes = ({ files }: Diff) =>
  files.map(({ path, hunks }) => [path, ...hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)))]);

test("finds the id on any branch, and leaves other work out of the diff", async ({ repo }) => {
  await repo.commitAt(0, "Start", { "shared.txt": "one\n" });
  await repo.commitAt(11, `First (${ID})`, { "a.txt": "draft\n", "shared.txt": "one\ntwo\n" });
  await repo.commitAt(12, `Theirs, ${ID}4`, { "b.txt": "theirs\n", "shared.txt": "one\ntwo\nthree\n" });
  await repo.git("switch", "--quiet", "--create", "side");
  await repo.commitAt(13, `Second\n\nFor ${ID.toUpperCase()}.`, { "a.txt": "final\n", "shared.txt": "two\nthree\n" });
  await repo.write({ "a.txt": "stashed\n" });
  await repo.git("stash", "--message", ID);
  await repo.git("switch", "--quiet", "main");

  const work = await repo.work();
  expect(work).toMatchObject({ basis: "named", notes: [] });
  expect(own(work)).toEqual([`First (${ID})`, "Second"]);
  expect(work.commits).toHaveLength(3);
  expect(changes(await repo.diff())).toEqual([
    ["a.txt", "+final"],
    ["shared.txt", "+two"],
    ["shared.txt", "-one"],
  ]);
});

test("without the id, takes the range from before the first start, and marks the second round", async ({ repo }) => {
  const start = await repo.commitAt(5, "Before");
  const restart = await repo.commitAt(11, "Round one");
  await repo.commitAt(12, "For td-ffffff");
  await repo.commitAt(21, "Round two");
  const clues = { startCommit: restart, restarted: true, rejected: minute(20), finished: minute(22) };
  const submitted = await repo.work(clues);
  await repo.commitAt(40, "The next task");

  const work = await repo.work(clues);
  expect(work).toMatchObject({ basis: "range", branch: "main", digest: submitted.digest });
  expect(work.commits.map(({ subject, own, afterRejection }) => [subject, own, afterRejection])).toEqual([
    ["Round one", true, false],
    ["For td-ffffff", false, false],
    ["Round two", true, true],
    ["The next task", false, true],
  ]);
  // One start is exact, even within the second of the commit before it.
  const unfinished = await repo.work({ startCommit: start, firstStart: minute(5) });
  expect(own(unfinished)).toEqual(["Round one", "Round two", "The next task"]);
  expect(unfinished.digest).not.toBe(work.digest);
});

test("after a rebase, shows each commit once and says what is gone", async ({ repo }) => {
  await repo.commitAt(0, "Start");
  await repo.git("switch", "--quiet", "--create", "feature");
  const start = await repo.commitAt(5, "Groundwork", { "ground.txt": "x\n" });
  const old = await repo.commitAt(11, `Work on ${ID}`, { "a.txt": "a\n" });
  await repo.git("branch", "backup");
  await repo.git("switch", "--quiet", "main");
  await repo.commitAt(30, "Upstream for td-ffffff", { "up.txt": "up\n" });
  await repo.git("rebase", "--quiet", "main", "feature");

  const clues = { branches: ["feature"], startCommit: start };
  const named = (await repo.work(clues)).commits.filter((commit) => commit.own);
  expect(named.map(({ sha }) => sha)).toEqual([await repo.git("rev-parse", "feature")]);
  expect((await repo.work({ ...clues, ids: ["td-000000"] })).notes).toEqual([expect.stringContaining("rebased away")]);

  await repo.git("branch", "--delete", "--force", "backup");
  await repo.git("reflog", "expire", "--expire=all", "--all");
  await rm(join(repo.root, ".git/ORIG_HEAD"));
  await repo.git("prune");
  expect(await diffCommits(repo.folder, [old])).toEqual({
    files: [],
    notes: [expect.stringContaining("rebased away")],
  });
});

test("an amended or squashed commit shows its changes once", async ({ repo, sandbox }) => {
  await repo.commitAt(0, "Start");
  await repo.commitAt(11, `Draft ${ID}`, { "a.txt": "draft\n" });
  await repo.git("update-ref", "refs/remotes/origin/main", "HEAD");
  await repo.write({ "a.txt": "final\n" });
  sandbox.env.GIT_COMMITTER_DATE = new Date(minute(12)).toISOString();
  await repo.git("commit", "--quiet", "--all", "--amend", "--message", `Finish ${ID}`);
  expect(own(await repo.work())).toEqual([`Finish ${ID}`]);

  await repo.git("switch", "--quiet", "--create", "squashed", "HEAD~");
  await repo.commitAt(13, `Merge ${ID}`, { "a.txt": "final\n" });
  expect(changes(await repo.diff())).toEqual([["a.txt", "+final"]]);
});

test("another issue's commit that speaks of this one before its start is not its work", async ({ repo }) => {
  await repo.commitAt(5, `Parse (td-ffffff)\n\nLeaves the checks to ${ID}.`);
  await repo.commitAt(11, "Check the input");
  expect(own(await repo.work())).toEqual(["Check the input"]);
  await repo.commitAt(12, `Parse more (td-ffffff)\n\nAlso finishes ${ID}.`);
  expect(own(await repo.work())).toEqual(["Parse more (td-ffffff)"]);
});

test("reads the agent's worktree, and says so when it or its branch is removed", async ({ repo, sandbox }) => {
  await repo.commitAt(0, "Start", { "a.txt": "a\n", ".gitignore": "*.log\n" });
  const cwd = join(sandbox.path, "worktree");
  await repo.git("worktree", "add", "--quiet", "-b", "feature", cwd);
  const agent = new Repository(sandbox, cwd, tdLite);
  await agent.commitAt(11, "In the worktree", { "b.txt": "b\n" });
  await agent.write({ "a.txt": "edited\n", "staged.txt": "s\n", "new.txt": "n\n", "x.log": "", ".todos/db": "" });
  await agent.git("add", "staged.txt");
  await repo.write({ "private.txt": "not the agent's\n" });
  await symlink(join(repo.root, "private.txt"), join(cwd, "link"));

  const branches = ["feature", "main"];
  expect(own(await repo.work({ branches }))).toEqual(["In the worktree"]);
  const uncommitted = await diffUncommitted(repo.folder, branches);
  expect(uncommitted.checkout).toBe(cwd);
  expect(changes(uncommitted)).toEqual([
    ["a.txt", "-a", "+edited"],
    ["link", `+${join(repo.root, "private.txt")}`],
    ["new.txt", "+n"],
    ["staged.txt", "+s"],
  ]);

  await rm(cwd, { recursive: true });
  expect(own(await repo.work({ branches }))).toEqual(["In the worktree"]);
  expect(await diffUncommitted(repo.folder, branches)).toMatchObject({
    files: [],
    notes: [expect.stringContaining("not checked out")],
  });
  await repo.git("worktree", "prune");
  await repo.git("branch", "--delete", "--force", "feature");
  expect((await repo.work({ branches })).notes).toEqual(["The branch feature is gone, so this is read from main."]);
});

test("tells renamed, deleted, binary, generated and large files apart, whatever their names", async ({ repo }) => {
  const before = {
    "old name.txt": numbered(20),
    "gone.txt": "-- x\n",
    "run.sh": "",
    ".gitattributes": "gen.ts linguist-generated",
  };
  await repo.commitAt(0, "Start", before);
  await repo.git("mv", "old name.txt", 'né "new".txt');
  await repo.git("rm", "--quiet", "gone.txt");
  await chmod(join(repo.root, "run.sh"), 0o755);
  const bytes = new Uint8Array([0, 1, 2]);
  await repo.commitAt(11, ID, { "a logo.png": bytes, "gen.ts": "x", "yarn.lock": "x", "big.txt": numbered(20_000) });
  await repo.commitAt(12, "Other work", { "other.txt": "x" });
  await repo.commitAt(13, ID, { 'né "new".txt': `${numbered(20)}more\r\n`, "--output=x": "x\n", "*": "star\n" });

  const { files } = await repo.diff();
  expect(Object.fromEntries(files.map((file) => [file.path, file]))).toEqual({
    "--output=x": expect.objectContaining({ change: "added", additions: 1 }),
    "*": expect.objectContaining({ change: "added", additions: 1 }),
    "a logo.png": expect.objectContaining({ change: "added", collapsed: "binary", hunks: [] }),
    "big.txt": expect.objectContaining({ collapsed: "large", additions: 20_000 }),
    "gen.ts": expect.objectContaining({ collapsed: "generated" }),
    "gone.txt": expect.objectContaining({ change: "deleted", deletions: 1 }),
    'né "new".txt': expect.objectContaining({ change: "renamed", renamedFrom: "old name.txt", additions: 1 }),
    "run.sh": expect.objectContaining({ change: "modified", mode: "100755" }),
    "yarn.lock": expect.objectContaining({ collapsed: "generated" }),
  });
});

test("works before and with the first commit, and gives a sentence without git", async ({ repo }) => {
  await repo.write({ "a.txt": "a\n" });
  expect(await repo.work()).toMatchObject({ commits: [], notes: [] });
  expect(changes(await diffUncommitted(repo.folder, []))).toEqual([["a.txt", "+a"]]);
  await repo.commitAt(11, ID);
  expect(changes(await repo.diff())).toEqual([["a.txt", "+a"]]);

  await rm(join(repo.root, ".git"), { recursive: true });
  expect((await repo.work()).notes).toEqual([expect.stringContaining("not in a git repository")]);
  repo.sandbox.env.PATH = repo.sandbox.home;
  expect((await repo.work()).notes).toEqual([expect.stringContaining("git is not installed")]);
});

test("runs no configured program, leaves the index alone, and takes no name for an option", async ({ repo }) => {
  await repo.commitAt(0, "Start", {
    ".gitattributes": "*.txt diff=x filter=x\n*.md filter=y",
    "a.txt": "a\n",
    "same.md": "m\n",
  });
  await repo.commitAt(11, ID, { "a.txt": "b\n" });
  const marker = join(repo.sandbox.path, "ran");
  const programs = ["diff.external", "diff.x.command", "diff.x.textconv", "filter.x.clean", "filter.y.process"];
  for (const key of [...programs, "core.fsmonitor"]) await repo.git("config", key, `touch ${marker}; cat`);
  await repo.git("config", "filter.x.required", "true");
  await repo.write({ "a.txt": "c\n" });
  await utimes(join(repo.root, "same.md"), 1, 1);
  const index = await readFile(join(repo.root, ".git/index"));
  await repo.write({ ".git/index.lock": "" });

  const option = `--output=${marker}`;
  expect(changes(await repo.diff())).toEqual([["a.txt", "-a", "+b"]]);
  expect(changes(await diffUncommitted(repo.folder, [option]))).toEqual([["a.txt", "-b", "+c"]]);
  await rm(join(repo.root, ".git/index.lock"));
  await diffUncommitted(repo.folder, ["main"]);
  expect(own(await repo.work({ ids: [option], branches: [option], startCommit: option }))).toEqual([]);
  expect(existsSync(marker)).toBe(false);
  expect(await readFile(join(repo.root, ".git/index"))).toEqual(index);
});
