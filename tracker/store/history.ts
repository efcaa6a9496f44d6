import type { Handoff, Log } from "#shared/td.ts";
import { contains, sql } from "#tracker/query/sql.ts";
import { Table } from "./table.ts";

const OLDEST_FIRST = sql`ORDER BY julianday(timestamp), seq`;
const NEWEST_FIRST = sql`ORDER BY julianday(timestamp) DESC, seq DESC`;
const since = (time: Date) => sql`julianday(timestamp) >= julianday(${time.toISOString()})`;

export class LogTable extends Table<Log> {
  /** An issue's own logs and those of the work sessions that tagged it, oldest first. */
  of(issueId: string): Log[] {
    return this.select(sql`issue_logs WHERE shown_on = ${issueId} ${OLDEST_FIRST}`);
  }

  inOrder(): Log[] {
    return this.select(sql`logs ${OLDEST_FIRST}`);
  }

  newest(limit: number): Log[] {
    return this.select(sql`logs ${NEWEST_FIRST} LIMIT ${limit}`);
  }

  /** Goes by the index of times, since there is hardly ever one. */
  newestAfter(issueId: string, time: string): Log | undefined {
    const where = sql`julianday(timestamp) > julianday(${time}) AND +issue_id = ${issueId}`;
    return this.select(sql`logs WHERE ${where} ${NEWEST_FIRST} LIMIT 1`)[0];
  }

  authorsSince(time: Date): string[] {
    return this.database.values(sql`SELECT DISTINCT +session_id FROM logs WHERE ${since(time)} AND session_id <> ''`);
  }

  issuesMentioning(text: string): string[] {
    return this.database.values(sql`SELECT DISTINCT issue_id FROM logs WHERE ${contains(sql`message`, text)}`);
  }

  busiestAuthor(): string | undefined {
    return this.database.values<string>(sql`SELECT session_id FROM logs GROUP BY 1 ORDER BY count(*) DESC LIMIT 1`)[0];
  }
}

export class HandoffTable extends Table<Handoff> {
  latest(issueId: string): Handoff | undefined {
    return this.select(sql`handoffs WHERE issue_id = ${issueId} ${NEWEST_FIRST} LIMIT 1`)[0];
  }

  /** Newest first. */
  since(time: Date, limit: number): Handoff[] {
    return this.select(sql`handoffs WHERE ${since(time)} ${NEWEST_FIRST} LIMIT ${limit}`);
  }

  issuesMentioning(text: string): string[] {
    return this.database.values(sql`SELECT DISTINCT issue_id FROM handoffs,
      json_tree(printf('[%s,%s,%s,%s]', done, remaining, decisions, uncertain)) WHERE ${contains(sql`atom`, text)}`);
  }

  newestFirst(): Handoff[] {
    return this.select(sql`handoffs ${NEWEST_FIRST}`);
  }
}

export interface Action {
  id: string;
  session_id: string;
  action: string;
  entity_type: string;
  entity_id: string;
  timestamp: string;
  previous_data: string;
  new_data: string;
}

/** Only the newest are ever shown, and each holds two copies of an issue. */
const KEPT_ACTIONS = 200;

export class ActionTable extends Table<Action> {
  append(action: Action): void {
    this.put(action);
    this.database.run(sql`DELETE FROM actions WHERE seq <= last_insert_rowid() - ${KEPT_ACTIONS}`);
  }

  token(): string {
    return String(this.database.values(sql`SELECT ifnull(max(seq), 0) FROM actions`)[0]);
  }
}
