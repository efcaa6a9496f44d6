import { type Change, changesToFiles, hashOf } from "#server/git/changes.ts";
import { countApart, listRange } from "#server/git/commits.ts";
import type { Folder } from "#server/git/git.ts";
import { hashesAt, mergeFile } from "#server/git/objects.ts";
import type { Repository } from "#server/git/repository.ts";
import { takeSnapshot } from "#server/git/snapshot.ts";
import type { Landing } from "#shared/review.ts";
import { shellWord } from "#shared/shell.ts";
import type { Found } from "./find.ts";
import { isBase } from "./place.ts";

/** Whether approved work has been merged. Squashes and rebases make new commits, so in the end its files decide. */

/** Each costs a few runs of git. */
const MOST_MERGED_FILES = 50;

const pathsOf = (changes: Change[]) => changes.map(({ path }) => path);
const resultOf = ({ path, after }: Change) => `${hashOf(after)} ${path}`;

/** The changes that a commit does not hold, and has not held since then. */
async function compare(folder: Folder, tip: string, changes: Change[], since: number) {
  const there = await hashesAt(folder, tip, pathsOf(changes));
  const hashThere = (path: string) => there.get(path) ?? "";
  const differing = changes.filter(({ path, after }) => hashThere(path) !== hashOf(after));
  const history = differing.length > 0 ? await changesToFiles(folder, tip, pathsOf(differing), since) : [];
  const held = new Set(history.map(resultOf));
  const result = { missing: [] as string[], conflicts: [] as string[] };
  let merges = 0;
  for (const { path, before, after } of differing.filter((change) => !held.has(resultOf(change)))) {
    const ours = hashThere(path) && `${(before || after).slice(0, 6)} ${hashThere(path)}`;
    if (ours !== before && ++merges > MOST_MERGED_FILES) continue;
    const merged = await mergeFile(folder, { base: before, ours, theirs: after });
    if (merged === null) result.conflicts.push(path);
    if (merged === null || hashOf(merged) !== hashOf(ours)) result.missing.push(path);
  }
  return result;
}

const gitIn = (folder: string, ...args: string[]) => ["git", "-C", folder, ...args].map(shellWord).join(" ");

interface Approved extends Pick<Found, "place" | "commits" | "changes" | "isInCommits"> {
  /** For its commit. */
  message: string;
  since: number;
}

export async function findLanding(repository: Repository, approved: Approved): Promise<Landing> {
  const { place, commits, changes, message, since } = approved;
  const { folder, bases, current } = repository;
  const target = bases[0] ?? current;
  const base = target?.name ?? "";
  const tips = [...new Set(bases.flatMap(({ tip }) => tip ?? []))];
  const side = repository.branches.find((branch) => branch.name === place.branch && !isBase(repository, branch));
  const landing: Landing = {
    state: "merged",
    branch: side?.name ?? null,
    base,
    ahead: 0,
    behind: 0,
    conflicts: [],
    command: "",
  };

  const last = commits.at(-1)?.sha;
  if (last && approved.isInCommits && tips.length > 0 && (await listRange(folder, last, tips, 1)).length === 0)
    return landing;
  const onBases = await Promise.all(tips.map((tip) => compare(folder, tip, changes, since)));
  if (onBases.some(({ missing }) => missing.length === 0)) return landing;

  const head = side?.tip ?? target?.tip;
  const missing = head ? (await compare(folder, head, changes, since)).missing : pathsOf(changes);
  const checkout = side ? side.checkout : (place.checkout ?? target?.checkout);
  const dirty = checkout && missing.length > 0 ? (await takeSnapshot({ ...folder, path: checkout })).files : [];
  const paths = pathsOf(dirty).filter((path) => missing.includes(path));
  if (checkout && paths.length > 0) {
    const literal = (...args: string[]) => gitIn(checkout, "--literal-pathspecs", ...args, "--", ...paths);
    const add = gitIn(checkout, "update-index", "--add", "--remove", "--", ...paths);
    return { ...landing, state: "uncommitted", command: `${add} && ${literal("commit", "-m", message)}` };
  }

  const tip = side?.tip ?? last;
  const apart = tip && target?.tip ? await countApart(folder, tip, target.tip) : {};
  const where = target?.checkout ?? folder.path;
  const toBase = target?.checkout ? "" : `${gitIn(where, "switch", base)} && `;
  const merge = tip && toBase + gitIn(where, "merge", side?.name ?? tip);
  return { ...landing, ...apart, state: "unmerged", conflicts: onBases[0]?.conflicts ?? [], command: merge ?? "" };
}
