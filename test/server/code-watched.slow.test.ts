import { existsSync } from "node:fs";
import { chmod, readFile, rename, stat, symlink, utimes } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { numbered, review } from "./code-support.ts";

/** Work that is done while td-tower is running. */

/** The user has an edit and a new file lying about, and an agent then edits the same file. */
async function submitBesideTheUsers(project: ScratchProject) {
  await project.commit("Base", { "shared.txt": numbered(20) });
  await project.write({ "shared.txt": `the user's\n${numbered(20)}`, "notes.txt": "the user's\n" });
  const id = await project.create("Work beside the user's edits");
  const dashboard = await review(project);
  await dashboard.seen(project, "start", id);
  await project.write({ "shared.txt": `the user's\n${numbered(20)}the agent's\n`, "new.txt": "new\n" });
  await dashboard.seen(project, "review", id);
  return { id, ...dashboard };
}

test("uncommitted work is shown without what was already lying there, even in the same file", async ({ project }) => {
  const { id, shown } = await submitBesideTheUsers(project);
  expect(await shown(id)).toMatchObject({ lines: ["new.txt +new", "shared.txt +the agent's"], doubts: [] });
});

test("it is the same version once a commit has swept it up with the rest", async ({ project }) => {
  const { id, shown } = await submitBesideTheUsers(project);
  const { version } = await shown(id);
  await project.commit("Everything");
  expect(await shown(id)).toMatchObject({ version, subjects: ["Everything"], uncommitted: [], doubts: [] });
});

test("the notes outlast a restart", async ({ project }) => {
  const { id, shown, dashboard } = await submitBesideTheUsers(project);
  const { lines } = await shown(id);
  await dashboard.stop();
  expect((await (await review(project)).shown(id)).lines).toEqual(lines);
});

test("issues that follow each other in one file, with one commit for both, each show their own lines", async ({
  project,
}) => {
  const [first, second] = [
    await project.create("The first of two issues"),
    await project.create("The second of two issues"),
  ];
  const { seen, shown } = await review(project);
  for (const [id, text] of [
    [first, "one\n"],
    [second, "one\ntwo\n"],
  ] as const) {
    await seen(project, "start", id);
    await project.write({ "a.txt": text });
    await seen(project, "review", id);
  }
  const both = async () => [(await shown(first)).lines, (await shown(second)).lines];
  expect(await both()).toEqual([["a.txt +one"], ["a.txt +two"]]);
  await project.commit("Both");
  expect(await both()).toEqual([["a.txt +one"], ["a.txt +two"]]);
  expect(await shown(first)).toMatchObject({ commits: [{ sharedWith: [second] }], doubts: [] });
});

test("ignored files and huge new folders are not copied, and the notes are the user's alone", async ({
  project,
  sandbox,
}) => {
  await project.commit("Ignore", { ".gitignore": `.env\n${project.tracker.folder}\n` });
  const id = await project.create("Work that installs a library");
  const { seen, shown, stateFolder } = await review(project);
  await seen(project, "start", id);
  const library = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`vendor/${n}.js`, `${n}\n`]));
  await project.write({ ...library, ".env": "SECRET\n", "a.txt": "a\n" });
  await seen(project, "review", id);
  expect(await shown(id)).toMatchObject({ lines: ["a.txt +a"], notes: [expect.stringContaining("vendor/")] });

  const objects = join(stateFolder, "work/objects");
  for (const path of [".env", "vendor/7.js"]) {
    const hash = await project.git("hash-object", path);
    expect(existsSync(join(objects, hash.slice(0, 2), hash.slice(2))), path).toBe(false);
  }
  expect((await sandbox.run(["grep", "-rl", "\\.env", stateFolder])).stdout).toBe("");
  expect((await stat(join(stateFolder, "work"))).mode & 0o777).toBe(0o700);
});

test("notes older than 90 days are removed", async ({ project }) => {
  const { id, dashboard, stateFolder } = await submitBesideTheUsers(project);
  await dashboard.stop();
  const file = join(stateFolder, `work/issues/${id}.json`);
  await utimes(file, 1, 1);
  await review(project);
  await expect.poll(() => existsSync(file)).toBe(false);
});

test("a link is shown as a link, and not as the file that it leads to", async ({ project, sandbox }) => {
  const id = await project.create("Work that adds a link");
  const { seen, shown } = await review(project);
  await seen(project, "start", id);
  await symlink(join(sandbox.home, ".gitconfig"), join(project.root, "link"));
  expect((await shown(id)).lines).toEqual([`link +${join(sandbox.home, ".gitconfig")}`]);
});

