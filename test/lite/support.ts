import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { exportEntrySchema } from "#shared/td.ts";
import type { ScratchProject } from "#test/support/project.ts";

export const folderOf = (project: ScratchProject) => join(project.root, project.tracker.folder);
export const storeOf = (project: ScratchProject) => join(folderOf(project), "issues.db");

/** Everything that the project holds, deleted issues too. */
export async function exported(project: ScratchProject) {
  return z.array(exportEntrySchema).parse(JSON.parse(await project.td("export", "--all")) ?? []);
}

/** Runs a command where no file can grow past `blocks`, as on a full disk. Unlike permissions, that stops root too. */
export function onFullDisk(
  project: ScratchProject,
  blocks: number,
  args: string[],
  { input = "", redirect = "" } = {},
) {
  const shell = ["/bin/sh", "-c", `ulimit -f ${blocks}; exec "$@" ${redirect}`, "sh"];
  return project.sandbox.run([...shell, ...project.tracker.command, ...args], { cwd: project.root, input });
}

/** A shell whose commands first run `source`. */
export async function withPreload(project: ScratchProject, source: string, session = "agent") {
  const preload = join(project.sandbox.path, `${crypto.randomUUID()}.cjs`);
  await writeFile(preload, source);
  return project.as(session, { env: { NODE_OPTIONS: `--require "${preload}"` } });
}

export const MOMENTS = ["before BEGIN IMMEDIATE", "after BEGIN IMMEDIATE", "before COMMIT", "after COMMIT"] as const;

/** A shell whose commands stop at one moment of their first write, until `script` has run. */
export function interrupted(project: ScratchProject, moment: (typeof MOMENTS)[number], script: string) {
  const source = `const { prototype } = require(${JSON.stringify(createRequire(import.meta.url).resolve("libsql"))});
    const { exec } = prototype;
    let [writing, done] = [false, false];
    function reach(moment) {
      if (!writing || done || moment !== ${JSON.stringify(moment)}) return;
      done = true;
      require("node:child_process").execSync(${JSON.stringify(script)});
    }
    prototype.exec = function (statement) {
      writing ||= statement === "BEGIN IMMEDIATE";
      reach("before " + statement);
      exec.call(this, statement);
      reach("after " + statement);
    };
    process.on("exit", () => done || (process.exitCode = 99));`;
  return withPreload(project, source);
}

/** What a command that must fail says. */
export async function refusal(project: ScratchProject, ...args: string[]): Promise<string> {
  const { code, stderr } = await project.attempt(args);
  expect(code, args.join(" ")).toBe(1);
  return stderr;
}
