import { copyFileSync, existsSync, linkSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "#shared/node/failure.ts";
import { codeOf, withDraft } from "#shared/node/replace-file.ts";
import { spareDatabase, spareFolder } from "#shared/node/spare.ts";
import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import { identityOf } from "#tracker/host/files.ts";
import { ignoreInGit } from "#tracker/host/ignore.ts";
import { Database } from "#tracker/store/database.ts";

/**
 * A project's spare holds hard links to its files. So it is never behind, a write costs nothing more, and a process
 * that has the database open goes on with the same file, and the same locks, once that is put back.
 */

const DATABASE = "issues.db";
/** Nobody may find the database without the review policy, so it comes last. */
const FILES = ["config.json", DATABASE];
const COPY_PATIENCE = 5_000;
const SETTLING_TIME = 1_000;
/** How Node and SQLite report a file that has just gone. None of these comes after a commit. */
const GONE = ["ENOENT", "SQLITE_CANTOPEN", "SQLITE_READONLY_DBMOVED", "SQLITE_IOERR_FSTAT"];
const ATTEMPTS = 30;

export type Warn = (message: string) => void;

export const folderOf = (root: string) => join(root, TRACKER_FOLDERS["td-lite"]);
const isOnlyName = (path: string) => statSync(path, { throwIfNoEntry: false })?.nlink === 1;

/** `git clean` may be at work, and take away what has just been put back. `body` must save all or nothing. */
export function despiteCleaning<Result>(body: (isRetry: boolean) => Result): Result {
  for (let attempt = 1; ; attempt++) {
    try {
      return body(attempt > 1);
    } catch (error) {
      if (attempt === ATTEMPTS || !GONE.includes(codeOf(error))) throw error;
    }
  }
}

/** Leaves a file that another process has put there meanwhile. False where links are refused, as in some sandboxes. */
function tryLink(existing: string, name: string): boolean {
  try {
    linkSync(existing, name);
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw error;
    return codeOf(error) === "EEXIST";
  }
}

function putBack(spare: string, path: string): void {
  const before = statSync(spare);
  // One that has another name was moved rather than deleted, and two projects must not share a file.
  if ((before.nlink === 1 && tryLink(spare, path)) || existsSync(path)) return;
  // Its other name may have been this very path, which another process had put back for a moment.
  const hasChanged = ({ nlink, ctimeMs } = statSync(spare)) => nlink !== before.nlink || ctimeMs !== before.ctimeMs;
  const copyWith = (copy: (draft: string) => void) =>
    withDraft(path, (draft) => {
      copy(draft);
      if (!hasChanged() && !tryLink(draft, path)) throw new Error(`cannot put ${path} back from ${spare}`);
    });
  const open = () => new Database(spare, COPY_PATIENCE);
  // Under the write lock: an earlier write is in the copy, and a later one finds that its file was replaced.
  if (spare.endsWith(DATABASE)) open().rehearse(() => copyWith((draft) => open().copyTo(draft)));
  else copyWith((draft) => copyFileSync(spare, draft));
  if (hasChanged()) putBack(spare, path);
}

/** Whether `git clean` may be emptying the folder. It fails if a file appears there before it has removed that too. */
export function isUnsettled(folder: string): boolean {
  const changed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs;
  return changed !== undefined && Math.abs(Date.now() - changed) < SETTLING_TIME;
}

/** Puts back what is missing from the project's folder, and returns those paths. */
function recover(root: string): string[] {
  const folder = folderOf(root);
  const database = spareDatabase(root);
  if (!database) return [];
  const spareOf = (name: string) => join(dirname(database), name);
  const findMissing = () => FILES.filter((name) => !existsSync(join(folder, name)) && existsSync(spareOf(name)));
  const deadline = performance.now() + SETTLING_TIME;
  let missing = findMissing();
  while (missing.length > 0 && isUnsettled(folder) && performance.now() < deadline) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    missing = findMissing();
  }
  if (missing.length === 0) return [];
  mkdirSync(folder, { recursive: true });
  ignoreInGit(folder);
  for (const name of missing) putBack(spareOf(name), join(folder, name));
  return missing.map((name) => join(folder, name));
}

function link(path: string, spare: string): void {
  const identity = identityOf(path);
  if (!identity || identity === identityOf(spare)) return;
  mkdirSync(dirname(spare), { recursive: true, mode: 0o700 });
  withDraft(spare, (draft) => {
    linkSync(realpathSync(path), draft);
    // Another database has taken this one's place, perhaps by mistake, and this is the last of it.
    if (spare.endsWith(DATABASE) && isOnlyName(spare)) tryLink(spare, `${spare}.replaced-${Date.now()}`);
    renameSync(draft, spare);
  });
}

/** Makes the spare hold the project's present files. Returns why not, since a command must work without. */
export function protect(root: string): string | undefined {
  try {
    const spare = spareFolder(root);
    if (spare) for (const name of FILES) link(join(folderOf(root), name), join(spare, name));
  } catch (error) {
    const danger = `\`git clean -x\` would lose what is written to ${folderOf(root)}`;
    return `${danger}, since its spare cannot be made (${messageOf(error)})`;
  }
}

/** Brings the project's folder and its spare in step, and tells of anything that had to be put back. */
export function reconcile(root: string, warn: Warn): void {
  const recovered = recover(root);
  const problem = protect(root);
  if (recovered.length === 0) return;
  warn(`put back ${recovered.join(" and ")} from the spare in ${spareFolder(root)}`);
  if (problem) warn(problem);
}

export function dropSpare(root: string): void {
  const spare = spareFolder(root);
  if (spare) for (const name of FILES) rmSync(join(spare, name), { force: true });
}
