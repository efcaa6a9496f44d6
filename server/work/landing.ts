import { addUp, type Change, changesOfBranch, changesOfCommits, changesToFiles, hashOf } from "#server/git/changes.ts";
import { countApart, listRange } from "#server/git/commits.ts";
import type { Folder } from "#server/git/git.ts";
import { hashesAt, mergeFile } from "#server/git/objects.ts";
import type { Branch, Repository } from "#server/git/repository.ts";
import { takeSnapshot } from "#server/git/snapshot.ts";
import { changesSince } from "#server/git/version.ts";
import type { Landing } from "#shared/review.ts";
import { shellWord } from "#shared/shell.ts";
import type { Found } from "./find.ts";
import { isBase } from "./place.ts";

/** Whether approved work has been merged. Squashes and rebases make new commits, so in the end its files decide. */

/** Each costs a few runs of git. */
const MOST_MERGED_FILES = 50;

const pathsOf = (changes: Change[]) => changes.map(({ path }) => path);
const startOf = ({ path, before }: Change) => `${hashOf(before)} ${path}`;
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

/** With `asks`, git asks about each edit in these files. */
function commitCommand(checkout: string, paths: string[], message: string, asks: boolean): string {
  const on = (...args: string[]) => gitIn(checkout, "--literal-pathspecs", ...args, "--", ...paths);
  if (asks) return `${on("add", "--intent-to-add")} && ${on("commit", "--patch", "-m", message)}`;
  return `${on("update-index", "--add", "--remove")} && ${on("commit", "-m", message)}`;
}

interface Approved extends Pick<Found, "place" | "commits" | "changes" | "isInCommits"> {
  /** For its commit. */
  message: string;
  since: number;
}

type Stage = Partial<Landing> & Pick<Landing, "state">;

/** Undefined if none of it is lying in the checkout. */
async function uncommittedIn(
  checkout: Folder,
  head: string | null | undefined,
  approved: Approved,
): Promise<Stage | undefined> {
  const { commits, changes, message, since } = approved;
  const missing = head ? (await compare(checkout, head, changes, since)).missing : pathsOf(changes);
  const committed = [
    ...(
      await changesOfCommits(
        checkout,
        commits.map(({ sha }) => sha),
      )
    ).values(),
  ].flat();
  // What its commits did to a file may have been undone since, and then is in no change.
  const undoing = addUp(committed)
    .filter(({ path }) => !pathsOf(changes).includes(path))
    .map(({ path, before, after }) => ({ path, before: after, after: before }));
  const ends = new Set([...changes, ...undoing].map(resultOf));
  const starts = new Set([...changes.map(startOf), ...committed.map(resultOf)]);
  const isLying = (file: Change) =>
    missing.includes(file.path) || undoing.some((change) => resultOf(change) === resultOf(file));
  const files = (await takeSnapshot(checkout)).files.filter(isLying);
  if (files.length === 0) return undefined;
  const unapproved = pathsOf(files.filter((file) => !starts.has(startOf(file)) || !ends.has(resultOf(file))));
  return {
    state: "uncommitted",
    unapproved,
    command: commitCommand(checkout.path, pathsOf(files), message, unapproved.length > 0),
  };
}

/** If its branch has gone on since, the last approved commit is what to merge. */
async function unmergedIn(
  folder: Folder,
  side: Branch | undefined,
  base: Branch,
  { commits, changes }: Approved,
): Promise<Stage> {
  const last = commits.at(-1)?.sha;
  const [tip, onto] = [side?.tip ?? last, base.tip];
  if (!tip || !onto) return { state: "unmerged" };
  const beyond = async (sha: string) => changesSince(folder, changes, await changesOfBranch(folder, sha, onto));
  const unapproved = [...new Set(pathsOf(await beyond(tip)))];
  const source = unapproved.length === 0 ? (side?.name ?? tip) : last && (await beyond(last)).length === 0 && last;
  const where = base.checkout ?? folder.path;
  const toBase = base.checkout ? "" : `${gitIn(where, "switch", base.name)} && `;
  const command = source ? toBase + gitIn(where, "merge", source) : "";
  return { state: "unmerged", ...(await countApart(folder, tip, onto)), unapproved, command };
}

export async function findLanding(repository: Repository, approved: Approved): Promise<Landing> {
  const { place, commits, changes, isInCommits, since } = approved;
  const { folder, bases, current } = repository;
  const base = bases[0] ?? current;
  const tips = [...new Set(bases.flatMap(({ tip }) => tip ?? []))];
  const side = repository.branches.find((branch) => branch.name === place.branch && !isBase(repository, branch));
  const merged: Landing = {
    state: "merged",
    branch: side?.name ?? null,
    base: base?.name ?? "",
    ahead: 0,
    behind: 0,
    conflicts: [],
    unapproved: [],
    command: "",
  };

  const last = isInCommits && commits.at(-1)?.sha;
  if (last && tips.length > 0 && (await listRange(folder, last, tips, 1)).length === 0) return merged;
  const onBases = await Promise.all(tips.map((tip) => compare(folder, tip, changes, since)));
  if (onBases.some(({ missing }) => missing.length === 0)) return merged;

  const path = side ? side.checkout : (place.checkout ?? base?.checkout);
  const uncommitted = path && (await uncommittedIn({ ...folder, path }, side?.tip ?? base?.tip, approved));
  if (uncommitted) return { ...merged, ...uncommitted };
  const unmerged = base && (await unmergedIn(folder, side, base, approved));
  return { ...merged, state: "unmerged", ...unmerged, conflicts: onBases[0]?.conflicts ?? [] };
}
