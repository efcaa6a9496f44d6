import { existsSync } from "node:fs";
import { readFile, utimes } from "node:fs/promises";
import { join } from "node:path";
import { startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { readPortFile } from "#test/support/serve.ts";
import { tdLite } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { wrapGit } from "#test/support/wrap-git.ts";
import { watch } from "./support.ts";

/** Leaves a file that git cannot tell from its committed state without its filter. Tells whether that has run. */
async function plantFilter(project: ScratchProject, name: string): Promise<() => boolean> {
  const marker = join(project.sandbox.path, "ran");
  await project.commit("Add a filtered file", { ".gitattributes": `*.txt filter=${name}`, "a.txt": "one\n" });
  await project.git("config", `filter.${name}.clean`, `touch ${marker}; cat`);
  await project.write({ "a.txt": "two\n" });
  return () => existsSync(marker);
}

async function uncommitted(project: ScratchProject) {
  const id = await project.create("Work that is not committed");
  await project.td("start", id);
  return async () => {
    const { dashboard, issue } = await watch(project);
    return (await dashboard.call("GET", `${issue(id)}/review`)).work;
  };
}

test.concurrent("the tracker that we start leaves git's index as it is", async ({ project, expect }) => {
  await project.commit("Add a file", { "a.txt": "one\n" });
  await utimes(join(project.root, "a.txt"), 1, 1);
  const index = () => readFile(join(project.root, ".git/index"));
  const before = await index();
  const { dashboard, api } = await watch(project);
  await dashboard.call("POST", `${api}/issues`, { title: "Made in the page, on a branch" });
  expect(await index()).toEqual(before);
});

test.concurrent("the tracker that we start runs no filter, even one that is set up later", async ({
  project,
  expect,
}) => {
  const { dashboard, api } = await watch(project);
  const hasRun = await plantFilter(project, "late");
  await dashboard.call("POST", `${api}/issues`, { title: "Made in the page, on a branch" });
  expect(hasRun()).toBe(false);
});

test.concurrent("an inherited repository stands in for no project's own", async ({ project, sandbox, expect }) => {
  const other = await sandbox.project("other");
  await project.git("switch", "--quiet", "--create", "mine");
  await project.write({ "src/a.txt": "" });
  const env = {
    GIT_DIR: join(other.root, ".git"),
    GIT_WORK_TREE: other.root,
    GIT_INDEX_FILE: join(other.root, ".git/index"),
  };
  const dashboard = await startDashboard(sandbox, [], { cwd: join(project.root, "src"), env });
  const tab = await (await dashboard.connect()).ready();
  expect(tab.projects.map(({ root }) => root)).toEqual([project.root]);
  await dashboard.call("POST", `${tab.api(project)}/issues`, { title: "Made in the page, on a branch" });
  expect(await project.json("export")).toMatchObject([{ issue: { created_branch: "mine" } }]);
});

test.concurrent("a git from before 2.31 runs no filter", async ({ project, sandbox, expect }) => {
  const look = await uncommitted(project);
  const hasRun = await plantFilter(project, "it's");
  await wrapGit(sandbox, "unset GIT_CONFIG_COUNT");
  expect(await look()).toMatchObject({ uncommitted: ["a.txt"], notes: [] });
  expect(hasRun()).toBe(false);
});

test.concurrent("a filter with = in its name does not run", async ({ project, expect }) => {
  const look = await uncommitted(project);
  const hasRun = await plantFilter(project, "a=b");
  await look();
  expect(hasRun()).toBe(false);
});

test.concurrent("a git that is too old is named, with the version that is needed", async ({
  project,
  sandbox,
  expect,
}) => {
  const look = await uncommitted(project);
  await wrapGit(sandbox, '[ "$1" = --version ] && echo "git version 2.9.3 (Apple Git-75)" && exit');
  expect(await look()).toMatchObject({ version: "", reason: expect.stringMatching(/git 2\.9\.3 is too old.*2\.15/) });
});

test.concurrent("td-lite's server needs a token that is not in the process list", async ({ sandbox, expect }) => {
  const project = await sandbox.project("lite", tdLite);
  await watch(project);
  const { pid, port } = await readPortFile(project);
  const { stdout } = await sandbox.run(["ps", "-ww", "-o", "args=", "-p", String(pid)]);
  expect(stdout).toContain("serve");
  expect(stdout).not.toMatch(/[0-9a-f]{64}/);
  expect((await fetch(`http://127.0.0.1:${port}/v1/sessions`)).status).toBe(401);
});
