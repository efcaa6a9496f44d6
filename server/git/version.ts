import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { CodeVersion, Size } from "#shared/review.ts";
import { type Change, changesBetween } from "./changes.ts";
import type { GitCommit } from "./commits.ts";
import { type Folder, gitOnce, splitOutput } from "./git.ts";
import { moveOnto, withIndex } from "./objects.ts";

/** From changes to the version that names them, and back. */

const trees = new LRUCache<string, string>({ max: 500, maxSize: 2 ** 23, ttl: 300_000 });

/** git knows the empty tree without storing it. */
const emptyTree = (like: string) => hash(like.length === 40 ? "sha1" : "sha256", "tree 0\0");

export const versionOfCommit = ({ sha, parents }: GitCommit): CodeVersion => `${parents[0] ?? emptyTree(sha)}..${sha}`;

export const pairsOf = (version: CodeVersion) => splitOutput(version, ",").map((pair) => pair.split(".."));

/** A tree of just these files. */
async function writeTree(folder: Folder, changes: Change[], side: "before" | "after"): Promise<string> {
  const input = changes.map((change) => change[side] && `${change[side]}\t${change.path}\0`).join("");
  const key = `${folder.objects}\0${input}`;
  const tree = trees.get(key) ?? (await withIndex(folder, ["--index-info"], ["write-tree", "--missing-ok"], { input }));
  trees.set(key, tree, { size: key.length, noUpdateTTL: true });
  return tree.trim();
}

/** A file's second change, after someone else's, goes into a second pair of trees. */
export async function writeVersion(folder: Folder, changes: Change[]): Promise<CodeVersion> {
  const layers: Change[][] = [];
  const counts = new Map<string, number>();
  for (const change of changes) {
    const depth = counts.get(change.path) ?? 0;
    counts.set(change.path, depth + 1);
    layers[depth] ??= [];
    layers[depth].push(change);
  }
  const pair = (layer: Change[]) =>
    Promise.all([writeTree(folder, layer, "before"), writeTree(folder, layer, "after")]);
  return (await Promise.all(layers.map(pair))).map((sides) => sides.join("..")).join();
}

async function readVersion(folder: Folder, version: CodeVersion): Promise<Change[]> {
  const layers = pairsOf(version).map(([before = "", after = ""]) => changesBetween(folder, before, after));
  return (await Promise.all(layers)).flat();
}

export async function sizeOf(folder: Folder, version: CodeVersion): Promise<Size> {
  const layers = pairsOf(version).map((pair) => gitOnce(folder, ["diff-tree", "-r", "--numstat", "-M", ...pair]));
  const rows = splitOutput((await Promise.all(layers)).join(""), "\n").map((row) => row.split("\t"));
  const sum = (column: number) => rows.reduce((total, row) => total + (Number(row[column]) || 0), 0);
  return { files: new Set(rows.map((row) => row[2])).size, additions: sum(0), deletions: sum(1) };
}

/** What was done to the work itself between two versions of it, without what a rebase or a merge brought. */
export async function changesSince(folder: Folder, seen: Change[], now: Change[]): Promise<Change[]> {
  const unmatched = new Map<string, Change[]>();
  for (const change of seen) unmatched.set(change.path, [...(unmatched.get(change.path) ?? []), change]);
  const since: Change[] = [];
  for (const change of now) {
    const was = unmatched.get(change.path)?.shift();
    since.push({ ...change, before: was ? await moveOnto(folder, was, change.before) : change.before });
  }
  const undone = [...unmatched.values()]
    .flat()
    .map(({ path, before, after }) => ({ path, before: after, after: before }));
  return [...since, ...undone].filter(({ before, after }) => before !== after);
}

export async function versionSince(folder: Folder, since: CodeVersion, version: CodeVersion): Promise<CodeVersion> {
  const [seen, now] = await Promise.all([readVersion(folder, since), readVersion(folder, version)]);
  return writeVersion(folder, await changesSince(folder, seen, now));
}
