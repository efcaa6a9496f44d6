import { accessSync, constants, existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { Failure } from "#shared/node/failure.ts";
import { folderIdentity, stampOf } from "#shared/node/paths.ts";
import { settingsFiles } from "./autosync.ts";
import { databasePath, findDatabase, type Location, trackerFolder } from "./locate.ts";

const DATABASE_FILES = ["issues.db", "issues.db-journal", "issues.db-wal"];
const LOOK_INTERVAL = 1000;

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
  const stats = statSync(findDatabase(location) ?? database, { throwIfNoEntry: false });
  if (!stats) {
    const advice = "Put it back, or remove this project and add it from its new place.";
    throw new Failure("offline", `${folder} was moved or deleted. ${advice}`);
  }
  for (const path of [folder, database].filter(existsSync)) requireWritable(path);
  return stats.ino;
}

interface Notices {
  /** `written` is false when the files are as they were, or the change may be our own. */
  database(written: boolean): void;
  /** The user's settings or the project's, among them the review policy. */
  settings(): void;
}

/**
 * Tells of changes sooner than td's own poll, and of those that it misses. A file notice only prompts a look, as does
 * a timer: on macOS notices come late and merged, or are lost, and some file systems give none.
 */
export class TrackerWatch {
  private stamps: { database: string; settings: string };
  private writing = false;
  private watching?: { folder: string; watcher: FSWatcher };

  constructor(
    private readonly location: Location,
    private readonly environment: NodeJS.ProcessEnv,
    private readonly notices: Notices,
  ) {
    this.stamps = this.readStamps();
  }

  start(signal: AbortSignal): void {
    if (signal.aborted) return;
    const timer = setInterval(() => {
      this.watchFolder(signal);
      this.look();
    }, LOOK_INTERVAL);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.watchFolder(signal);
  }

  /** After `git clean`, td-lite puts the same database into a new folder. */
  private watchFolder(signal: AbortSignal): void {
    try {
      const folder = folderIdentity(trackerFolder(this.location));
      if (!folder || this.watching?.folder === folder) return;
      this.watching?.watcher.close();
      const watcher = watch(trackerFolder(this.location), { signal }, (_event, name) => {
        this.look();
        // A commit's last step may leave no trace in the stamps.
        if (!name || DATABASE_FILES.includes(name)) this.notices.database(false);
      });
      this.watching = { folder, watcher: watcher.on("error", () => this.look()) };
    } catch {
      // Gone, or out of watches: the timer remains.
    }
  }

  /** Reports what has changed since the last look. */
  look(): void {
    const before = this.stamps;
    this.stamps = this.readStamps();
    if (this.stamps.settings !== before.settings) this.notices.settings();
    if (this.stamps.database !== before.database) this.notices.database(!this.writing);
  }

  /** For a call that makes td write: its echo is not taken for someone else's change, however late it comes. */
  async ownWrite<Result>(call: () => Promise<Result>): Promise<Result> {
    this.look();
    this.writing = true;
    try {
      return await call();
    } finally {
      this.look();
      this.writing = false;
    }
  }

  private readStamps() {
    const database = databasePath(this.location);
    const stamp = (paths: string[]) => paths.map((path) => stampOf(path)).join();
    return {
      // td v0.57 keeps a write-ahead log.
      database: stamp([database, `${database}-wal`]),
      settings: stamp(Object.values(settingsFiles(this.location, this.environment))),
    };
  }
}
