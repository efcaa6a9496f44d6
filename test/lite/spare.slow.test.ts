import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile, cp, mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { watch } from "#test/server/support.ts";
import { ScratchProject } from "#test/support/project.ts";
import { readPortFile, Serve } from "#test/support/serve.ts";
import { test } from "#test/support/vitest.ts";
import { exported, folderOf, interrupted, MOMENTS, refusal, storeOf } from "./support.ts";

/** Git gives up if a running server makes its journal in the folder just then. */
const clean = (project: ScratchProject) =>
  expect.poll(() => project.sandbox.run(["git", "clean", "-ffdx"], { cwd: project.root })).toMatchObject({ code: 0 });
const titles = async (project: ScratchProject) => (await exported(project)).map(({ issue }) => issue.title);
const at = ({ sandbox, tracker }: ScratchProject, root: string) => new ScratchProject(sandbox, root, tracker);
const spareOf = async (project: ScratchProject) => /^Spare: (.*)/m.exec(await project.td("info"))?.[1] ?? "";

test.for(["-dfx", "-ffdx", "-dfX"])("git clean %s loses nothing, however often", async (flags, { project }) => {
  for (const title of ["Before the first clean", "Before the second clean"]) {
    await project.submit(title);
    const before = await exported(project);
    await project.git("clean", flags);
    expect(await exported(project)).toEqual(before);
  }
});

test("the review policy comes back with the issues", async ({ project }) => {
  await project.td("feature", "set", "review_policy_mode", "strict");
  await clean(project);
  expect(await project.td("feature", "get", "review_policy_mode")).toContain("=strict");
});

test("init after a clean finds the project, and says what it put back", async ({ project }) => {
  await clean(project);
  expect(await project.attempt(["init"])).toMatchObject({
    stdout: expect.stringContaining("Already set up"),
    stderr: expect.stringContaining(`put back ${storeOf(project)}`),
  });
});

test("the folder that comes back is ignored by git", async ({ project }) => {
  await project.commit("Ignore nothing", { ".gitignore": "" });
  await clean(project);
  await project.td("list");
  expect(await project.git("status", "--porcelain")).toBe("");
});

test.for(["src", "../worktree"])("a command in %s finds the cleaned project", async (folder, { project }) => {
  await project.commit("Add a folder", { "src/main.ts": "" });
  await project.git("worktree", "add", "../worktree");
  await project.create("Kept in the main checkout");
  await clean(project);
  expect(await titles(at(project, join(project.root, folder)))).toEqual(["Kept in the main checkout"]);
});

test("commands that race after a clean all write to the one store", async ({ project }) => {
  await project.create("From before");
  await clean(project);
  await Promise.all([1, 2, 3, 4, 5, 6].map((index) => project.create(`Racer ${index}`)));
  await clean(project);
  expect(await titles(project)).toHaveLength(7);
});

test("cleans that race with writers lose nothing that was acknowledged", async ({ project, sandbox }) => {
  const acknowledged: string[] = [];
  const failures: string[] = [];
  const write = async (writer: number) => {
    for (let round = 0; round < 15; round++) {
      const title = `Writer ${writer}, round ${round}`;
      const { code, stderr } = await project.attempt(["create", title]);
      if (code === 0) acknowledged.push(title);
      else failures.push(`${title}: ${stderr}`);
    }
  };
  let writing = true;
  const cleaning = (async () => {
    // Git fails if the folder fills again while it empties it.
    while (writing) await sandbox.run(["git", "clean", "-ffdx"], { cwd: project.root });
  })();
  await Promise.all([1, 2, 3].map(write));
  writing = false;
  await cleaning;
  expect(acknowledged, failures.join("")).not.toEqual([]);
  expect((await titles(project)).sort(), failures.join("")).toEqual(acknowledged.sort());
});

test("a project whose path has the characters of a URL opens", async ({ sandbox }) => {
  const project = await sandbox.project("what? 100% #1 é");
  await project.create("In an odd place");
  await clean(project);
  expect(await titles(project)).toEqual(["In an odd place"]);
});

