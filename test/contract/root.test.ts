import { mkdir, realpath, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, vi } from "vitest";
import { BASE_DIR } from "#shared/markers.ts";
import { findRoot } from "#shared/node/root.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { Serve } from "#test/support/serve.ts";
import { test } from "./served.ts";

afterEach(() => vi.unstubAllEnvs());

async function folder(...parts: string[]): Promise<string> {
  await mkdir(join(...parts), { recursive: true });
  return join(...parts);
}

/** Checks that we and the tracker agree on where `start` leads: to `project`, or to no project. */
async function expectRoot(project: ScratchProject, start: string, found: boolean): Promise<void> {
  vi.stubEnv("HOME", project.sandbox.home);
  expect(findRoot(start, [project.tracker.folder])).toBe(found ? project.root : undefined);
  const [id] = await project.seed([{}]);
  expect((await project.as("agent", { cwd: start }).attempt(["show", `${id}`, "--json"])).code).toBe(found ? 0 : 1);
}

test("a subfolder, a symlink and a linked worktree lead to the main checkout", async ({ project }) => {
  const link = join(project.sandbox.path, "link");
  const worktree = join(project.sandbox.path, "worktree");
  await symlink(project.root, link);
  await project.git("worktree", "add", "--quiet", "-b", "feature", worktree);
  await expectRoot(project, await folder(link, "src/deep"), true);
  await expectRoot(project, await folder(worktree, "src"), true);
});

test(".td-root redirects, by a relative path and from the top of another repository", async ({ project }) => {
  const other = await folder(project.sandbox.path, "redirected");
  await project.as("agent", { cwd: other }).git("init", "--quiet");
  await writeFile(join(other, ".td-root"), `../${project.name}\r\n`);
  await expectRoot(project, await folder(other, "src"), true);
});

test("an association in the user's settings redirects", async ({ project }) => {
  const other = await folder(project.sandbox.path, "associated");
  const settings = await folder(project.sandbox.home, ".config/td");
  await writeFile(join(settings, "associations.json"), JSON.stringify({ [other]: project.root }));
  await expectRoot(project, other, true);
});

test("a tracker in a subfolder wins there, and outside git parents are not searched", async ({ project }) => {
  const nested = await project.sandbox.project(join(project.name, "packages/nested"));
  await expectRoot(nested, nested.root, true);

  const plain = await folder(project.sandbox.path, "plain");
  await project.as("agent", { cwd: plain }).td("init");
  expect(findRoot(plain, [project.tracker.folder])).toBe(plain);
  await expectRoot(project, await folder(plain, "src"), false);
});

test("the banner names the root that --work-dir or TD_WORK_DIR leads to", async ({ project }) => {
  const start = await folder(project.root, "docs");
  const cwd = project.sandbox.home;
  for (const [flags, env] of [
    [["--work-dir", start], {}],
    [[], { TD_WORK_DIR: start }],
  ] as const) {
    const serve = await Serve.start(project, [...flags], { cwd, env });
    const banner = () => serve.stderr.match(new RegExp(`${BASE_DIR}(.*)\n`))?.[1]?.trim();
    await expect.poll(banner).toBeDefined();
    expect(await realpath(`${banner()}`)).toBe(project.root);
    await serve.stop();
  }
});
