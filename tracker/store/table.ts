import { allOf, among, joined, Sql, type SqlValue, sql } from "#tracker/query/sql.ts";
import type { Database } from "./database.ts";

/** The columns that are not stored as they are read. */
const FLAGS = ["minor", "self_review", "is_builtin"];
const LISTS = ["labels", "done", "remaining", "decisions", "uncertain"];

function readable(column: string): string {
  if (FLAGS.includes(column)) return `json(iif(${column}, 'true', 'false'))`;
  return LISTS.includes(column) ? `json(${column})` : column;
}

function stored(value: unknown): SqlValue {
  if (typeof value === "string" || typeof value === "number" || value === null) return value;
  return typeof value === "boolean" ? Number(value) : JSON.stringify(value);
}

const OLDEST_FIRST = sql`ORDER BY seq`;

export class Table<Row extends object> {
  protected readonly name: Sql;
  private known?: Array<keyof Row & string>;

  constructor(
    protected readonly database: Database,
    name: string,
  ) {
    this.name = new Sql(name);
  }

  all(match: Partial<Row> = {}): Row[] {
    return this.select(sql`${this.name} WHERE ${this.matching(match)} ${OLDEST_FIRST}`);
  }

  among(column: keyof Row & string, values: string[], match: Partial<Row> = {}): Row[] {
    const where = allOf([among(new Sql(column), values), this.matching(match)]);
    return this.select(sql`${this.name} WHERE ${where} ${OLDEST_FIRST}`);
  }

  /** The row added last among those that match. */
  find(match: Partial<Row>): Row | undefined {
    return this.select(sql`${this.name} WHERE ${this.matching(match)} ORDER BY seq DESC LIMIT 1`)[0];
  }

  /** The rows added last, newest first. */
  last(limit: number): Row[] {
    return this.select(sql`${this.name} ORDER BY seq DESC LIMIT ${limit}`);
  }

  count(match: Partial<Row> = {}): number {
    return this.database.values<number>(sql`SELECT count(*) FROM ${this.name} WHERE ${this.matching(match)}`)[0] ?? 0;
  }

  /** Adds a row, or overwrites the one that has the same unique key. */
  put(row: Row): void {
    const { columns } = this;
    const values = joined(columns.map((column) => sql`${stored(row[column])}`));
    const updates = new Sql(columns.map((column) => `${column} = excluded.${column}`).join());
    const names = new Sql(columns.join());
    this.database.run(sql`INSERT INTO ${this.name} (${names}) VALUES (${values}) ON CONFLICT DO UPDATE SET ${updates}`);
  }

  remove(match: Partial<Row>): void {
    this.database.run(sql`DELETE FROM ${this.name} WHERE ${this.matching(match)}`);
  }

  /** One JSON value for each row is read several times faster than one for each column, and keeps NUL characters. */
  protected select(from: Sql): Row[] {
    const members = new Sql(this.columns.map((column) => `'${column}', ${readable(column)}`).join());
    return this.database.objects(sql`SELECT json_object(${members}) FROM ${from}`);
  }

  private get columns() {
    this.known ??= this.database.values(sql`SELECT name FROM pragma_table_info(${this.name.text}) WHERE name <> 'seq'`);
    return this.known;
  }

  private matching(match: Partial<Row>): Sql {
    const columns = this.columns.filter((column) => match[column] !== undefined);
    const test = (column: keyof Row & string) =>
      match[column] === null ? new Sql(`${column} IS NULL`) : new Sql(`${column} = ?`, [stored(match[column])]);
    return allOf(columns.map(test));
  }
}
