import { statSync, watch } from "node:fs";
import { Failure } from "#shared/node/failure.ts";
import { databasePath, type Location, trackerFolder } from "./locate.ts";

const DATABASE_FILES = ["issues.db", "issues.db-journal", "issues.db-wal"];

/** Tells one database file from its replacement, which a running `td serve` would never notice. */
export function databaseIdentity(location: Location): number {
  const stats = statSync(databasePath(location), { throwIfNoEntry: false });
  if (stats) return stats.ino;
  const advice = "Put it back, or remove this project and add it from its new place.";
  throw new Failure("offline", `${trackerFolder(location)} was moved or deleted. ${advice}`);
}

interface Notices {
  database(): void;
  /** The project's settings, among them the review policy. */
  config(): void;
  /** Something was added to, or taken from, the root; or the root itself has moved. */
  root(): void;
}

/** A hint that comes sooner than td's own poll. Some file systems give none, so nothing may depend on it. */
export function watchTracker(location: Location, notices: Notices, signal: AbortSignal): void {
  try {
    watch(trackerFolder(location), { signal }, (_event, name) => {
      if (name === "config.json") notices.config();
      else if (!name || DATABASE_FILES.includes(name)) notices.database();
    }).on("error", notices.root);
    watch(location.root, { signal }, (event) => event === "rename" && notices.root()).on("error", notices.root);
  } catch {
    // Out of watches: td's event stream still reports every change.
  }
}
