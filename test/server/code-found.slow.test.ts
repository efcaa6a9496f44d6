import { join } from "node:path";
import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { begin, inWorktree, review } from "./code-support.ts";

/** Work that was done while td-tower was not running. */

async function commitLater(project: ScratchProject, hours: number, message: string): Promise<void> {
  const date = new Date(Date.now() + hours * 3_600_000).toISOString();
  Object.assign(project.sandbox.env, { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  await project.commit(message);
  for (const name of ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]) delete project.sandbox.env[name];
}

test.for(["first", "last"])(
  "a branch of its own is shown whole when only its %s commit has the id",
  async (which, { project }) => {
    const agent = await inWorktree(project, "feature");
    const id = await begin(agent);
    await agent.commit(which === "first" ? `One (${id})` : "One", { "one.txt": "1\n" });
    await agent.td("review", id);
    await project.as("reviewer").td("reject", id, "--reason", "Not yet");
    await agent.td("start", id);
    await agent.commit(which === "last" ? `Two (${id})` : "Two", { "two.txt": "2\n" });
    await agent.td("review", id);
    await project.commit("Unrelated", { "main.txt": "m\n" });

    const shown = await (await review(project)).shown(id);
    expect(shown).toMatchObject({ lines: ["one.txt +1", "two.txt +2"], branch: "feature", doubts: [] });
    expect(shown.reason).toBe("Showing all that its own branch, feature, adds.");
  },
);

test("work that is committed hours after its submission is found, and the commit after that is not", async ({
  project,
}) => {
  const id = await begin(project, "Parse the ledger's dates");
  await project.write({ "dates.ts": "parse\n" });
  await project.td("review", id);
  await commitLater(project, 6, "Parse dates");
  await project.write({ "other.ts": "other\n" });
  await commitLater(project, 8, "Something else");
  expect(await (await review(project)).shown(id)).toMatchObject({ lines: ["dates.ts +parse"], doubts: [] });
});

test("a late commit that only its time ties to the issue comes with a warning", async ({ project }) => {
  const id = await begin(project);
  await project.write({ "a.ts": "a\n" });
  await project.td("review", id);
  await commitLater(project, 0.05, "wip");
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: ["a.ts +a"],
    doubts: [expect.stringContaining("Only the time ties")],
  });
});

test("what a pull brought is not the issue's", async ({ project, sandbox }) => {
  const clone = join(sandbox.path, "colleague");
  await project.git("clone", "--quiet", project.root, clone);
  const id = await begin(project);
  await project.commit("Mine", { "mine.txt": "m\n" });
  const colleague = project.as("colleague", { cwd: clone });
  await colleague.git("config", "user.name", "colleague");
  await colleague.commit("Theirs", { "theirs.txt": "t\n" });
  await project.git("pull", "--quiet", "--rebase", clone, "main");
  await project.td("review", id);
  expect(await (await review(project)).shown(id)).toMatchObject({ lines: ["mine.txt +m"], doubts: [] });
});

test("the next issue's commit, made straight after a submission, goes to the next issue", async ({ project }) => {
  const first = await begin(project);
  await project.commit("First", { "first.txt": "1\n" });
  await project.td("review", first);
  const second = await begin(project);
  await project.commit("Second", { "second.txt": "2\n" });
  await project.td("review", second);
  const { shown } = await review(project);
  expect(await shown(first)).toMatchObject({ lines: ["first.txt +1"], doubts: [] });
  expect(await shown(second)).toMatchObject({ lines: ["second.txt +2"], doubts: [] });
});

test("work in a worktree that is named after the issue is found, though td ran elsewhere", async ({ project }) => {
  const id = await begin(project);
  const worktree = await inWorktree(project, `agent/${id}`);
  await worktree.commit("Committed", { "a.txt": "a\n" });
  await worktree.write({ "b.txt": "b\n" });
  await project.write({ "private.txt": "the user's\n" });
  await project.td("review", id);
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: ["a.txt +a", "b.txt +b"],
    uncommitted: ["b.txt"],
    checkout: worktree.cwd,
    doubts: [],
  });
});

