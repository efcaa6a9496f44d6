import type { Diff, FileDiff } from "#shared/review.ts";
import { topLevel } from "./checkouts.ts";
import { type Folder, git, MAX_OUTPUT_BYTES, orNote, splitOutput } from "./git.ts";
import { arrange, PATCH_OPTIONS, parseFiles, TOO_MUCH } from "./patch.ts";

/** Two trees to compare, in all files or in some. */
interface Comparison {
  base: string;
  head: string;
  paths: string[];
}

const RAW_ENTRY = /([0-9a-f]{40,64})\0|:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/gy;

/**
 * Follows each file through commits that have other work between them. Its changes add up for as long as each
 * picks up the content that the last one left, so nobody else's lines come in.
 */
async function compareByFile(top: Folder, parents: Map<string, string>): Promise<Comparison[]> {
  const input = [...parents.keys(), ""].join("\n");
  const output = await git(top, ["diff-tree", "--stdin", "--root", "-r", "-z", "--raw", "--find-renames"], { input });
  const spans: Comparison[] = [];
  const byContent = new Map<string, Comparison>();
  let commit = "";
  for (const [, sha, before, after, renamedFrom, path = ""] of output.matchAll(RAW_ENTRY)) {
    if (sha) {
      commit = sha;
      continue;
    }
    const from = renamedFrom ?? path;
    const earlier = byContent.get(`${before} ${from}`);
    const span = earlier ?? { base: parents.get(commit) ?? "", head: commit, paths: [from] };
    if (!earlier) spans.push(span);
    Object.assign(span, { head: commit, paths: [span.paths[0], path] });
    byContent.delete(`${before} ${from}`);
    byContent.set(`${after} ${path}`, span);
  }
  const comparisons = new Map<string, Comparison>();
  for (const span of spans) {
    const sameTrees = comparisons.get(span.base + span.head);
    if (sameTrees) sameTrees.paths.push(...span.paths);
    else comparisons.set(span.base + span.head, span);
  }
  return [...comparisons.values()];
}

export async function emptyTree(top: Folder): Promise<string> {
  return (await git(top, ["hash-object", "-t", "tree", "--stdin"])).trim();
}

async function plan(top: Folder, shas: string[]): Promise<Comparison[]> {
  const parents = new Map<string, string>();
  for (const line of splitOutput(
    await git(top, ["rev-list", "--no-walk=unsorted", "--parents", ...shas, "--"]),
    "\n",
  )) {
    const [sha = "", parent] = line.split(" ");
    parents.set(sha, parent ?? (await emptyTree(top)));
  }
  const [base = "", ...bases] = parents.values();
  const unbroken = bases.every((parent, index) => parent === shas[index]);
  return unbroken ? [{ base, head: shas.at(-1) ?? "", paths: [] }] : compareByFile(top, parents);
}

/** A squashed copy of a branch repeats its changes. */
const withoutRepeats = (files: FileDiff[]) => [...new Map(files.map((file) => [JSON.stringify(file), file])).values()];

async function readDiff(root: Folder, shas: string[]): Promise<Diff> {
  const top = await topLevel(root);
  const comparisons = await plan(top, shas);
  let files: FileDiff[] = [];
  let size = 0;
  let isCut = false;
  for (const { base, head, paths } of comparisons) {
    const args = ["diff-tree", "-r", ...PATCH_OPTIONS, base, head, "--", ...new Set(paths)];
    const output = await git(top, args, { truncate: true });
    const parsed = parseFiles(output);
    files = files.concat(parsed.files);
    size += output.length;
    isCut = parsed.cut || size > MAX_OUTPUT_BYTES;
    if (isCut) break;
  }
  if (comparisons.length > 1) files = withoutRepeats(files);
  return { files: await arrange(top, files), notes: isCut ? [TOO_MUCH] : [] };
}

/** What these commits, given as full hashes and oldest first, change together. */
export function diffCommits(root: Folder, shas: string[]): Promise<Diff> {
  return orNote(readDiff(root, shas), { files: [], notes: [] });
}
