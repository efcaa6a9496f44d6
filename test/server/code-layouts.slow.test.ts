import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { begin, review } from "./code-support.ts";

/** Projects that are not simply the top of one repository. */

async function folderAt(sandbox: Sandbox, name: string): Promise<ScratchProject> {
  const folder = new ScratchProject(sandbox, join(sandbox.path, name), tracker);
  await mkdir(folder.root, { recursive: true });
  return folder;
}

async function repositoryAt(sandbox: Sandbox, name: string): Promise<ScratchProject> {
  const folder = await folderAt(sandbox, name);
  await folder.git("init", "--quiet");
  await folder.commit("Begin", { "first.txt": "1\n" });
  return folder;
}

test.for([".td-root", "an association"])(
  "code is found in the repository that leads to the tracker by %s",
  async (way, { project, sandbox }) => {
    const code = await repositoryAt(sandbox, way === ".td-root" ? "code" : "far/away/code");
    if (way === ".td-root") await code.commit("Point to the tracker", { ".td-root": project.root });
    else await project.write({ "../home/.config/td/associations.json": JSON.stringify({ [code.root]: project.root }) });
    const id = await begin(code);
    await code.commit("The work", { "work.txt": "w\n" });
    await project.commit("Notes", { "notes.txt": "n\n" });
    expect((await (await review(project)).shown(id)).lines).toEqual(["work.txt +w"]);
  },
);

test("a start in a repository that cannot be found is said, and the tracker's own history is not shown", async ({
  project,
  sandbox,
}) => {
  const code = await repositoryAt(sandbox, "far/away/code");
  await code.commit("Point to the tracker", { ".td-root": project.root });
  const id = await begin(code);
  await project.commit("Notes", { "notes.txt": "n\n" });
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: [],
    notes: [expect.stringContaining("another repository")],
  });
});

test("a bare repository's worktrees are read", async ({ sandbox }) => {
  const [origin, project] = [await repositoryAt(sandbox, "origin"), await folderAt(sandbox, "project")];
  await project.git("clone", "--quiet", "--bare", origin.root, ".bare");
  await project.git("-C", ".bare", "worktree", "add", "--quiet", "-b", "feature", "../feature");
  await project.td("init");
  const agent = project.as("agent", { cwd: join(project.root, "feature") });
  const id = await begin(agent);
  await agent.commit("The work", { "a.txt": "a\n" });
  await agent.write({ "b.txt": "b\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["a.txt +a", "b.txt +b"]);
});

test("a folder of a monorepo shows nothing of the other packages", async ({ sandbox }) => {
  const [top, project] = [await repositoryAt(sandbox, "mono"), await folderAt(sandbox, "mono/packages/api")];
  await project.td("init");
  await top.commit("Add the package");
  const id = await begin(project);
  await top.commit("Both", { "packages/api/a.txt": "a\n", "packages/web/w.txt": "w\n" });
  await top.write({ "packages/api/b.txt": "b\n", "packages/web/x.txt": "x\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["packages/api/a.txt +a", "packages/api/b.txt +b"]);
});

async function withSubmodule(outer: ScratchProject, sandbox: Sandbox): Promise<ScratchProject> {
  const library = await repositoryAt(sandbox, "library");
  await outer.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.root, "lib");
  await outer.commit("Add the library");
  return new ScratchProject(sandbox, join(outer.root, "lib"), tracker);
}

test("a project that is a submodule shows its own code", async ({ sandbox }) => {
  const project = await withSubmodule(await repositoryAt(sandbox, "outer"), sandbox);
  await project.td("init");
  await project.commit("Add the tracker");
  const id = await begin(project);
  await project.commit("The work", { "a.txt": "a\n" });
  await project.write({ "b.txt": "b\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["a.txt +a", "b.txt +b"]);
});

test("of work inside a submodule, one sentence says that it cannot be shown", async ({ project, sandbox }) => {
  const inner = await withSubmodule(project, sandbox);
  const id = await begin(project);
  await inner.commit("The work", { "a.txt": "a\n" });
  expect((await (await review(project)).shown(id)).notes).toEqual([
    "What changed inside the submodule lib cannot be shown.",
  ]);
});

test("a shallow clone does not show every file as added", async ({ project, sandbox }) => {
  const id = await begin(project);
  await project.commit(`The work (${id})`, { "a.txt": "a\n" });
  await project.git("clone", "--quiet", "--depth=1", `file://${project.root}`, "../clone");
  await sandbox.run(["sh", "-c", "rm -rf project/.git && mv clone/.git project/"]);
  expect(await (await review(project)).shown(id)).toMatchObject({
    lines: [],
    notes: [expect.stringContaining("shallow clone")],
  });
});

test("work before the repository's first commit is shown", async ({ sandbox }) => {
  const project = await folderAt(sandbox, "new é");
  await project.git("init", "--quiet");
  await project.td("init");
  const id = await begin(project);
  await project.write({ "a.txt": "a\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["a.txt +a"]);
});

test("without a repository, a sentence says so and the work can be approved", async ({ project }) => {
  const id = await project.submit("Work outside any repository");
  await rm(join(project.root, ".git"), { recursive: true });
  const { data, judge } = await review(project);
  expect((await data(id)).work.reason).toContain("not in a git repository");
  expect((await judge(id, "approve")).status).toBe(200);
});
