import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type Sqlite from "libsql";
import { messageOf } from "#shared/node/failure.ts";
import { codeOf } from "#shared/node/replace-file.ts";
import { type Sql, sql } from "#tracker/query/sql.ts";
import { MIGRATIONS } from "./migrations.ts";

/**
 * To pick its binary, libsql has Node write a whole diagnostic report, the slowest step of a command.
 * Given an empty one, it relies on its second and quicker test of the C library.
 */
function loadSqlite(): typeof Sqlite {
  const { getReport } = process.report;
  process.report.getReport = () => ({});
  const loaded = createRequire(import.meta.url)("libsql");
  process.report.getReport = getReport;
  return loaded;
}

const Connection = loadSqlite();

/** Marks the file as td-lite's: "tdlt". */
const APPLICATION_ID = 0x74646c74;
const MAX_CACHED_STATEMENTS = 200;

const CAUSES: Array<[code: RegExp, cause: string]> = [
  [/^SQLITE_(READONLY_DBMOVED|IOERR_FSTAT)/, "something keeps removing it, such as `git clean`; try again"],
  [/^SQLITE_(BUSY|LOCKED)/, "another process keeps it locked; try again"],
  [/^SQLITE_(FULL|IOERR)/, "the disk is full or failing; free some space and try again"],
  [/^SQLITE_(READONLY|CANTOPEN)/, "it or its folder is read-only or gone; check the permissions"],
  [/^SQLITE_(NOTADB|CORRUPT)/, "the file is damaged; restore it from a copy"],
];

/** The journal's removal commits a change. These say that `git clean` took it first, or come after it. */
const SAVED_ALL_THE_SAME = ["SQLITE_IOERR_DELETE_NOENT", "SQLITE_IOERR_DIR_FSYNC"];

function connect(path: string, timeout: number): Sqlite.Database {
  try {
    // By default SQLite would make an empty store in the place of one that has just been deleted.
    return new Connection(`${pathToFileURL(path)}?mode=rw`, { timeout });
  } catch (error) {
    // libsql gives this error no code.
    throw new Connection.SqliteError(messageOf(error), "SQLITE_CANTOPEN");
  }
}

/**
 * One connection to a store. It uses SQLite's rollback journal, so the whole record is one file, and the journal's
 * removal, which is the last notice that a watcher gets, comes only when the change is committed.
 */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  /** `patience` is how long to wait for another process's lock, in milliseconds. */
  constructor(
    readonly path: string,
    patience: number,
  ) {
    this.connection = this.explained(() => connect(path, patience));
    if (this.transaction("DEFERRED", () => this.version()) < MIGRATIONS.length) this.migrate();
    // EXTRA also syncs the journal's removal, without which a power cut could undo an acknowledged write.
    this.exec("PRAGMA synchronous = EXTRA; PRAGMA cache_size = -32000");
  }

  /** The first column of every row. */
  values<Value>({ text, params }: Sql): Value[] {
    const rows = this.explained(() => this.prepare(text).raw().all(params));
    return (rows as Array<[Value]>).map((row) => row[0]);
  }

  /** The same, where that column is JSON. */
  objects<Row>(query: Sql): Row[] {
    return this.values<string>(query).map((row) => JSON.parse(row));
  }

  run({ text, params }: Sql): void {
    this.explained(() => this.prepare(text).run(params));
  }

  /** IMMEDIATE takes the write lock at once, so that what a change reads cannot go stale. */
  transaction<Result>(mode: "DEFERRED" | "IMMEDIATE", body: () => Result): Result {
    this.exec(`BEGIN ${mode}`);
    try {
      this.version();
      const result = body();
      this.commit();
      return result;
    } finally {
      this.rollBack();
    }
  }

  /** Does all that a write would, and then takes it back. */
  rehearse<Result>(body: () => Result): Result {
    this.exec("BEGIN IMMEDIATE");
    try {
      return body();
    } finally {
      this.rollBack();
    }
  }

  /** Writes a consistent copy to a new file. */
  copyTo(path: string): void {
    this.run(sql`VACUUM INTO ${path}`);
  }

  /** Keeps every writer out while `body` runs. Readers go on. */
  async withoutWriters<Result>(body: () => Promise<Result>): Promise<Result> {
    this.exec("BEGIN IMMEDIATE");
    try {
      return await body();
    } finally {
      this.rollBack();
    }
  }

  /** Refuses a file that this release must not touch. A later one may upgrade it while this one runs. */
  private version(): number {
    const [version = 0] = this.values<number>(sql`PRAGMA user_version`);
    const [owner] = this.values<number>(sql`PRAGMA application_id`);
    if (owner !== APPLICATION_ID && this.values(sql`SELECT 1 FROM sqlite_schema LIMIT 1`).length > 0) {
      throw new Error(`${this.path} is not a td-lite store`);
    }
    if (version > MIGRATIONS.length) {
      const versions = `schema version ${version}; this one knows up to ${MIGRATIONS.length}`;
      throw new Error(`${this.path} was written by a newer td-lite (${versions}). Upgrade td-lite.`);
    }
    return version;
  }

  private migrate(): void {
    this.transaction("IMMEDIATE", () => {
      for (const step of MIGRATIONS.slice(this.version())) this.exec(step);
      this.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  private commit(): void {
    this.explained(() => {
      try {
        this.connection.exec("COMMIT");
      } catch (error) {
        if (!SAVED_ALL_THE_SAME.includes(codeOf(error))) throw error;
      }
    });
  }

  private rollBack(): void {
    if (this.connection.inTransaction) this.exec("ROLLBACK");
  }

  private exec(text: string): void {
    this.explained(() => this.connection.exec(text));
  }

  private prepare(text: string): Sqlite.Statement {
    if (this.statements.size > MAX_CACHED_STATEMENTS) this.statements.clear();
    const statement = this.statements.get(text) ?? this.connection.prepare(text);
    this.statements.set(text, statement);
    return statement;
  }

  private explained<Result>(body: () => Result): Result {
    try {
      return body();
    } catch (error) {
      const cause = CAUSES.find(([pattern]) => pattern.test(codeOf(error)))?.[1];
      throw cause ? new Error(`cannot use ${this.path}: ${cause}. Nothing was changed.`, { cause: error }) : error;
    }
  }
}
