import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { begin, inWorktree, numbered, review } from "./code-support.ts";
import { commentsIn } from "./support.ts";

async function submitOnBranch(project: ScratchProject) {
  await project.commit("Base", { "a.txt": numbered(20) });
  const agent = await inWorktree(project, "feature");
  const id = await begin(agent);
  await agent.commit("The work", { "a.txt": `${numbered(20)}first try\n`, "b.txt": "b\n" });
  await agent.td("review", id);
  return { id, agent };
}

const CHANGES: Record<string, (agent: ScratchProject) => Promise<unknown>> = {
  "an uncommitted edit": (agent) => agent.write({ "b.txt": "edited\n" }),
  "a commit without the id": (agent) => agent.commit("Slipped in", { "c.txt": "c\n" }),
};

test.for(Object.keys(CHANGES))("%s holds the verdict", async (name, { project }) => {
  const { id, agent } = await submitOnBranch(project);
  const { shown, judge } = await review(project);
  const { version } = await shown(id);
  await CHANGES[name]?.(agent);
  expect((await judge(id, "approve", version)).body.error).toMatchObject({ code: "changed", differences: ["code"] });
  expect((await project.json("show", id)).status).toBe("in_review");
});

const REWRITES: Record<string, (agent: ScratchProject) => Promise<unknown>> = {
  "a rebase and an amendment": async (agent) => {
    await agent.git("commit", "--quiet", "--all", "--amend", "--no-edit");
    await agent.git("rebase", "--quiet", "main");
  },
  "a merge of main": async (agent) => {
    await agent.commit("Rework");
    await agent.git("merge", "--quiet", "--no-edit", "main");
  },
};
const ROUNDS = Object.keys(REWRITES).flatMap((rewrite) => ["the user", "an agent"].map((by) => [rewrite, by] as const));

test.for(ROUNDS)(
  "after %s, what is new since a rejection by %s is just the rework",
  async ([rewrite, by], { project }) => {
    const { id, agent } = await submitOnBranch(project);
    if (by === "an agent") await project.as("reviewer").td("reject", id, "--reason", "Not yet");
    const { judge, sinceRejection } = await review(project);
    if (by === "the user") await judge(id, "reject");
    await project.commit("Upstream", { "a.txt": `upstream\n${numbered(20)}`, "up.txt": "up\n" });
    await agent.td("start", id);
    await agent.write({ "a.txt": `${numbered(20)}second try\n` });
    await REWRITES[rewrite]?.(agent);
    await agent.td("review", id);
    expect(await sinceRejection(id)).toEqual(["a.txt -first try +second try"]);
  },
);

async function squashAndDelete(project: ScratchProject, cwd: string): Promise<void> {
  await project.git("merge", "--quiet", "--squash", "feature");
  await project.commit("Squashed");
  await project.git("worktree", "remove", "--force", cwd);
  await project.git("branch", "--delete", "--force", "feature");
}

test("a closed issue shows what was approved after a squash, on a dashboard with no notes", async ({ project }) => {
  const { id, agent } = await submitOnBranch(project);
  const first = await review(project);
  const { version } = await first.shown(id);
  await first.judge(id, "approve");
  await first.dashboard.stop();
  await rm(first.stateFolder, { recursive: true });
  await squashAndDelete(project, agent.cwd);
  await project.commit("Someone else's", { "theirs.txt": "t\n", "b.txt": "changed again\n" });
  await project.git("reflog", "expire", "--expire=all", "--all");
  await project.git("gc", "--quiet", "--prune=now");

  const { shown, data } = await review(project);
  expect(await shown(id)).toMatchObject({ version, lines: ["a.txt +first try", "b.txt +b"] });
  expect((await data(id)).landing?.state).toBe("merged");
});

test("approved work that git has dropped is still shown from td-tower's copy", async ({ project }) => {
  const { id, agent } = await submitOnBranch(project);
  const { judge, shown, data } = await review(project);
  await judge(id, "approve");
  await project.git("worktree", "remove", "--force", agent.cwd);
  await project.git("branch", "--delete", "--force", "feature");
  await project.git("reflog", "expire", "--expire=all", "--all");
  await project.git("gc", "--quiet", "--prune=now");
  expect((await shown(id)).lines).toEqual(["a.txt +first try", "b.txt +b"]);
  expect((await data(id)).landing).toMatchObject({ state: "unmerged", branch: null, command: "" });
});

