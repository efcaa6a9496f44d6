import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { begin, inWorktree, review } from "./code-support.ts";

/** The work is on a branch that nothing ties to the issue, and the user committed on main meanwhile. */
async function misled(project: ScratchProject) {
  const id = await begin(project);
  const elsewhere = await inWorktree(project, "elsewhere");
  await elsewhere.commit("One", { "one.txt": "1\n" });
  await elsewhere.commit("Two", { "two.txt": "2\n" });
  await elsewhere.write({ "three.txt": "3\n" });
  await project.commit("The user's", { "user.txt": "u\n" });
  await project.td("review", id);
  return { id, elsewhere, ...(await review(project)) };
}

test("the candidates are those of every branch, newest first", async ({ project }) => {
  const { id, dashboard, issue, elsewhere } = await misled(project);
  const { commits, branches, worktrees } = await dashboard.call("GET", `${issue(id)}/candidates`);
  expect(commits.map(({ subject }: { subject: string }) => subject).sort()).toEqual([
    "One",
    "Start the project",
    "The user's",
    "Two",
  ]);
  expect([branches, worktrees.sort()]).toEqual([["elsewhere"], [elsewhere.cwd, project.root]]);
});

test("a branch, a worktree or a range can be named", async ({ project }) => {
  const { id, choose, shown, elsewhere } = await misled(project);
  const whole = ["one.txt +1", "three.txt +3", "two.txt +2"];
  const cases = {
    elsewhere: whole,
    [`"${elsewhere.cwd}/"`]: whole,
    "../elsewhere": whole,
    " elsewhere~1..elsewhere ": ["two.txt +2"],
  };
  for (const [name, lines] of Object.entries(cases)) {
    await choose(id, { kind: "named", name });
    expect(await shown(id), name).toMatchObject({ lines, doubts: [] });
  }
});

test("a choice is remembered, follows a rebase, and can be forgotten", async ({ project }) => {
  const { id, choose, dashboard, elsewhere } = await misled(project);
  await choose(id, { kind: "commits", commits: [await elsewhere.git("rev-parse", "HEAD~")], files: [] });
  await dashboard.stop();
  await elsewhere.git("rebase", "--quiet", "main");
  const again = await review(project);
  expect(await again.shown(id)).toMatchObject({
    lines: ["one.txt +1"],
    commits: [{ sha: await elsewhere.git("rev-parse", "HEAD~") }],
  });
  await again.choose(id, null);
  expect((await again.shown(id)).lines).toEqual(["user.txt +u"]);
});

test("a file that was lying there can be chosen, and stays chosen once it is committed", async ({ project }) => {
  await project.write({ "early.txt": "e\n", "notes.txt": "n\n" });
  const id = await project.submit("Work that was done before its start");
  const { choose, shown } = await review(project);
  await choose(id, { kind: "commits", commits: [], files: ["early.txt"] });
  expect((await shown(id)).lines).toEqual(["early.txt +e"]);
  await project.commit("Everything");
  expect((await shown(id)).lines).toEqual(["early.txt +e"]);
});

test("a name that leads nowhere is refused by name, and the earlier choice stays", async ({ project }) => {
  const { id, choose, shown } = await misled(project);
  await choose(id, { kind: "named", name: "elsewhere" });
  for (const [name, said] of Object.entries({
    "main..nope": "no branch, worktree or commit nope",
    "--output=x": "--output=x",
    "main..main": "holds no commit",
  })) {
    expect((await choose(id, { kind: "named", name })).body.error.message).toContain(said);
  }
  expect((await shown(id)).branch).toBe("elsewhere");
});