test("a write whose journal is cleaned away is acknowledged, since it is saved", async ({ project }) => {
  await (await interrupted(project, "before COMMIT", "rm .td-lite/issues.db-journal")).create("Without a journal");
  expect(await titles(project)).toEqual(["Without a journal"]);
});

test.for(MOMENTS)("a write that meets a clean %s is acknowledged, and saved once", async (moment, { project }) => {
  await (await interrupted(project, moment, "git clean -ffdx")).create("Written during a clean");
  expect(await titles(project)).toEqual(["Written during a clean"]);
});

test("a saved write is acknowledged even if the folder cannot be put back", async ({ project }) => {
  const agent = await interrupted(project, "after COMMIT", "git clean -ffdx; touch .td-lite");
  await agent.create("Saved just in time");
  await rm(folderOf(project));
  expect(await titles(project)).toEqual(["Saved just in time"]);
});

test("a saved write is acknowledged even if a copy takes the store's place at once", async ({ project }) => {
  await (await interrupted(project, "after COMMIT", "mv .td-lite ../moved")).create("Saved just in time");
  expect(await titles(project)).toEqual(["Saved just in time"]);
});

test("a write whose store is replaced before it has the lock fails, and is saved nowhere", async ({ project }) => {
  const agent = await interrupted(project, "before BEGIN IMMEDIATE", "mv .td-lite ../moved; cp -r ../moved .td-lite");
  expect(await refusal(agent, "create", "Too late")).toContain("Nothing was changed");
  expect(await titles(project)).toEqual([]);
});

test("a command whose later step fails has still succeeded, and warns", async ({ project }) => {
  const id = await project.create("Focused, but not shown");
  const agent = await interrupted(project, "after COMMIT", "git clean -ffdx; touch .td-lite");
  expect(await agent.attempt(["resume", id])).toMatchObject({ code: 0, stderr: expect.stringContaining("is saved") });
});

test("a clean in the middle of an approval does not relax the review policy", async ({ project }) => {
  await project.td("feature", "set", "review_policy_mode", "strict");
  const id = await project.submit("Waits for a stranger's review");
  const agent = await interrupted(project, "after BEGIN IMMEDIATE", "rm .td-lite/config.json");
  await refusal(agent, "approve", id, "--reviewed-by", "nobody");
  expect((await project.json("show", id)).status).toBe("in_review");
});

test("a new review policy survives a clean that comes before its command has ended", async ({ project }) => {
  const agent = await interrupted(project, "before COMMIT", "git clean -ffdx");
  await agent.td("feature", "set", "review_policy_mode", "strict");
  expect(await project.td("feature", "get", "review_policy_mode")).toContain("=strict");
});

test("a running server goes on, and what it acknowledges survives the next clean", async ({ project }) => {
  const serve = await Serve.start(project);
  await clean(project);
  await serve.create({ title: "Written between two cleans" });
  await serve.stop("SIGKILL");
  await clean(project);
  expect(await titles(project)).toEqual(["Written between two cleans"]);
});

test("a running server can be found again after a clean", async ({ project }) => {
  const serve = await Serve.start(project, ["--interval", "50ms"]);
  await clean(project);
  await expect.poll(() => readPortFile(project)).toMatchObject({ port: serve.port });
});

test("a running dashboard keeps its issues, and takes writes from both sides", async ({ project }) => {
  const id = await project.create("From before the clean");
  const { dashboard, tab, issue, row } = await watch(project);
  await clean(project);
  await dashboard.call("POST", `${issue(id)}/comments`, { text: "Still here" });
  const fresh = await project.create("From after the clean");
  await tab.until(() => row(id) && row(fresh));
  expect(await project.td("comments", id)).toContain("Still here");
});

test("a dashboard that starts after a clean shows the project", async ({ project }) => {
  const id = await project.create("From before the clean");
  await clean(project);
  expect((await watch(project)).row(id)).toBeDefined();
});