test("the record of an approval is in td, and is no comment on the page", async ({ project }) => {
  const { id, agent } = await submitOnBranch(project);
  const { body } = await (await review(project)).judge(id, "approve");
  expect(await project.td("comments", id)).toContain(await agent.git("rev-parse", "HEAD"));
  expect(commentsIn(body.detail)).toEqual([]);
});

test("the commands that are offered take approved work from uncommitted to merged", async ({ project, sandbox }) => {
  const { id, agent } = await submitOnBranch(project);
  await agent.write({ "it's [new].txt": "n\n" });
  await rm(join(agent.cwd, "b.txt"));
  await project.commit("Upstream", { "up.txt": "up\n" });
  const { judge, unlanded, data } = await review(project);
  await judge(id, "approve");
  for (const expected of [{ state: "uncommitted" }, { state: "unmerged", ahead: 2, behind: 1, conflicts: [] }]) {
    const [item] = await unlanded();
    expect(item).toMatchObject({ id, branch: "feature", ...expected });
    expect(await sandbox.run(["sh", "-c", item.command])).toMatchObject({ code: 0 });
  }
  expect(await unlanded()).toEqual([]);
  expect((await data(id)).landing?.state).toBe("merged");
});

test("work that an agent approved is listed with its conflicts and the issues that wait for it", async ({
  project,
}) => {
  const { id } = await submitOnBranch(project);
  const next = await project.create("Work that builds on the first");
  await project.td("dep", "add", next, id);
  await project.as("reviewer").td("approve", id);
  await project.commit("Upstream", { "a.txt": `${numbered(20)}theirs\n` });
  const { unlanded, dashboard, issue } = await review(project);
  expect(await unlanded()).toMatchObject([{ id, state: "unmerged", conflicts: ["a.txt"], dependents: [next] }]);
  expect((await dashboard.call("GET", `${issue(next)}/resume`)).text).toContain(`- ${id}, on feature`);
});

test("the resume prompt leads to the worktree, with its uncommitted files, and stops at an open blocker", async ({
  project,
}) => {
  const agent = await inWorktree(project, "feature");
  const paragraph = "A long paragraph. ".repeat(100).trim();
  const id = await begin(agent, "Work that got stuck", "--description", paragraph);
  await agent.write({ "half.txt": "half\n" });
  await agent.td("block", id, "--reason", "Which key?");
  const { dashboard, issue } = await review(project);
  const { text } = await dashboard.call("GET", `${issue(id)}/resume`);
  const parts = [
    `cd ${agent.cwd}\n`,
    "on branch feature",
    "- half.txt",
    paragraph,
    `Put ${id} in the subject`,
    "ask before you go on\n- Which key?",
  ];
  for (const part of parts) expect(text).toContain(part);
  expect(text).toMatch(/# Stop here until the user has answered.*\n\S+ unblock/);
});

test("the merge that is offered leaves out a commit that came after the approval", async ({ project, sandbox }) => {
  const { id, agent } = await submitOnBranch(project);
  const { judge, unlanded } = await review(project);
  await judge(id, "approve");
  await agent.commit("Afterwards", { "unseen.txt": "u\n" });
  const [{ unapproved, command }] = await unlanded();
  expect(unapproved).toEqual(["unseen.txt"]);
  await sandbox.run(["sh", "-c", command]);
  expect(await project.git("log", "-1", "--format=%s")).toBe("The work");
});

test("the squash of approved work does not join a review that waits on main", async ({ project }) => {
  const { id, agent } = await submitOnBranch(project);
  const waiting = await begin(project);
  await project.commit("Its own", { "own.txt": "o\n" });
  await project.td("review", waiting);
  const { judge, shown } = await review(project);
  await judge(id, "approve");
  await squashAndDelete(project, agent.cwd);
  await project.git("reflog", "expire", "--expire=all", "--all");
  await project.git("gc", "--quiet", "--prune=now");
  expect((await shown(waiting)).lines).toEqual(["own.txt +o"]);
});
