import { allOf, among, Sql, type SqlValue, sql } from "#tracker/query/sql.ts";
import type { Database } from "./database.ts";

/** A table's columns, by how they are stored. */
interface Columns<Row> {
  plain: Array<keyof Row & string>;
  flags?: Array<keyof Row & string>;
  lists?: Array<keyof Row & string>;
}

function stored(value: unknown): SqlValue {
  if (typeof value === "string" || typeof value === "number" || value === null) return value;
  return typeof value === "boolean" ? Number(value) : JSON.stringify(value);
}

const OLDEST_FIRST = sql`ORDER BY seq`;

export class Table<Row extends object> {
  protected readonly name: Sql;
  /** A row as JSON. One value per row is read several times faster than one per column, and keeps NUL characters. */
  protected readonly json: Sql;
  private readonly columns: Array<keyof Row & string>;

  constructor(
    protected readonly database: Database,
    name: string,
    { plain, flags = [], lists = [] }: Columns<Row>,
  ) {
    const members = [
      ...plain.map((column) => `'${column}', ${column}`),
      ...flags.map((column) => `'${column}', json(iif(${column}, 'true', 'false'))`),
      ...lists.map((column) => `'${column}', json(${column})`),
    ];
    this.name = new Sql(name);
    this.json = new Sql(`json_object(${members.join(", ")})`);
    this.columns = [...plain, ...flags, ...lists];
  }

  all(match: Partial<Row> = {}): Row[] {
    return this.select(sql`${this.name} WHERE ${this.matching(match)} ${OLDEST_FIRST}`);
  }

  among(column: keyof Row & string, values: string[], match: Partial<Row> = {}): Row[] {
    return this.select(
      sql`${this.name} WHERE ${among(new Sql(column), values)} AND ${this.matching(match)} ${OLDEST_FIRST}`,
    );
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
    const values = new Sql(
      columns.map(() => "?").join(),
      columns.map((column) => stored(row[column])),
    );
    const updates = new Sql(columns.map((column) => `${column} = excluded.${column}`).join());
    const names = new Sql(columns.join());
    this.database.run(sql`INSERT INTO ${this.name} (${names}) VALUES (${values}) ON CONFLICT DO UPDATE SET ${updates}`);
  }

  remove(match: Partial<Row>): void {
    this.database.run(sql`DELETE FROM ${this.name} WHERE ${this.matching(match)}`);
  }

  protected select(from: Sql): Row[] {
    return this.database.values<string>(sql`SELECT ${this.json} FROM ${from}`).map((row) => JSON.parse(row));
  }

  private matching(match: Partial<Row>): Sql {
    const columns = this.columns.filter((column) => match[column] !== undefined);
    const test = (column: keyof Row & string) =>
      match[column] === null ? new Sql(`${column} IS NULL`) : new Sql(`${column} = ?`, [stored(match[column])]);
    return allOf(columns.map(test));
  }
}
