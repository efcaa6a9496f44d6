import type { Session } from "#shared/td.ts";
import { sql } from "#tracker/query/sql.ts";
import { Table } from "./table.ts";

export interface StoredSession extends Session {
  /** Who it belongs to. The newest session with a key is that caller's current one. */
  key: string;
  focus: string | null;
}

export class SessionTable extends Table<StoredSession> {
  /** Sessions are never imported, so their times are all in UTC and compare as text. */
  lastActivityBefore(time: Date): string | undefined {
    const query = sql`SELECT max(last_activity) FROM sessions WHERE last_activity < ${time.toISOString()}`;
    return this.database.values<string | null>(query)[0] ?? undefined;
  }
}
