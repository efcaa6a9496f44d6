import { existsSync } from "node:fs";
import { type Folder, git, splitOutput } from "./git.ts";

/** Where an agent's work lies. */
export interface Place {
  /** Null when the agent's branch is unknown or gone, and the project's own checkout stands in for it. */
  branch: string | null;
  /** Null before the repository's first commit. */
  tip: string | null;
  /** The folder in which the branch is checked out, if any. */
  checkout: Folder | null;
}

async function listWorktrees(root: Folder) {
  const blocks = splitOutput(await git(root, ["worktree", "list", "--porcelain"]), "\n\n");
  return blocks.map((block) => {
    const head = /^HEAD (?!0+$)(.+)$/m.exec(block)?.[1] ?? null;
    // td's name for a detached head.
    const branch = /^branch refs\/heads\/(.+)$/m.exec(block)?.[1] ?? `detached-${head?.slice(0, 8)}`;
    return { path: /^worktree (.+)$/m.exec(block)?.[1] ?? "", head, branch };
  });
}

async function listBranches(root: Folder): Promise<Map<string, string>> {
  const output = await git(root, ["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads"]);
  return new Map(splitOutput(output, "\n").map((line) => line.split(" ") as [string, string]));
}

export async function topLevel(root: Folder): Promise<Folder> {
  return { ...root, path: (await git(root, ["rev-parse", "--show-toplevel"])).replace(/\n$/, "") };
}

/** Finds the first of `branches` that still exists. The names are looked up here, and never given to git. */
export async function findPlace(root: Folder, branches: string[]): Promise<Place> {
  const [worktrees, tips, top] = await Promise.all([listWorktrees(root), listBranches(root), topLevel(root)]);
  for (const branch of branches) {
    const worktree = worktrees.find((candidate) => candidate.branch === branch && existsSync(candidate.path));
    const tip = worktree?.head ?? tips.get(branch);
    if (tip) return { branch, tip, checkout: worktree ? { ...root, path: worktree.path } : null };
  }
  const own = worktrees.find(({ path }) => path === top.path) ?? worktrees[0];
  return { branch: null, tip: own?.head ?? null, checkout: top };
}