test("a conflict's resolution is shown, and nothing else that the merge brought", async ({ project }) => {
  await project.commit("Base", { "a.txt": "base\n" });
  const agent = await inWorktree(project, "feature");
  const id = await begin(agent);
  await agent.commit("Mine", { "a.txt": "mine\n" });
  await project.commit("Theirs", { "a.txt": "theirs\n", "b.txt": "b\n" });
  await expect(agent.git("merge", "main")).rejects.toThrow("CONFLICT");
  await agent.commit("Merge main", { "a.txt": "resolved\n" });
  await agent.td("review", id);
  expect(await (await review(project)).shown(id)).toMatchObject({ lines: ["a.txt -theirs +resolved"], doubts: [] });
});

test("a branch that is stacked on another issue's shows only its own part", async ({ project }) => {
  const lower = await inWorktree(project, "lower");
  const first = await begin(lower);
  await lower.commit("Lower", { "lower.txt": "l\n" });
  const upper = await inWorktree(project, "upper", "lower");
  const second = await begin(upper);
  await upper.commit("Upper", { "upper.txt": "u\n" });
  const { shown } = await review(project);
  expect([(await shown(first)).lines, (await shown(second)).lines]).toEqual([["lower.txt +l"], ["upper.txt +u"]]);
});

test("another issue's commit that speaks of this one is not its work", async ({ project }) => {
  const [id, other] = [await begin(project), await begin(project.as("other"))];
  await project.commit(`Parse (${other})\n\nLeaves the checks to ${id}.`, { "parse.txt": "p\n" });
  await project.commit(`Check\n\nCloses ${id.toUpperCase()}.`, { "check.txt": "c\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["check.txt +c"]);
});

test("an attempt that was given up for a new branch is left out, as is what jj keeps", async ({ project }) => {
  await project.git("switch", "--quiet", "--create", "first-try");
  const id = await begin(project);
  await project.commit(`First try (${id})`, { "old.txt": "o\n" });
  await project.commit(`Abandoned (${id})`, { "jj.txt": "j\n" });
  await project.git("update-ref", "refs/jj/keep/1", "HEAD");
  await project.git("reset", "--quiet", "--hard", "HEAD~");
  await project.git("switch", "--quiet", "--create", "second-try", "main");
  await project.commit(`Second try (${id})`, { "new.txt": "n\n" });
  await project.td("review", id);
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: ["new.txt +n"],
    notes: [expect.stringContaining("Left out")],
  });
});

test("an amended commit is shown once, though a remote has the old one", async ({ project }) => {
  const id = await begin(project);
  await project.commit(`Draft ${id}`, { "a.txt": "draft\n" });
  await project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  await project.write({ "a.txt": "final\n" });
  await project.git("commit", "--quiet", "--all", "--amend", "--no-edit");
  expect((await (await review(project)).shown(id)).lines).toEqual(["a.txt +final"]);
});

test("a hash in the log tells two agents' commits apart", async ({ project }) => {
  const [id, other] = [await begin(project), await begin(project.as("other"))];
  await project.commit("One", { "one.txt": "1\n" });
  await project.td("log", id, `Commit: ${await project.git("rev-parse", "--short", "HEAD")}`);
  await project.commit("Two", { "two.txt": "2\n" });
  const { shown } = await review(project);
  expect(await shown(id)).toMatchObject({ lines: ["one.txt +1"], doubts: [] });
  expect((await shown(other)).lines).toEqual(["two.txt +2"]);
});

test("a commit that two agents may have made comes with a warning that names the other", async ({ project }) => {
  const [id, other] = [await begin(project), await begin(project.as("other"))];
  await project.commit("wip", { "a.txt": "a\n" });
  expect((await (await review(project)).shown(id)).doubts).toEqual([expect.stringContaining(other)]);
});

test("a commit for several issues says so, and leads with this issue's files", async ({ project }) => {
  const [id, other] = [await begin(project), await begin(project.as("other"))];
  await project.td("log", id, "Wrote src/zebra.ts");
  await project.commit(`Finish ${id} and ${other}`, { "src/ant.ts": "a\n", "src/zebra.ts": "z\n" });
  expect(await (await review(project)).shown(id)).toMatchObject({
    commits: [{ sharedWith: [other] }],
    leading: ["src/zebra.ts"],
  });
});

