import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LRUCache } from "lru-cache";
import type { GitSettings } from "#shared/node/environment.ts";
import { MAX_FILE_BYTES } from "#shared/review.ts";
import { type Change, hashOf, isSubmodule, isTrackerFile, toEntry } from "./changes.ts";
import { type Folder, git, splitOutput } from "./git.ts";
import { withIndex } from "./objects.ts";

/** What is uncommitted in a checkout at one moment. The contents are in td-tower's object folder. */
export interface Snapshot {
  checkout: string;
  head: string | null;
  /** From the head to the working file. Times are epoch milliseconds. A rename or a new mode sets only `touched`. */
  files: Array<Change & { modified: number; touched: number }>;
  /** The files and folders that were too large to copy. */
  skipped: string[];
}

const MOST_IN_NEW_FOLDER = 300;
const MOST_FILES = 3000;
const MOST_BYTES = 20 * 2 ** 20;

/** By checkout. They are not listed again for a while. */
const hugeFolders = new LRUCache<string, string[]>({ max: 500, ttl: 300_000, noUpdateTTL: true });
/** By a checkout's status and its files' sizes and times. */
const copies = new LRUCache<string, Map<string, string>>({ max: 50, ttl: 300_000 });

/** git passes working files through their filter programs to compare them, and has no switch against that. */
async function withoutFilters(checkout: Folder): Promise<GitSettings> {
  const keys = splitOutput(await git(checkout, ["config", "--list", "--name-only", "-z"]), "\0");
  return keys.filter((key) => /^filter\..*\.(clean|smudge|process|required)$/s.test(key)).map((key) => [key, ""]);
}

const STATUS = ["status", "--porcelain=v2", "-z", "--branch", "--ignore-submodules=dirty"];
/** A changed file, one with a conflict, or an untracked one. */
const STATUS_ENTRY =
  /^1 \S+ \S+ (?<mode>\d+) \d+ (?<now>\d+) (?<sha>\w+) \w+ |^u \S+ \S+ \d+ (?<ourMode>\d+) \d+ \d+ \w+ (?<ourSha>\w+) \w+ |^\? /;

async function readStatus(checkout: Folder, settings: GitSettings) {
  const without = (hugeFolders.get(checkout.path) ?? []).map((path) => `:(exclude,literal)${path}`);
  const output = await git(checkout, [...STATUS, "--untracked-files=all", "--", ".", ...without], {
    settings: [...settings, ["status.renames", "false"], ["status.aheadBehind", "false"]],
    truncate: true,
  });
  const entries = output.split("\0").slice(0, -1);
  const files = entries.flatMap((entry) => {
    const match = STATUS_ENTRY.exec(entry);
    const { mode, sha, now, ourMode, ourSha } = match?.groups ?? {};
    const path = entry.slice(match?.[0].length);
    // A path that ends in a slash is another repository or worktree.
    if (!match || path.endsWith("/") || isTrackerFile(path)) return [];
    return { path, before: toEntry(mode ?? ourMode, sha ?? ourSha), mode: now, isNew: entry.startsWith("?") };
  });
  // A file that was taken out of the index is listed twice, first with what the head has.
  const distinct = [...new Map(files.reverse().map((file) => [file.path, file])).values()].reverse();
  return { head: /^# branch\.oid (\w+)\0/.exec(output)?.[1] ?? null, files: distinct };
}

/** The deepest folders that hold too many of these untracked files. */
function findHugeFolders(paths: string[]): string[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    for (let at = dirname(path); at !== "."; at = dirname(at)) counts.set(at, (counts.get(at) ?? 0) + 1);
  }
  const huge = [...counts].filter(([, count]) => count > MOST_IN_NEW_FOLDER);
  const inHugeChildren = new Map<string, number>();
  for (const [path, count] of huge) inHugeChildren.set(dirname(path), (inHugeChildren.get(dirname(path)) ?? 0) + count);
  const own = huge.filter(([path, count]) => count - (inHugeChildren.get(path) ?? 0) > MOST_IN_NEW_FOLDER);
  const folders = own.map(([path]) => `${path}/`);
  return folders.filter((path) => !folders.some((other) => other !== path && path.startsWith(other)));
}

/** A deleted file's time is at most that of its folder. */
async function statOf(path: string): Promise<{ size: number; modified: number; touched: number; isFile: boolean }> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) return { ...(await statOf(dirname(path))), size: 0, isFile: false };
  return {
    size: stats.size,
    modified: stats.mtimeMs,
    touched: Math.max(stats.mtimeMs, stats.ctimeMs),
    isFile: stats.isFile() || stats.isSymbolicLink(),
  };
}

/** By path, each file's entry as git would add it. */
async function copy(checkout: Folder, paths: string[], settings: GitSettings): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const input = paths.map((path) => `${path}\0`).join("");
  const fill = ["--add", "--remove", "--stdin"];
  const listed = await withIndex(checkout, fill, ["ls-files", "--stage", "-z"], { input, settings });
  return new Map(
    Array.from(listed.matchAll(/(\d+ \w+) \d\t([^\0]+)\0/g), ([, entry = "", path = ""]) => [path, entry]),
  );
}

/** Staged, unstaged and untracked changes alike. Ignored files are neither read nor named. */
export async function takeSnapshot(checkout: Folder): Promise<Snapshot> {
  const settings = await withoutFilters(checkout);
  const status = await readStatus(checkout, settings);
  const found = findHugeFolders(status.files.flatMap(({ path, isNew }) => (isNew ? path : [])));
  const huge = [...(hugeFolders.get(checkout.path) ?? []), ...found];
  if (found.length > 0) hugeFolders.set(checkout.path, huge);

  const wanted = status.files.filter(({ path, isNew }) => !isNew || !huge.some((folder) => path.startsWith(folder)));
  const stats = await Promise.all(
    wanted.slice(0, MOST_FILES).map(async (file) => ({ ...file, ...(await statOf(join(checkout.path, file.path))) })),
  );
  let bytes = 0;
  const fits = ({ size }: { size: number }) => {
    bytes += size;
    return size <= MAX_FILE_BYTES && bytes <= MOST_BYTES;
  };
  const kept = stats.toSorted((a, b) => a.size - b.size).filter(fits);
  const paths = new Set(kept.map(({ path }) => path));

  const key = JSON.stringify([checkout.path, checkout.objects, kept]);
  const present = kept.filter(({ isFile, mode = "" }) => isFile || isSubmodule(mode)).map(({ path }) => path);
  const entries = copies.get(key) ?? (await copy(checkout, present, settings));
  copies.set(key, entries, { noUpdateTTL: true });
  const files = kept.map(({ path, before, mode, modified, touched }) => {
    const entry = entries.get(path) ?? "";
    // Where the repository does not trust the file system's modes, its status has the right one.
    const after = entry && (toEntry(mode, hashOf(entry)) || entry);
    return { path, before, after, modified, touched };
  });
  return {
    checkout: checkout.path,
    head: status.head,
    files: files.filter(({ before, after }) => before !== after),
    skipped: [...huge, ...wanted.flatMap(({ path }) => (paths.has(path) ? [] : path)).slice(0, MOST_IN_NEW_FOLDER)],
  };
}