test("watching, showing and approving write nothing to the repository and run none of its programs", async ({
  project,
  sandbox,
}) => {
  await project.commit("Base", {
    ".gitattributes": "*.txt diff=x filter=x merge=x",
    "a.txt": "a\n",
    "same.txt": "s\n",
  });
  const id = await project.create("Work in a repository with programs");
  await project.td("start", id);
  await project.commit("Committed", { "b.txt": "b\n" });
  await project.write({ "a.txt": "s\n" });
  await project.td("review", id);
  const marker = join(sandbox.path, "ran");
  for (const key of [
    "diff.external",
    "diff.x.command",
    "diff.x.textconv",
    "filter.x.clean",
    "merge.x.driver",
    "core.fsmonitor",
  ]) {
    await project.git("config", key, `touch ${marker}; cat`);
  }
  await utimes(join(project.root, "same.txt"), 1, 1);
  const listing = async () => [
    (await sandbox.run(["find", ".git", "-printf", "%p %s %T@\n"], { cwd: project.root })).stdout,
    await readFile(join(project.root, ".git/index")),
  ];
  const before = await listing();

  const { shown, judge, data } = await review(project);
  expect((await shown(id)).lines).toEqual(["a.txt -a +s", "b.txt +b"]);
  await judge(id, "approve");
  expect((await data(id)).landing?.state).toBe("uncommitted");
  expect(await listing()).toEqual(before);
  expect(existsSync(marker)).toBe(false);
});

test.for([true, false])(
  "a rename and a new mode, which keep a file's time, are shown (watched: %s)",
  async (isWatched, { project }) => {
    await project.commit("Base", { "old.txt": numbered(20), "run.sh": "run\n" });
    const id = await project.create("Work that only moves files");
    const early = isWatched ? await review(project) : undefined;
    await (early ? early.seen(project, "start", id) : project.td("start", id));
    await rename(join(project.root, "old.txt"), join(project.root, "new.txt"));
    await chmod(join(project.root, "run.sh"), 0o755);
    await project.td("review", id);
    expect((await (early ?? (await review(project))).shown(id)).lines).toEqual(["new.txt", "run.sh"]);
  },
);

test("others' edits in the issue's own files are among what is left out", async ({ project }) => {
  const { id, shown, lines } = await submitBesideTheUsers(project);
  const { leftOut, notes } = await shown(id);
  expect(await lines(id, leftOut)).toEqual(["notes.txt +the user's", "shared.txt +the user's"]);
  expect(notes).toEqual([expect.stringContaining("other edits to shared.txt")]);
});

test("the command for work in a file with other edits asks, and can leave those out", async ({ project, sandbox }) => {
  const { id, judge, unlanded } = await submitBesideTheUsers(project);
  await judge(id, "approve");
  const [{ unapproved, command }] = await unlanded();
  expect(unapproved).toEqual(["shared.txt"]);
  await sandbox.run(["sh", "-c", command], { input: "y\nn\ny\n" });
  expect((await project.git("show", "--format=")).match(/^\+\w.*/gm)).toEqual(["+new", "+the agent's"]);
});

test("a fix that its agent logs after the submission is its own, though another is at work", async ({ project }) => {
  const [id, other] = [await project.create("Work that is mended late"), await project.create("Work that comes next")];
  const { seen, shown } = await review(project);
  await seen(project, "start", id);
  await project.write({ "cart.js": "free = 50\n" });
  await seen(project, "review", id);
  await seen(project.as("other"), "start", other);
  await project.write({ "cart.js": "free = 0\n" });
  await project.td("log", id, "Fixed the threshold in cart.js");
  expect((await shown(id)).lines).toEqual(["cart.js +free = 0"]);
});

test("a commit from the second in which the work began stays out of it when the issue is started again", async ({
  project,
}) => {
  await project.commit("Base");
  const id = await project.create("Work right after a commit");
  await project.commit("Before", { "before.txt": "before\n" });
  const before = await project.git("rev-parse", "HEAD");
  await project.td("start", id);
  const { logs } = await project.json("show", id);
  // Its hash must stay, so the commit is given the start's time by a replacement.
  const second = Math.floor(Date.parse(logs[0].timestamp) / 1000);
  const input = `${(await project.git("cat-file", "commit", before)).replace(/> \d+ /g, `> ${second} `)}\n`;
  const { stdout } = await project.sandbox.run(["git", "hash-object", "-t", "commit", "-w", "--stdin"], {
    cwd: project.root,
    input,
  });
  if (stdout.trim() !== before) await project.git("replace", before, stdout.trim());
  await project.commit("wip", { "work.txt": "work\n" });
  await project.td("review", id);
  const { shown, seen } = await review(project);
  expect((await shown(id)).subjects).toEqual(["wip"]);
  await seen(project.as("reviewer"), "reject", id);
  await seen(project, "start", id);
  await seen(project, "review", id);
  expect((await shown(id)).subjects).toEqual(["wip"]);
});
