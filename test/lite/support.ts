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

/** What a command that must fail says. */
export async function refusal(project: ScratchProject, ...args: string[]): Promise<string> {
  const { code, stderr } = await project.attempt(args);
  expect(code, args.join(" ")).toBe(1);
  return stderr;
}
