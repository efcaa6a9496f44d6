import type { Dependency, Issue } from "#shared/td.ts";
import { compile, orderBy, type QueryContext } from "#tracker/query/compile.ts";
import type { Condition, Sort } from "#tracker/query/parse.ts";
import { allOf, among, type Sql, sql } from "#tracker/query/sql.ts";
import { Table } from "./table.ts";

/** Days from and to, both included. */
type DayRange = [from: string, to: string];

export interface Selection {
  conditions: Condition[];
  context: QueryContext;
  sort: Sort;
  /** Deleted issues are left out unless asked for. */
  deleted?: "too" | "only";
  /** Leaves out what is deferred beyond this day. */
  awakeOn?: string;
  deferred?: DayRange;
  due?: DayRange;
  offset?: number;
  limit?: number;
}

export interface Blocker extends Dependency {
  title: string;
  status: string;
}

export interface Tally extends Pick<Issue, "status" | "type" | "priority" | "points"> {
  count: number;
}

function whereOf({ conditions, context, deleted, awakeOn, deferred, due }: Selection): Sql {
  const tests = conditions.map((condition) => compile(condition, context));
  if (deleted !== "too") tests.push(deleted ? sql`deleted_at IS NOT NULL` : sql`deleted_at IS NULL`);
  if (awakeOn) tests.push(sql`ifnull(defer_until, '') <= ${awakeOn}`);
  if (deferred) tests.push(sql`defer_until BETWEEN ${deferred[0]} AND ${deferred[1]}`);
  if (due) tests.push(sql`due_date BETWEEN ${due[0]} AND ${due[1]}`);
  return allOf(tests);
}

export class IssueTable extends Table<Issue> {
  /** One scan finds and counts the matches; only those on the page are read in full. */
  page(selection: Selection): { issues: Issue[]; total: number } {
    const { offset = 0, limit = Infinity, sort } = selection;
    const ordered = sql`SELECT seq FROM issues WHERE ${whereOf(selection)} ORDER BY ${orderBy(sort)}`;
    const matches = this.database.objects<number[]>(sql`SELECT json_group_array(seq) FROM (${ordered})`)[0] ?? [];
    const wanted = sql`SELECT key, value FROM json_each(${JSON.stringify(matches.slice(offset, offset + limit))})`;
    return { issues: this.select(sql`(${wanted}) CROSS JOIN issues ON seq = value`), total: matches.length };
  }

  /** The unfinished issues that the given ones wait for. Deleted ones still count. */
  blockersOf(ids: string[]): Blocker[] {
    const blocker = sql`json_object('dep_id', dep_id, 'issue_id', issue_id, 'depends_on_id', depends_on_id,
      'relation_type', relation_type, 'title', title, 'status', status)`;
    return this.database.objects(sql`SELECT ${blocker} FROM dependencies CROSS JOIN issues
      ON id = depends_on_id WHERE status <> 'closed' AND ${among(sql`issue_id`, ids)} ORDER BY dependencies.seq`);
  }

  /** Counts and points for each combination of status, priority and type. */
  tallies(): Tally[] {
    return this.database.objects(sql`SELECT json_object('status', status, 'priority', priority, 'type', type,
      'count', count(*), 'points', sum(points)) FROM issues WHERE deleted_at IS NULL GROUP BY status, priority, type`);
  }

  labels(): string[] {
    return this.database.values(
      sql`SELECT DISTINCT value FROM issues, json_each(labels) WHERE deleted_at IS NULL ORDER BY 1`,
    );
  }
}
