import { lstat, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { findPlace } from "#server/git/checkouts.ts";
import { emptyTree } from "#server/git/diff.ts";
import { type Folder, git, MAX_FILE_BYTES, MAX_OUTPUT_BYTES, orNote, splitOutput } from "#server/git/git.ts";
import { addedFile, arrange, PATCH_OPTIONS, parseFiles, TOO_MUCH } from "#server/git/patch.ts";
import type { GitSettings } from "#shared/node/environment.ts";
import type { FileDiff, Uncommitted } from "#shared/review.ts";
import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";

const MAX_UNTRACKED = 300;
const TRACKER_FILES: string[] = Object.values(TRACKER_FOLDERS);

/** git passes working files through their filter programs to compare them, and has no switch against that. */
async function withoutFilters(checkout: Folder): Promise<GitSettings> {
  const keys = splitOutput(await git(checkout, ["config", "--list", "--name-only", "-z"]), "\0");
  return keys.filter((key) => /^filter\..*\.(clean|smudge|process|required)$/s.test(key)).map((key) => [key, ""]);
}

/** A link is shown as its target's name, as git would store it, and is never followed. Null for binary content. */
async function readUntracked(path: string): Promise<string | null> {
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) return readlink(path);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return null;
  const text = await readFile(path, "utf8");
  return text.includes("\0") ? null : text;
}

async function untrackedFiles(checkout: Folder): Promise<{ files: FileDiff[]; left: number }> {
  const listed = splitOutput(await git(checkout, ["ls-files", "--others", "--exclude-standard", "-z"]), "\0");
  // A path that ends in a slash is another repository or worktree.
  const paths = listed.filter((path) => !path.endsWith("/") && !path.split("/").some((s) => TRACKER_FILES.includes(s)));
  const files: FileDiff[] = [];
  let size = 0;
  for (const path of paths.slice(0, MAX_UNTRACKED)) {
    // The agent may have removed it meanwhile.
    const text = await readUntracked(join(checkout.path, path)).catch(() => null);
    size += text?.length ?? 0;
    if (size > MAX_OUTPUT_BYTES) break;
    files.push(addedFile(path, text));
  }
  return { files, left: paths.length - files.length };
}

async function readUncommitted(root: Folder, branches: string[]): Promise<Uncommitted> {
  const { branch, tip, checkout } = await findPlace(root, branches);
  if (!checkout) {
    const note = `The branch ${branch} is not checked out in any worktree now, so it has no uncommitted changes.`;
    return { checkout, files: [], notes: [note] };
  }
  const [settings, untracked] = await Promise.all([withoutFilters(checkout), untrackedFiles(checkout)]);
  const args = ["diff-index", ...PATCH_OPTIONS, tip ?? (await emptyTree(checkout)), "--"];
  const tracked = parseFiles(await git(checkout, args, { settings, truncate: true }));
  const notes = tracked.cut ? [TOO_MUCH] : [];
  if (untracked.left > 0) notes.push(`${untracked.left} more untracked files are left out.`);
  return { checkout: checkout.path, files: await arrange(checkout, [...tracked.files, ...untracked.files]), notes };
}

/** Staged, unstaged and untracked changes where the first of `branches` that still exists is checked out. */
export function diffUncommitted(root: Folder, branches: string[]): Promise<Uncommitted> {
  return orNote(readUncommitted(root, branches), { checkout: null, files: [], notes: [] });
}
