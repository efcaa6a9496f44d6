import type { Issue } from "#shared/td.ts";
import { compile, type QueryContext } from "#tracker/query/compile.ts";
import { type Condition, type Operator, parseQuery, parseSort } from "#tracker/query/parse.ts";
import { checkLength, QueryError } from "#tracker/query/tokens.ts";
import { dayAfter } from "#tracker/rules/days.ts";
import { fullId, spell } from "#tracker/rules/words.ts";
import type { Selection } from "#tracker/store/issues.ts";
import { byIssue, findIssue, idsOf } from "./records.ts";
import type { View } from "./view.ts";

export { FIELDS } from "#tracker/query/fields.ts";

/** Every part must hold. Of a list, any item may match, except that all labels must. */
export interface Filter {
  tdq?: string;
  /** A substring of the id, title or description. */
  text?: string;
  ids?: string[];
  statuses?: string[];
  types?: string[];
  priorities?: string[];
  labels?: string[];
  parent?: string;
  epic?: string;
  /** By TDQ field: a value, a comparison such as `<=P1` or `after:2026-01-01`, or a range `1..5`. */
  comparisons?: Record<string, string | undefined>;
  hideClosed?: boolean;
  dates?: "awake" | "deferred" | "surfacing" | "overdue" | "dueSoon";
  deleted?: Selection["deleted"];
  /** `field` or `-field`. A sort in the query comes first. */
  sort?: string;
  offset?: number;
  limit?: number;
}

const literal = (text: string) => ({ text, quoted: true });
const compare = (field: string, operator: Operator, text: string): Condition => ({
  kind: "compare",
  field,
  operator,
  value: literal(text),
});
const call = (name: string, text: string): Condition => ({ kind: "call", name, args: [literal(text)] });
const oneOf = (field: string, values: string[] = []): Condition[] =>
  values.length > 0 ? [{ kind: "or", parts: values.map((value) => compare(field, "=", value)) }] : [];

const PREFIXES = { "<=": "<=", ">=": ">=", "<": "<", ">": ">", "after:": ">=", "before:": "<=", "=": "=" } as const;

function comparison(field: string, text: string): Condition[] {
  const [, from, to] = /^(.+)\.\.(.+)$/.exec(text) ?? /^(\d+)-(\d+)$/.exec(text) ?? [];
  if (from && to) return [compare(field, ">=", from), compare(field, "<=", to)];
  const [prefix, operator] = Object.entries(PREFIXES).find(([known]) => text.startsWith(known)) ?? [];
  return prefix && operator ? [compare(field, operator, text.slice(prefix.length))] : oneOf(field, text.split(","));
}

function dateLimits(dates: Filter["dates"]): Partial<Selection> {
  const [today, never] = [dayAfter(0), "9999"];
  const limits: Record<NonNullable<Filter["dates"]>, Partial<Selection>> = {
    awake: { awakeOn: today },
    deferred: { deferred: [dayAfter(1), never] },
    surfacing: { deferred: ["0", today] },
    overdue: { due: ["0", dayAfter(-1)] },
    dueSoon: { due: [today, dayAfter(3)] },
  };
  return dates ? limits[dates] : {};
}

const contextOf = (view: View): QueryContext => ({ me: () => view.session.id, now: new Date(view.now), spell });

export function listIssues(view: View, filter: Filter): { issues: Issue[]; total: number } {
  const query = parseQuery(filter.tdq ?? "");
  const idOf = (typed: string) => findIssue(view, typed)?.id ?? fullId(typed);
  const conditions = [
    query.condition,
    ...oneOf("id", filter.ids?.map(idOf)),
    ...oneOf("status", filter.statuses),
    ...oneOf("type", filter.types),
    ...oneOf("priority", filter.priorities),
    ...(filter.labels ?? []).map((label) => call("label", label)),
    ...Object.entries(filter.comparisons ?? {}).flatMap(([field, text]) => (text ? comparison(field, text) : [])),
  ];
  if (filter.text) conditions.push({ kind: "text", text: filter.text });
  if (filter.parent) conditions.push(call("child_of", idOf(filter.parent)));
  if (filter.epic) conditions.push(call("descendant_of", idOf(filter.epic)));
  if (filter.hideClosed) conditions.push(compare("status", "!=", "closed"));

  const { deleted, offset, limit } = filter;
  const sort = query.sort ?? parseSort(filter.sort ?? "priority");
  const context = contextOf(view);
  return view.store.issues.page({ conditions, context, sort, deleted, offset, limit, ...dateLimits(filter.dates) });
}

export const issuesWhere = (view: View, tdq: string, filter: Filter = {}) =>
  listIssues(view, { ...filter, tdq }).issues;

/** Why a text is no valid TDQ, or undefined if it is. */
export function queryProblem(view: View, tdq: string): string | undefined {
  try {
    compile(parseQuery(tdq).condition, contextOf(view));
  } catch (error) {
    if (error instanceof QueryError) return error.message;
    throw error;
  }
}

/** What each of the given issues still waits for. */
export const openBlockers = ({ store }: View, issues: Issue[]) => byIssue(store.issues.blockersOf(idsOf(issues)));

/** Where and how well a text matches an issue's own fields. */
function rank({ id, title, description }: Issue, text: string): [score: number, field: string] | undefined {
  const wanted = text.toLowerCase();
  const at = (field: string) => field.toLowerCase().indexOf(wanted);
  if (at(id) >= 0) return [id === wanted ? 100 : 90, "id"];
  if (at(title) >= 0) return [title.length === text.length ? 80 : at(title) === 0 ? 70 : 60, "title"];
  if (at(description) >= 0) return [40, "description"];
}

/** Best match first, in td's shape. */
export function searchIssues(view: View, text: string, { limit, ...filter }: Filter) {
  checkLength(text);
  const history = new Map([
    ...view.store.handoffs.issuesMentioning(text).map((id) => [id, "handoff"] as const),
    ...view.store.logs.issuesMentioning(text).map((id) => [id, "log"] as const),
  ]);
  const matches = listIssues(view, filter).issues.flatMap((issue) => {
    const [Score, MatchField] = rank(issue, text) ?? [10, history.get(issue.id)];
    return MatchField ? { Issue: issue, Score, MatchField } : [];
  });
  return matches.sort((a, b) => b.Score - a.Score).slice(0, limit);
}
