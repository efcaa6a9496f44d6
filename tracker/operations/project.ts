import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { findRoot } from "#shared/node/root.ts";
import { spareDatabase } from "#shared/node/spare.ts";
import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import type { Caller } from "#tracker/host/caller.ts";
import { identityOf } from "#tracker/host/files.ts";
import { ignoreInGit, listInGitignore } from "#tracker/host/ignore.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { Database } from "#tracker/store/database.ts";
import { openStore, type Store } from "#tracker/store/store.ts";
import { timeOfWrite } from "./clock.ts";
import { readConfig } from "./config.ts";
import { currentSession } from "./sessions.ts";
import { despiteCleaning, folderOf, reconcile, type Warn } from "./spare.ts";
import type { Change, View } from "./view.ts";

const FOLDER = TRACKER_FOLDERS["td-lite"];
export const MOVED_FOLDER = `${FOLDER}.moved`;
/** A caller that only reads shows as alive this often, in milliseconds. */
const HEARTBEAT = 30_000;

const databasePath = (root: string) => join(root, FOLDER, "issues.db");

/** Of the project's database, also at a moment when only the spare has it. */
const identityIn = (root: string) => identityOf(databasePath(root)) ?? identityOf(spareDatabase(root) ?? "");

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

function noProject(root: string): Refusal {
  const tdFolder = join(root, TRACKER_FOLDERS.td);
  if (!existsSync(tdFolder)) return new Refusal("internal", `no td-lite project in ${root}`, "init");
  const state = existsSync(join(root, MOVED_FOLDER)) ? "has moved to td" : "uses td";
  return new Refusal("internal", `this project ${state} (${tdFolder}): run td itself, not td-lite`);
}

function rootFor(workDir: string): string {
  if (!existsSync(workDir)) throw new Refusal("invalid", `no such folder: ${workDir}`);
  return findRoot(workDir, Object.values(TRACKER_FOLDERS)) ?? resolve(workDir);
}

export class Project {
  readonly folder: string;
  /** Of the database file that is open. */
  readonly identity: string | undefined;
  private readonly database: Database;
  private readonly store: Store;

  private constructor(
    readonly root: string,
    private readonly caller: () => Caller,
    patience: number,
    private readonly warn: Warn,
  ) {
    this.folder = folderOf(root);
    this.identity = identityIn(root);
    this.database = new Database(databasePath(root), patience);
    this.store = openStore(this.database);
  }

  /** `patience` is how long to wait for another process's lock, in milliseconds. */
  static open(workDir: string, identify: () => Caller, patience: number, warn: Warn): Project {
    const root = rootFor(workDir);
    if (!identityIn(root)) throw noProject(root);
    return despiteCleaning((isRetry) => {
      if (isRetry) reconcile(root, warn);
      return new Project(root, once(identify), patience, warn);
    });
  }

  /** Makes the folder of a new project, or finds the one that this place already belongs to. */
  static prepare(workDir: string): { root: string; existed: boolean } {
    const root = rootFor(workDir);
    if (identityIn(root)) return { root, existed: true };
    if (existsSync(join(root, TRACKER_FOLDERS.td))) throw noProject(root);
    mkdirSync(join(root, FOLDER), { recursive: true });
    ignoreInGit(join(root, FOLDER));
    if (existsSync(join(root, ".git"))) listInGitignore(root, FOLDER);
    // SQLite takes an empty file for an empty database. Appending leaves one that another `init` just made.
    writeFileSync(databasePath(root), "", { flag: "a" });
    return { root, existed: false };
  }

  /**
   * Puts the project's folder back if it was cleaned away. False once the project was moved, replaced or deleted
   * for good: the open file would still take writes that nobody could find.
   */
  ensureInPlace(): boolean {
    despiteCleaning(() => reconcile(this.root, this.warn));
    return identityIn(this.root) === this.identity;
  }

  read<Result>(body: (view: View) => Result): Result {
    return this.transaction("DEFERRED", body);
  }

  write<Result>(body: (change: Change) => Result): Result {
    // Asking git and the process table must not hold up other writers.
    this.caller();
    return this.transaction("IMMEDIATE", (change) => {
      this.store.sessions.put(Object.assign(change.session, { last_activity: change.now }));
      return body(change);
    });
  }

  /** A write that is no sign of its caller's life. Clients tell an import from a heartbeat by that, as with td. */
  writeUnseen<Result>(body: (change: Change) => Result): Result {
    return this.transaction("IMMEDIATE", body);
  }

  /** A dry run: it meets every refusal that the write would, and leaves nothing. */
  rehearse<Result>(body: (change: Change) => Result): Result {
    this.caller();
    return this.inPlace(() => this.database.rehearse(() => body(this.view())));
  }

  /** A read that shows the caller its session, which must therefore be stored. */
  visit<Result>(body: (view: View) => Result): Result {
    this.caller();
    const seen = this.read((view) => view.session.last_activity);
    if (!seen || Math.abs(Date.now() - Date.parse(seen)) > HEARTBEAT) this.write(() => {});
    return this.read(body);
  }

  /** Keeps every writer out while `body` runs. It may read through its view. */
  withoutWriters<Result>(body: (view: View) => Promise<Result>): Promise<Result> {
    return this.inPlace(() => this.database.withoutWriters(() => body(this.view())));
  }

  /** The commit is the last step, so whatever is thrown means that nothing was saved. */
  private transaction<Result>(mode: "DEFERRED" | "IMMEDIATE", body: (change: Change) => Result): Result {
    const run = () => {
      if (mode === "DEFERRED") return body(this.view());
      const result = body(this.view(timeOfWrite(this.store)));
      // A write counts only if its file is still the project's.
      this.requireSameFile();
      return result;
    };
    return this.inPlace(() => this.database.transaction(mode, run));
  }

  /** Puts a cleaned folder back first. That may need the write lock, so it cannot wait for the transaction. */
  private inPlace<Result>(body: () => Result): Result {
    return despiteCleaning(() => {
      reconcile(this.root, this.warn);
      return body();
    });
  }

  private requireSameFile(): void {
    if (identityIn(this.root) === this.identity) return;
    if (!identityIn(this.root)) throw noProject(this.root);
    throw new Refusal("internal", `${databasePath(this.root)} was replaced just now. Nothing was changed; try again`);
  }

  private view(now = new Date().toISOString()): Change {
    const { store, root, caller } = this;
    this.requireSameFile();
    const config = once(() => readConfig(root));
    const session = once(() => currentSession(store, caller(), now));
    return {
      store,
      root,
      now,
      writes: true,
      get config() {
        return config();
      },
      get caller() {
        return caller();
      },
      get session() {
        return session();
      },
    };
  }
}
