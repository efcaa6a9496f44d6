import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "#shared/node/failure.ts";
import { realPath } from "#shared/node/paths.ts";
import { findRoot, markedRoot, readAssociations } from "#shared/node/root.ts";
import { spareDatabase } from "#shared/node/spare.ts";
import { TRACKER_FOLDERS, type TrackerKind } from "#shared/vocabulary.ts";

/** A project: a root plus a tracker folder. */
export interface Location {
  root: string;
  tracker: TrackerKind;
}

const KINDS: TrackerKind[] = ["td", "td-lite"];
const SCAN_DEPTH = 6;

export const trackerFolder = ({ root, tracker }: Location) => join(root, TRACKER_FOLDERS[tracker]);
export const databasePath = (location: Location) => join(trackerFolder(location), "issues.db");

/** The database, or the spare from which td-lite puts it back as soon as it is needed. */
export function findDatabase(location: Location): string | undefined {
  if (existsSync(databasePath(location))) return databasePath(location);
  return location.tracker === "td-lite" ? spareDatabase(location.root) : undefined;
}

export function trackersIn(root: string): Location[] {
  return KINDS.map((tracker) => ({ root, tracker })).filter(findDatabase);
}

/** The projects that the trackers would use when run in `folder`: none, one, or one of each. */
export function locate(folder: string): Location[] {
  const root = findRoot(folder, Object.values(TRACKER_FOLDERS));
  return root ? trackersIn(root) : [];
}

function pathOfUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw new Failure("invalid", `${url} is not the address of a folder.`);
  }
}

/** What a path may mean as people type or paste it: with `~`, in quotes, with escaped spaces or as a file URL. */
export function readingsOf(typed: string): [asTyped: string, expanded: string, unescaped: string] {
  const bare = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  const expanded = bare.startsWith("file:///") ? pathOfUrl(bare) : bare.replace(/^~(?=$|[\\/])/, homedir);
  return [typed, expanded, expanded.replaceAll("\\ ", " ")];
}

function existingFolder(typed: string): string {
  const readings = readingsOf(typed);
  const [path, expanded] = [readings.find(existsSync), readings[1]];
  if (!path) throw new Failure("invalid", `There is no folder ${resolve(expanded)}.`);
  if (!statSync(path).isDirectory()) throw new Failure("invalid", `${resolve(path)} is a file, not a folder.`);
  return resolve(path);
}

export function locateNamed(typed: string): [Location, ...Location[]] {
  const folder = existingFolder(typed);
  const [first, ...others] = locate(folder);
  if (first) return [first, ...others];
  throw new Failure("invalid", `${folder} has no tracker. Run \`td init\` or \`td-lite init\` there first.`);
}

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules")
      .map((entry) => join(folder, entry.name));
  } catch {
    // A folder that we may not read holds no project that we could serve.
    return [];
  }
}

/** The checkouts that use this project's tracker from outside: by an association, or from beside or below its folder. */
export function checkoutsUsing({ root }: Location): string[] {
  const isCheckout = (folder: string) => existsSync(join(folder, ".git"));
  const pointsHere = (folder: string) => realPath(markedRoot(folder, []) ?? folder) === root;
  const near = [...Object.keys(readAssociations()), process.cwd(), ...subfolders(dirname(root)), ...subfolders(root)];
  const pointing = near.filter((folder) => existsSync(folder) && realPath(folder) !== root && pointsHere(folder));
  // td puts the tracker of a bare repository's worktrees in the folder above.
  return [...new Set([...pointing, ...(isCheckout(root) ? [] : subfolders(root).filter(isCheckout))].map(realPath))];
}

export function scan(typed: string): Location[] {
  const visit = (folder: string, depth: number): Location[] => [
    ...(trackersIn(folder).length > 0 ? locate(folder) : []),
    ...(depth < SCAN_DEPTH ? subfolders(folder).flatMap((child) => visit(child, depth + 1)) : []),
  ];
  return visit(existingFolder(typed), 0);
}
