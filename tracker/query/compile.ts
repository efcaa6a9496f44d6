import { descendantsOf, FIELDS, type Field } from "./fields.ts";
import type { Condition, Operator, Sort, Value } from "./parse.ts";
import { parsePeriod } from "./periods.ts";
import { allOf, anyOf, contains, not, Sql, sql } from "./sql.ts";
import { checkLength, QueryError } from "./tokens.ts";

export interface QueryContext {
  /** The session that `@me` names. */
  me(): string;
  now: Date;
  spell(kind: "status" | "type" | "priority", typed: string): string | undefined;
}

function fieldNamed(name: string): Field {
  const field = FIELDS.get(name);
  if (!field) throw new QueryError(`unknown field: ${name}`);
  return field;
}

function compareTime(column: Sql, operator: Operator, text: string, now: Date): Sql {
  const period = parsePeriod(text, now);
  const time = sql`round(unixepoch(${column}, 'subsec') * 1000)`;
  const within = sql`${time} BETWEEN ${period.start} AND ${period.end - 1}`;
  switch (operator) {
    case "=":
      return within;
    case "!=":
      return not(within);
    case "<":
    case ">=":
      return sql`${time} ${new Sql(operator)} ${period.start}`;
    case "<=":
    case ">":
      return sql`${time} ${new Sql(operator)} ${period.end - 1}`;
    default:
      throw new QueryError(`operator ${operator} does not work on dates`);
  }
}

function test(name: string, operator: Operator, value: Value, context: QueryContext): Sql {
  const { column, kind } = fieldNamed(name);
  const bare = value.quoted ? "" : value.text;
  if (bare.toUpperCase() === "EMPTY") {
    const empty = kind === "number" ? sql`${column} = 0` : sql`ifnull(${column}, '') = ''`;
    return operator.startsWith("!") ? not(empty) : empty;
  }
  if (kind === "time") return compareTime(column, operator, value.text, context.now);

  const typed = bare === "@me" ? context.me() : value.text;
  const text = kind === "text" || kind === "number" ? typed : context.spell(kind, typed);
  if (text === undefined || (kind === "number" && !/^[+-]?\d+$/.test(text))) {
    throw new QueryError(`invalid value for ${name}: ${typed}`);
  }
  const present = sql`ifnull(${column}, '')`;
  if (operator === "~") return contains(present, text);
  if (operator === "!~") return not(contains(present, text));
  // Without ifnull, an index can be used.
  if (operator === "=" && text && kind !== "number") return sql`${column} = ${text}`;
  return sql`${present} ${new Sql(operator)} ${kind === "number" ? Number(text) : text}`;
}

function compare(name: string, operator: Operator, value: Value, context: QueryContext): Sql {
  if (name === "epic" && operator === "!=") return not(compare(name, "=", value, context));
  const { via = (own: Sql) => own } = fieldNamed(name);
  return via(test(name, operator, value, context));
}

const hasLabel = (label: string) => sql`EXISTS (SELECT 1 FROM json_each(labels) WHERE value = ${label} COLLATE NOCASE)`;

const HAS_OPEN_DEPS = sql`issues.id IN (SELECT issue_id FROM dependencies
  CROSS JOIN issues blocker ON blocker.id = depends_on_id WHERE blocker.status <> 'closed' AND blocker.deleted_at IS NULL)`;
const IS_REWORK = sql`(issues.id IN (SELECT issue_id FROM rework) AND status IN ('open', 'in_progress'))`;

/** Each function's fewest and most arguments. */
const ARITY = new Map<string, [number, number]>([
  ...["rework", "is_ready", "has_open_deps"].map((name): [string, [number, number]] => [name, [0, 0]]),
  ...["any", "all", "none"].map((name): [string, [number, number]] => [name, [2, Infinity]]),
]);

function call(name: string, args: Value[], context: QueryContext): Sql {
  const [first = { text: "", quoted: true }, ...rest] = args;
  const each = (operator: Operator) => rest.map((value) => compare(first.text, operator, value, context));
  const functions: Record<string, () => Sql> = {
    rework: () => IS_REWORK,
    is_ready: () => not(HAS_OPEN_DEPS),
    has_open_deps: () => HAS_OPEN_DEPS,
    is: () => compare("status", "=", first, context),
    has: () => compare(first.text, "!=", { text: "EMPTY", quoted: false }, context),
    label: () => hasLabel(first.text),
    labels: () => hasLabel(first.text),
    any: () => anyOf(each("=")),
    all: () => allOf(each("~")),
    none: () => not(anyOf(each("~"))),
    child_of: () => compare("parent", "=", first, context),
    descendant_of: () => descendantsOf(sql`${first.text}`),
    blocks: () => sql`issues.id IN (SELECT depends_on_id FROM dependencies WHERE issue_id = ${first.text})`,
    blocked_by: () => sql`issues.id IN (SELECT issue_id FROM dependencies WHERE depends_on_id = ${first.text})`,
    linked_to: () => compare("file.path", "~", first, context),
  };
  const build = Object.hasOwn(functions, name) ? functions[name] : undefined;
  if (!build) throw new QueryError(`unknown function: ${name}`);
  const [fewest, most] = ARITY.get(name) ?? [1, 1];
  if (args.length < fewest || args.length > most) {
    throw new QueryError(`${name}() takes ${most > fewest ? "at least " : ""}${fewest} argument(s)`);
  }
  return build();
}

/** A condition as a WHERE clause on `issues`. What the user typed reaches SQL only as parameters. */
export function compile(condition: Condition, context: QueryContext): Sql {
  switch (condition.kind) {
    case "and":
      return allOf(condition.parts.map((part) => compile(part, context)));
    case "or":
      return anyOf(condition.parts.map((part) => compile(part, context)));
    case "not":
      return not(compile(condition.part, context));
    case "compare":
      return compare(condition.field, condition.operator, condition.value, context);
    case "call":
      return call(condition.name, condition.args, context);
    case "text":
      checkLength(condition.text);
      return anyOf([sql`id`, sql`title`, sql`description`].map((column) => contains(column, condition.text)));
  }
}

/** Times sort as instants, whatever zone they were written in. Ties keep the order of creation. */
export function orderBy({ field, descending }: Sort): Sql {
  const { column, kind, via } = fieldNamed(field);
  if (via) throw new QueryError(`cannot sort by ${field}`);
  const key = kind === "time" ? sql`julianday(${column})` : column;
  return descending ? sql`${key} DESC, seq DESC` : sql`${key}, seq`;
}
