import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Folder, git, splitOutput } from "./git.ts";

/** A branch, local or remote, or the head of a worktree that is on none. */
export interface Branch {
  name: string;
  /** Null before its first commit. */
  tip: string | null;
  /** Of the tip, in epoch milliseconds. */
  time: number;
  isRemote: boolean;
  /** The folder in which it is checked out, if any. */
  checkout: string | null;
}

/** A repository as it is at one moment. */
export interface Repository {
  /** The top of the project's own checkout, or the bare repository. */
  folder: Folder;
  /** The project's part of it: empty, or a path that ends in a slash. */
  prefix: string;
  /** Its `.git` folder, and the object folder in that. */
  gitFolder: string;
  objects: string;
  branches: Branch[];
  /** The branches that work is merged into, the likeliest first. */
  bases: Branch[];
  /** The branch of the project's own checkout. */
  current: Branch | undefined;
  /** In a shallow clone, the commits whose parents are missing. */
  shallow: Set<string>;
}

export type ObjectStore = Pick<Repository, "folder" | "gitFolder">;

const USUAL_BASES = ["main", "master", "trunk", "develop", "dev"];

/** As td calls the branch of a detached head. */
const DETACHED = "detached-";

export const withoutRemote = ({ name, isRemote }: Branch) => (isRemote ? name.replace(/^[^/]+\//, "") : name);

async function listRefs(root: Folder) {
  const format = "--format=%(refname) %(objectname) %(committerdate:unix) %(symref)";
  const lines = splitOutput(await git(root, ["for-each-ref", format, "refs/heads", "refs/remotes"]), "\n");
  return lines.map((line) => {
    const [ref = "", tip = "", time, target = ""] = line.split(" ");
    const name = ref.replace(/^refs\/\w+\//, "");
    return { name, tip, time: Number(time) * 1000, isRemote: ref.startsWith("refs/remotes/"), target };
  });
}

async function listWorktrees(root: Folder) {
  const blocks = splitOutput(await git(root, ["worktree", "list", "--porcelain"]), "\n\n");
  return blocks.flatMap((block) => {
    const tip = /^HEAD (?!0+$)(.+)$/m.exec(block)?.[1] ?? null;
    const name = /^branch refs\/heads\/(.+)$/m.exec(block)?.[1] ?? `${DETACHED}${tip?.slice(0, 8)}`;
    const path = /^worktree (.+)$/m.exec(block)?.[1] ?? "";
    return /^bare$/m.test(block) || !existsSync(path) ? [] : { name, tip, path };
  });
}

async function readLayout(root: Folder) {
  const args = ["rev-parse", "--git-common-dir", "--git-path", "objects", "--git-path", "shallow", "--show-prefix"];
  const [common = "", objects = "", shallow = "", prefix = ""] = (await git(root, args)).split("\n");
  const absolute = (path: string) => resolve(root.path, path);
  const top = absolute(prefix.replace(/[^/]+/g, ".."));
  return { top, prefix, common: absolute(common), objects: absolute(objects), shallow: absolute(shallow) };
}

export async function readRepository(root: Folder): Promise<Repository> {
  const [layout, refs, worktrees] = await Promise.all([readLayout(root), listRefs(root), listWorktrees(root)]);
  const { top, prefix, objects } = layout;
  const byName = new Map<string, Branch>();
  for (const { target, ...ref } of refs) if (!target) byName.set(ref.name, { ...ref, checkout: null });
  for (const { name, tip, path } of worktrees) {
    // In a submodule, git gives its own folder as that of the main worktree.
    const checkout = path === layout.common ? top : path;
    if (!byName.get(name)?.checkout)
      byName.set(name, { time: 0, ...byName.get(name), name, tip, isRemote: false, checkout });
  }
  const branches = [...byName.values()];
  const current = branches.find(({ checkout }) => checkout === top);
  const defaults = refs.flatMap(({ target }) => /^refs\/remotes\/[^/]+\/(.+)/.exec(target)?.[1] ?? []);
  const usual = [...new Set([...defaults, ...USUAL_BASES])].flatMap((name) =>
    branches.filter((branch) => withoutRemote(branch) === name),
  );
  const first = branches.find(({ name }) => name === worktrees[0]?.name);
  const bases = usual.length > 0 ? usual : branches.filter((branch) => branch === first);
  const shallow = new Set(existsSync(layout.shallow) ? splitOutput(readFileSync(layout.shallow, "utf8"), "\n") : []);
  return {
    folder: { ...root, path: top },
    prefix,
    gitFolder: layout.common,
    objects,
    branches,
    bases,
    current,
    shallow,
  };
}
