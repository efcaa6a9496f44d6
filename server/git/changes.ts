import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import { asLines, type Folder, gitOnce, ifGitFails, splitOutput } from "./git.ts";

/** One file, before and after. Each is git's `MODE HASH`, or empty where there is no file. */
export interface Change {
  path: string;
  before: string;
  after: string;
}

const RAW_ENTRY = /([0-9a-f]{40,64})\0|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/gy;
const RAW = ["diff-tree", "-r", "-z", "--raw", "--no-renames"];
const MOST_COMMITS = 200;
const TRACKER_FILES: string[] = Object.values(TRACKER_FOLDERS);

export const toEntry = (mode = "", sha = "") => (/^0*$/.test(mode) ? "" : `${mode} ${sha}`);
export const hashOf = (entry: string) => entry.slice(7);
export const isSubmodule = (entry: string) => entry.startsWith("160000");
/** Some projects commit their tracker, which is nobody's work. */
export const isTrackerFile = (path: string) => path.split("/").some((name) => TRACKER_FILES.includes(name));

const isWork = (path: string) => !isTrackerFile(path);

function parseRaw(output: string, isWanted: (path: string) => boolean): Map<string, Change[]> {
  let changes: Change[] = [];
  const byCommit = new Map([["", changes]]);
  for (const [, commit, oldMode, newMode, oldSha, newSha, path = ""] of output.matchAll(RAW_ENTRY)) {
    if (commit) {
      changes = [];
      byCommit.set(commit, changes);
    } else if (isWanted(path)) {
      changes.push({ path, before: toEntry(oldMode, oldSha), after: toEntry(newMode, newSha) });
    }
  }
  return byCommit;
}

/** By commit. A merge has none. */
export async function changesOfCommits(
  folder: Folder,
  shas: string[],
  isWanted = isWork,
): Promise<Map<string, Change[]>> {
  const output = shas.length > 0 ? await gitOnce(folder, [...RAW, "--root", "--stdin"], { input: asLines(shas) }) : "";
  return parseRaw(output, isWanted);
}

export async function changesBetween(
  folder: Folder,
  before: string,
  after: string,
  isWanted = isWork,
): Promise<Change[]> {
  return parseRaw(await gitOnce(folder, [...RAW, before, after]), isWanted).get("") ?? [];
}

/** What a merge changes on its branch, in the files where it holds lines that neither side had as they stand. */
export async function resolvedIn(folder: Folder, merge: string): Promise<Change[]> {
  const args = ["-c", "core.quotePath=false", "diff-tree", "--cc", "--no-ext-diff", "--no-textconv", merge];
  const [patch, changes] = await Promise.all([gitOnce(folder, args), changesBetween(folder, `${merge}^`, merge)]);
  const paths = new Set(Array.from(patch.matchAll(/^diff --cc (.+)\n(?:[^d@].*\n)*@@@/gm), ([, path]) => path));
  return changes.filter(({ path }) => paths.has(path));
}

/** What the commits on the way to `tip` have done to these files since then. */
export async function changesToFiles(folder: Folder, tip: string, paths: string[], since: number): Promise<Change[]> {
  const input = asLines([
    tip,
    "--",
    ...paths.filter((path) => !path.includes("\n")).map((path) => `:(literal)${path}`),
  ]);
  const args = ["rev-list", `--max-age=${Math.floor(since / 1000)}`, "--reverse", "--full-history", "--stdin"];
  const shas = splitOutput(await gitOnce(folder, args, { input }), "\n").slice(0, MOST_COMMITS);
  return [...(await changesOfCommits(folder, shas)).values()].flat();
}

/** What merging `tip` would bring to `base`. */
export async function changesOfBranch(folder: Folder, tip: string, base: string): Promise<Change[]> {
  const fork = await gitOnce(folder, ["merge-base", tip, base]).catch(ifGitFails(() => base));
  return changesBetween(folder, fork.trim(), tip);
}

/** The one of these commits that holds all the others, if there is one. */
export async function newestOf(folder: Folder, shas: string[]): Promise<string | undefined> {
  const independent = splitOutput(await gitOnce(folder, ["merge-base", "--independent", ...shas]), "\n");
  return independent.length === 1 ? independent[0] : undefined;
}

/**
 * Adds up changes, oldest first. Those of one file join for as long as each goes on from how the last one left it,
 * so that nobody else's lines come in. A copy of an earlier change, as a squash makes, counts once.
 */
export function addUp(changes: Change[]): Change[] {
  const byPath = new Map<string, Change[]>();
  const seen = new Set<string>();
  const keyOf = ({ path, before, after }: Change) => `${before} ${after} ${path}`;
  for (const change of changes) {
    const sums = byPath.get(change.path) ?? [];
    const earlier = sums.findLast(({ after }) => after === change.before);
    if (earlier) earlier.after = change.after;
    else if (!seen.has(keyOf(change))) byPath.set(change.path, [...sums, { ...change }]);
    seen.add(keyOf(change));
  }
  const distinct = new Map([...byPath.values()].flat().map((change) => [keyOf(change), change]));
  return [...distinct.values()].filter(({ before, after }) => before !== after);
}
