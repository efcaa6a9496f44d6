import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdir, readdir, readFile, readlink, stat, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { exported, onFullDisk, refusal, storeOf } from "./support.ts";

const LARGE = { description: "x".repeat(20_000) };
const contentOf = (project: ScratchProject, name: string) => readFile(join(project.root, name), "utf8");

test("an export onto a full disk leaves the earlier one, and nothing else", async ({ project }) => {
  await project.seed([LARGE]);
  await project.write({ "backups/issues.json": "The earlier backup" });
  const { code, stderr } = await onFullDisk(project, 1, ["export", "-o", "backups/issues.json"]);
  expect(await contentOf(project, "backups/issues.json")).toBe("The earlier backup");
  expect([code, stderr]).toEqual([1, expect.stringContaining("backups/issues.json: the disk is full")]);
  expect(await readdir(join(project.root, "backups"))).toEqual(["issues.json"]);
});

test("an export that is redirected onto a full disk fails", async ({ project }) => {
  await project.seed([LARGE]);
  const { code, stderr } = await onFullDisk(project, 1, ["export"], { redirect: "> issues.json" });
  expect([code, stderr]).toEqual([1, expect.stringContaining("cut short: the disk is full")]);
});

test("a write whose output meets a full disk succeeds, since it is saved", async ({ project }) => {
  await project.write({ "output.txt": "x".repeat(2 ** 20) });
  const { code, stderr } = await onFullDisk(project, 1000, ["create", "Saved, untold"], { redirect: ">> output.txt" });
  expect([code, stderr]).toEqual([0, expect.stringContaining("saved, but the output is cut short")]);
  expect(await exported(project)).toHaveLength(1);
});

test("a write whose warning nobody reads succeeds", async ({ project, sandbox }) => {
  const [file, ...leading] = project.tracker.command;
  const writer = spawn(file, [...leading, "create", "Short"], { cwd: project.root, env: sandbox.env });
  writer.stderr.destroy();
  expect((await once(writer, "exit"))[0]).toBe(0);
});

test("an export keeps the permissions of the file that it replaces", async ({ project }) => {
  await project.write({ "private.json": "" });
  await chmod(join(project.root, "private.json"), 0o600);
  await project.td("export", "-o", "private.json");
  expect((await stat(join(project.root, "private.json"))).mode & 0o777).toBe(0o600);
});

test("an export goes through a link, whether or not its target exists", async ({ project }) => {
  await symlink("target.json", join(project.root, "link.json"));
  for (const title of ["The target is made", "The target is replaced"]) {
    await project.create(title);
    await project.td("export", "-o", "link.json");
    expect(await contentOf(project, "target.json")).toContain(title);
  }
});

test("an export to /dev/stdout prints the issues and nothing else", async ({ project }) => {
  await project.seed([{}]);
  expect(await project.td("export", "-o", "/dev/stdout")).toBe(await project.td("export"));
});

test("an export reaches the reader of a named pipe", async ({ project, sandbox }) => {
  const [id = ""] = await project.seed([{}]);
  await sandbox.run(["mkfifo", join(project.root, "pipe")]);
  const [read] = await Promise.all([contentOf(project, "pipe"), project.td("export", "-o", "pipe")]);
  expect(read).toContain(id);
});

test("an export never overwrites the store", async ({ project }) => {
  await project.seed([{}]);
  expect(await refusal(project, "export", "-o", storeOf(project))).toContain("own store");
  expect(await exported(project)).toHaveLength(1);
});

test("settings that are a link stay one", async ({ project }) => {
  const link = join(project.root, ".td-lite/config.json");
  await project.write({ "team.json": "{}" });
  await symlink("../team.json", link);
  await project.td("feature", "set", "review_policy_mode", "strict");
  expect(await readlink(link)).toBe("../team.json");
  expect(await contentOf(project, "team.json")).toContain("strict");
});

test("init on a full disk leaves no half line in .gitignore", async ({ project: { tracker }, sandbox }) => {
  const project = new ScratchProject(sandbox, join(sandbox.path, "new"), tracker);
  await mkdir(project.root);
  await project.git("init", "--quiet");
  const before = "a\n".repeat(254);
  await project.write({ ".gitignore": before });
  expect((await onFullDisk(project, 1, ["init"])).code).toBe(1);
  expect(await contentOf(project, ".gitignore")).toBe(before);
});
