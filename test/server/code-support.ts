import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { CodeChoice, Diff, ReviewData } from "#shared/review.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { watch } from "./support.ts";

export const numbered = (count: number, word = "line") =>
  Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join("");

/** Each file's path, then its added and removed lines. */
const linesIn = ({ files }: Diff) =>
  files.map(({ path, hunks }) =>
    [path, ...hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)))].join(" "),
  );

/** An agent in a worktree of its own, on a new branch. */
export async function inWorktree(project: ScratchProject, branch: string, from = "main") {
  const cwd = join(project.sandbox.path, branch.replaceAll("/", "-"));
  await project.git("worktree", "add", "--quiet", "-b", branch, cwd, from);
  return Object.assign(project.as(`agent-${branch}`, { cwd }), { cwd });
}

export async function begin(
  agent: ScratchProject,
  title = "Some work for an agent",
  ...flags: string[]
): Promise<string> {
  const id = await agent.create(title, ...flags);
  await agent.td("start", id);
  return id;
}

/** A dashboard, as the review screen uses it. */
export async function review(project: ScratchProject) {
  const watched = await watch(project);
  const { dashboard, issue, tab, api } = watched;
  const data = (id: string): Promise<ReviewData> => dashboard.call("GET", `${issue(id)}/review`);
  const lines = async (id: string, version: string, since?: string) =>
    linesIn(
      await dashboard.call("GET", `${issue(id)}/diff?${new URLSearchParams({ version, ...(since && { since }) })}`),
    );
  const stateFolder = join(project.sandbox.home, ".local/share/td-tower/projects", tab.projects[0]?.id ?? "");
  function countSnapshots(id: string): number {
    try {
      return JSON.parse(readFileSync(join(stateFolder, `work/issues/${id}.json`), "utf8")).snapshots.length;
    } catch {
      return 0;
    }
  }
  return {
    ...watched,
    data,
    lines,
    stateFolder,
    async shown(id: string) {
      const { work } = await data(id);
      return { ...work, subjects: work.commits.map(({ subject }) => subject), lines: await lines(id, work.version) };
    },
    async sinceRejection(id: string) {
      const { version, rejected } = (await data(id)).work;
      return rejected === null ? null : lines(id, version, rejected);
    },
    /** A verdict on the code as it is now, or on the given version of it. */
    async judge(id: string, name: "approve" | "reject", version?: string) {
      const code = version ?? (await data(id)).work.version;
      const { seen } = await dashboard.call("GET", issue(id));
      return dashboard.request("POST", `${issue(id)}/transitions/${name}`, {
        seen: { ...seen, code },
        reason: name === "reject" ? "Not yet" : undefined,
      });
    },
    /** Runs a command that moves an issue, and gives td-tower the moment that a real agent would. */
    async seen(agent: ScratchProject, command: string, id: string) {
      const before = countSnapshots(id);
      await agent.td(command, id);
      await expect.poll(() => countSnapshots(id)).toBeGreaterThan(before);
    },
    choose: (id: string, choice: CodeChoice | null) => dashboard.request("PUT", `${issue(id)}/code`, { choice }),
    unlanded: () => dashboard.call("GET", `${api}/unlanded`),
  };
}
