import { randomUUID } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { GitSettings } from "#shared/node/environment.ts";
import { causeOf } from "#shared/node/replace-file.ts";
import { MAX_FILE_BYTES } from "#shared/review.ts";
import { type Change, hashOf, isSubmodule } from "./changes.ts";
import { asLines, type Folder, GitError, type GitOptions, git, gitOnce, ifGitFails } from "./git.ts";
import type { Repository } from "./repository.ts";

/** The contents of files. Whatever is written goes to td-tower's own object folder. */

const PLAIN_INDEX: GitSettings = [
  ["core.splitIndex", "false"],
  ["core.sparseCheckout", "false"],
  ["core.safecrlf", "false"],
];

/** git is not shown the repository's objects here: it would touch the file of any that it was about to write again. */
function write(folder: Folder, args: string[], options: GitOptions): Promise<string> {
  const env = { GIT_OBJECT_DIRECTORY: folder.objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: "", ...options.env };
  return git(folder, args, { ...options, env });
}

async function inScratch<Result>({ objects }: Folder, use: (path: string) => Promise<Result>): Promise<Result> {
  const path = join(objects, `scratch-${randomUUID()}`);
  await mkdir(path, { recursive: true, mode: 0o700 }).catch((error) => {
    throw new GitError(`td-tower cannot write to ${objects}, so no code can be shown: ${causeOf(error)}.`);
  });
  return use(path).finally(() => rm(path, { recursive: true, force: true }));
}

/** Fills an empty index with `git update-index`, and gives the output of a second command on it. */
export function withIndex(folder: Folder, fill: string[], read: string[], { input, settings = [] }: GitOptions) {
  return inScratch(folder, async (scratch) => {
    const options = { env: { GIT_INDEX_FILE: join(scratch, "index") }, settings: [...PLAIN_INDEX, ...settings] };
    await write(folder, ["update-index", "-z", ...fill], { ...options, input });
    return write(folder, read, options);
  });
}

/** By path, the content's hash at a commit. A path that it lacks is left out. */
export async function hashesAt(folder: Folder, commit: string, paths: string[]): Promise<Map<string, string>> {
  const asked = paths.filter((path) => !path.includes("\n"));
  const input = asLines(asked.map((path) => `${commit}:${path}`));
  const lines = (await gitOnce(folder, ["cat-file", "--batch-check=%(objectname)"], { input })).split("\n");
  return new Map(
    asked.flatMap((path, index) => (/^\w+$/.test(lines[index] ?? "") ? [[path, lines[index] ?? ""]] : [])),
  );
}

/** In bytes, by hash. One that git does not have is left out. */
export async function sizesOf(folder: Folder, hashes: string[]): Promise<Map<string, number>> {
  if (hashes.length === 0) return new Map();
  const lines = (await git(folder, ["cat-file", "--batch-check"], { input: asLines(hashes) })).split("\n");
  return new Map(
    hashes.flatMap((hash, index) => {
      const [, type, size] = lines[index]?.split(" ") ?? [];
      return type === "blob" ? [[hash, Number(size)]] : [];
    }),
  );
}

/** Null if git does not have it, or it is too large. */
export async function readBlob(folder: Folder, hash: string): Promise<Buffer | null> {
  const size = (await sizesOf(folder, [hash])).get(hash);
  if (size === undefined || size > MAX_FILE_BYTES) return null;
  return Buffer.from(await git(folder, ["cat-file", "blob", hash], { encoding: "latin1" }), "latin1");
}

/** Those of these entries whose content neither the repository nor td-tower has any more. */
export async function missingOf(folder: Folder, entries: string[]): Promise<string[]> {
  const hashes = entries.filter((entry) => entry && !isSubmodule(entry)).map(hashOf);
  const sizes = await sizesOf(folder, hashes);
  return hashes.filter((hash) => !sizes.has(hash));
}

/** Copies contents out of the repository, which forgets those of deleted branches in time. */
export async function keepCopies({ folder, objects }: Repository, entries: string[]): Promise<void> {
  const input = asLines(new Set(entries.filter((entry) => entry && !isSubmodule(entry)).map(hashOf)));
  if (!input) return;
  await mkdir(join(folder.objects, "pack"), { recursive: true, mode: 0o700 });
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  await write(folder, ["pack-objects", "--quiet", "--window=0", join(folder.objects, "pack/pack")], { input, env });
}

const merges = new LRUCache<string, Promise<string | null>>({ max: 5000, ttl: 300_000 });

interface Sides {
  base: string;
  ours: string;
  theirs: string;
}

/**
 * Merges three entries of one file. Null if they conflict, unless `union` keeps the lines of both sides there.
 * No merge program of the repository is run.
 */
export async function mergeFile(folder: Folder, { base, ours, theirs }: Sides, union = false): Promise<string | null> {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  if (!ours || !theirs || [base, ours, theirs].some(isSubmodule)) return null;
  const key = JSON.stringify([folder.objects, base, ours, theirs, union]);
  const merged = merges.get(key) ?? mergeContents(folder, { base, ours, theirs }, union);
  merges.set(key, merged, { noUpdateTTL: true });
  return merged;
}

function mergeContents(folder: Folder, { base, ours, theirs }: Sides, union: boolean): Promise<string | null> {
  const encoding = "latin1";
  return inScratch(folder, async (scratch) => {
    const save = async (entry: string, index: number) => {
      const path = join(scratch, String(index));
      await writeFile(path, entry && (await git(folder, ["cat-file", "blob", hashOf(entry)], { encoding })), encoding);
      return path;
    };
    const files = await Promise.all([ours, base, theirs].map(save));
    const input = await git(folder, ["merge-file", "-p", ...(union ? ["--union"] : []), ...files], { encoding });
    const sha = await write(folder, ["hash-object", "-w", "--stdin"], { input, encoding });
    return `${ours.slice(0, 6)} ${sha.trim()}`;
  }).catch(ifGitFails(() => null));
}

/** The file as it would be if this change had been made to `base`, another version of it. */
export async function moveOnto(folder: Folder, { before, after }: Change, base: string): Promise<string> {
  return (await mergeFile(folder, { base: before, ours: after, theirs: base }, true)) ?? after;
}
