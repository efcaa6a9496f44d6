import { accessSync, constants, statSync, watch } from "node:fs";
import { Failure } from "#shared/node/failure.ts";
import { databasePath, type Location, trackerFolder } from "./locate.ts";

const DATABASE_FILES = ["issues.db", "issues.db-journal", "issues.db-wal"];

function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch {
    const advice = "td serve writes there even to read. Make it writable, and the project comes back.";
    throw new Failure("offline", `${path} is read-only. ${advice}`);
  }
}

/** Tells one database file from its replacement, which a running `td serve` would never notice. */
export function databaseIdentity(location: Location): number {
  const [folder, database] = [trackerFolder(location), databasePath(location)];
  const stats = statSync(database, { throwIfNoEntry: false });
  if (!stats) {
    const advice = "Put it back, or remove this project and add it from its new place.";
    throw new Failure("offline", `${folder} was moved or deleted. ${advice}`);
  }
  for (const path of [folder, database]) requireWritable(path);
  return stats.ino;
}

interface Notices {
  /** `written` is false when the file was only opened. */
  database(written: boolean): void;
  /** The project's settings, among them the review policy. */
  config(): void;
  /** Something was added to, or taken from, the root; or the root itself has moved. */
  root(): void;
}

/** A hint that comes sooner than td's own poll. Some file systems give none, so nothing may depend on it. */
export function watchTracker(location: Location, notices: Notices, signal: AbortSignal): void {
  // td v0.57 keeps a write-ahead log, and even a reader can cause a notice for that.
  let logStamp = "";
  function logChanged(): boolean {
    const stats = statSync(`${databasePath(location)}-wal`, { throwIfNoEntry: false });
    const before = logStamp;
    logStamp = `${stats?.size} ${stats?.mtimeMs}`;
    return logStamp !== before;
  }
  try {
    watch(trackerFolder(location), { signal }, (_event, name) => {
      if (name === "config.json") notices.config();
      else if (!name || DATABASE_FILES.includes(name)) notices.database(name !== "issues.db-wal" || logChanged());
    }).on("error", notices.root);
    watch(location.root, { signal }, (event) => event === "rename" && notices.root()).on("error", notices.root);
  } catch {
    // Out of watches: td's event stream still reports every change.
  }
}
