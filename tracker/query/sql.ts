export type SqlValue = string | number | null;

/** A piece of SQL with its parameters. Values can enter only as parameters. */
export class Sql {
  constructor(
    readonly text: string,
    readonly params: SqlValue[] = [],
  ) {}
}

export function joined(pieces: Sql[], separator = ", "): Sql {
  const params = pieces.flatMap((piece) => piece.params);
  return new Sql(pieces.map((piece) => piece.text).join(separator), params);
}

export function sql(strings: TemplateStringsArray, ...values: Array<Sql | SqlValue>): Sql {
  const pieces = values.map((value) => (value instanceof Sql ? value : new Sql("?", [value])));
  const params = pieces.flatMap((piece) => piece.params);
  return new Sql(strings.map((string, index) => string + (pieces[index]?.text ?? "")).join(""), params);
}

export const allOf = (pieces: Sql[]) => (pieces.length > 0 ? sql`(${joined(pieces, " AND ")})` : sql`1`);
export const anyOf = (pieces: Sql[]) => (pieces.length > 0 ? sql`(${joined(pieces, " OR ")})` : sql`0`);

/** Unlike SQL's NOT, this turns an unknown into true. */
export const not = (condition: Sql) => sql`(${condition}) IS NOT TRUE`;

export const among = (column: Sql, values: readonly string[]) =>
  sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;

/** A substring test that ignores case. LIKE is the quicker, but knows only the case of ASCII letters. */
export function contains(column: Sql, text: string): Sql {
  if (/^[ -~]*$/.test(text)) return sql`${column} LIKE ${`%${text.replace(/[%_\\]/g, "\\$&")}%`} ESCAPE '\\'`;
  const pattern = [...text].map((char) => {
    const forms = new Set([char, char.toLowerCase(), char.toUpperCase()].filter((form) => form.length === char.length));
    return forms.size > 1 || "*?[".includes(char) ? `[${[...forms].join("")}]` : char;
  });
  return sql`${column} GLOB ${`*${pattern.join("")}*`}`;
}