test("an epic shows its children's work", async ({ project }) => {
  const epic = await project.create("An epic with two children", "--type", "epic");
  for (const name of ["one", "two"]) {
    const agent = await inWorktree(project, name);
    const child = await begin(agent, `The child called ${name}`, "--parent", epic);
    await agent.commit("wip", { [`${name}.txt`]: `${name}\n` });
    await agent.td("review", child);
  }
  await project.commit("Unrelated", { "main.txt": "m\n" });
  expect((await (await review(project)).shown(epic)).lines).toEqual(["one.txt +one", "two.txt +two"]);
});

test("a branch that was merged and deleted is still found", async ({ project }) => {
  await project.git("switch", "--quiet", "--create", "feature");
  const id = await begin(project);
  await project.commit("Mine", { "mine.txt": "m\n" });
  await project.td("review", id);
  await project.git("switch", "--quiet", "main");
  await project.commit("Theirs", { "theirs.txt": "t\n" });
  await project.git("merge", "--quiet", "--no-edit", "feature");
  await project.git("branch", "--delete", "feature");
  expect((await (await review(project)).shown(id)).lines).toEqual(["mine.txt +m"]);
});

test("files that were lying there before the start are offered apart", async ({ project }) => {
  await project.write({ "notes.txt": "the user's\n" });
  const id = await begin(project);
  await project.write({ "work.txt": "w\n" });
  await project.td("review", id);
  const { shown, lines } = await review(project);
  const work = await shown(id);
  expect(work).toMatchObject({ lines: ["work.txt +w"], doubts: [expect.stringContaining("did not see the start")] });
  expect(await lines(id, work.leftOut)).toEqual(["notes.txt +the user's"]);
});

test("an issue that left no code shows none", async ({ project }) => {
  await project.commit("Earlier", { "earlier.txt": "e\n" });
  const id = await project.submit("Find out why the build is slow");
  expect(await (await review(project)).shown(id)).toMatchObject({
    version: "",
    reason: `No commit names ${id}, and nothing on main looks like its work.`,
  });
});

test("a branch that was fast-forwarded and deleted is still found", async ({ project }) => {
  const id = await begin(project);
  const agent = await inWorktree(project, `work/${id}`);
  await agent.commit("Mine", { "mine.txt": "m\n" });
  await project.td("review", id);
  await project.git("merge", "--quiet", `work/${id}`);
  await project.git("worktree", "remove", agent.cwd);
  await project.git("branch", "--delete", `work/${id}`);
  expect(await (await review(project)).shown(id)).toMatchObject({ lines: ["mine.txt +m"], doubts: [] });
});

test("the merge of another issue's branch is not among the commits", async ({ project }) => {
  const id = await begin(project);
  const agent = await inWorktree(project, "other");
  await begin(agent);
  await agent.commit("Theirs", { "theirs.txt": "t\n" });
  await project.commit("Mine", { "mine.txt": "m\n" });
  await project.git("merge", "--quiet", "--no-edit", "other");
  expect(await (await review(project)).shown(id)).toMatchObject({
    subjects: ["Mine"],
    lines: ["mine.txt +m"],
    doubts: [],
  });
});

test("a commit just before the start is the issue's if it creates the file that the title speaks of", async ({
  project,
}) => {
  const id = await project.create("Interactive deposit action");
  await project.commit("Earlier", { "src/menu.ts": "m\n" });
  await project.commit("wip", { "src/deposit.ts": "d\n" });
  await project.td("start", id);
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: ["src/deposit.ts +d"],
    doubts: [expect.stringContaining("before the issue was started")],
  });
});

test("an issue that was closed without a start gets no later commit on a hint", async ({ project }) => {
  const id = await project.create("Mention the new flag", "--minor", "--description", "In .gitignore");
  await project.td("close", id);
  await project.commit("Something else", { ".gitignore": `${project.tracker.folder}\n*.log\n` });
  expect((await (await review(project)).shown(id)).lines).toEqual([]);
});
