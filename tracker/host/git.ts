import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { childEnvironment } from "#shared/node/environment.ts";

/** What git prints, or undefined if it fails or is missing. */
function git(cwd: string, ...args: string[]): string | undefined {
  // The dashboard withholds the index, so that its looks run none of the repository's filters.
  const index = process.env.GIT_INDEX_FILE !== devNull;
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    env: childEnvironment(process.env, { index }),
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: 2 ** 28,
  });
  return status === 0 ? stdout : undefined;
}

export interface Checkout {
  worktree: string;
  commit: string;
  /** `HEAD` when detached. */
  branch: string;
}

/** Undefined outside git and before the first commit. */
export function readCheckout(cwd: string): Checkout | undefined {
  const output = git(cwd, "rev-parse", "--show-toplevel", "HEAD", "--abbrev-ref", "HEAD");
  const [worktree, commit, branch] = output?.split("\n") ?? [];
  return worktree && commit && branch ? { worktree, commit, branch } : undefined;
}

/** Paths are relative to the top of the worktree. */
export function dirtyFiles(cwd: string): { modified: string[]; untracked: string[] } {
  const entries = (git(cwd, "status", "--porcelain", "-z", "--no-renames") ?? "").split("\0").filter(Boolean);
  const paths = (untracked: boolean) =>
    entries.filter((entry) => entry.startsWith("??") === untracked).map((entry) => entry.slice(3));
  return { modified: paths(false), untracked: paths(true) };
}

export function commitsSince(cwd: string, commit: string): number {
  return Number(git(cwd, "rev-list", "--count", `${commit}..HEAD`) ?? 0);
}

export function diffSince(cwd: string, commit: string) {
  const summary = git(cwd, "diff", "--numstat", "--no-ext-diff", "--no-textconv", `${commit}..HEAD`, "--") ?? "";
  const files = summary
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
  const total = (column: number) => files.reduce((sum, counts) => sum + (Number(counts[column]) || 0), 0);
  return { files_changed: files.length, additions: total(0), deletions: total(1) };
}