test("a store that had no spare gains one from a mere read", async ({ project }) => {
  await rm(storeOf(project));
  await copyFile(join(import.meta.dirname, "samples/v1.db"), storeOf(project));
  const before = await exported(project);
  await clean(project);
  expect(await exported(project)).toEqual(before);
});

test("a store that another has replaced stays beside the spare", async ({ project }) => {
  await project.create("In the store that was replaced");
  await rm(storeOf(project));
  await project.write({ ".td-lite/issues.db": "" });
  const spare = await spareOf(project);
  const kept = (await readdir(spare)).find((name) => name.includes("replaced")) ?? "";
  expect(await readFile(join(spare, kept), "latin1")).toContain("In the store that was replaced");
});

test("a project that was moved and then cleaned comes back in its new place", async ({ project }) => {
  await project.create("Moves along");
  const moved = at(project, `${project.root}-moved`);
  await rename(project.root, moved.root);
  await clean(moved);
  expect(await titles(moved)).toEqual(["Moves along"]);
});

test("a copy of a project has a spare of its own", async ({ project }) => {
  await project.create("In both");
  const copy = at(project, `${project.root}-copy`);
  await cp(project.root, copy.root, { recursive: true, preserveTimestamps: true });
  await project.create("In the original");
  await copy.create("In the copy");
  await Promise.all([clean(project), clean(copy)]);
  expect([await titles(project), await titles(copy)]).toEqual([
    ["In both", "In the original"],
    ["In both", "In the copy"],
  ]);
});

test("a tracker folder that was moved away shares nothing with the one that comes back", async ({ project }) => {
  await project.create("In both");
  const other = at(project, `${project.root}-other`);
  await mkdir(other.root);
  await rename(folderOf(project), folderOf(other));
  await project.create("Written afterwards");
  expect([await titles(project), await titles(other)]).toEqual([["In both", "Written afterwards"], ["In both"]]);
});

test.for([["."], [".git", ".td-lite"]])("a new repository in place of %s starts empty", async (gone, { project }) => {
  await project.create("Belongs to the old one");
  for (const name of gone) await rm(join(project.root, name), { recursive: true });
  expect(await titles(await project.sandbox.project())).toEqual([]);
});

test("removing the spare and the folder deletes the project, and ends its server", async ({ project }) => {
  const serve = await Serve.start(project, ["--interval", "50ms"]);
  const spare = await spareOf(project);
  serve.process.kill("SIGSTOP");
  for (const path of [spare, folderOf(project)]) await rm(path, { recursive: true });
  serve.process.kill("SIGCONT");
  await once(serve.process, "exit");
  expect(await refusal(project, "list")).toContain("no td-lite project");
});

test("a project that td has taken over does not come back", async ({ project }) => {
  await mkdir(join(project.root, ".todos"));
  await rename(folderOf(project), `${folderOf(project)}.moved`);
  expect(await refusal(project, "list")).toContain("has moved to td");
  expect(existsSync(folderOf(project))).toBe(false);
});

test("a project on another file system than the home folder is protected too", async ({ project, sandbox }) => {
  // Where there is no /dev/shm, this is one more project on the same file system.
  const HOME = await mkdtemp(join(existsSync("/dev/shm") ? "/dev/shm" : sandbox.path, "td-tower-test-"));
  sandbox.onDispose(() => rm(HOME, { recursive: true }));
  await rm(await spareOf(project), { recursive: true });
  const elsewhere = project.as("agent", { env: { HOME } });
  await elsewhere.create("On another disk");
  await clean(project);
  expect(await titles(elsewhere)).toEqual(["On another disk"]);
});

test("where no spare can be made, commands work and init warns", async ({ project }) => {
  const homeless = project.as("agent", { env: { HOME: join(project.root, ".gitignore") } });
  await homeless.create("Written without a spare");
  expect((await homeless.attempt(["init"])).stderr).toContain("its spare cannot be made");
});
