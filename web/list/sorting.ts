import { bisector } from "d3-array";
import { readDay } from "#shared/days.ts";
import { byName, byText } from "#shared/order.ts";
import type { Row } from "#shared/protocol.ts";
import type { Items } from "#web/live/mirror.ts";
import type { IssueRow } from "#web/live/store.ts";

/** The lists' default. It rests on what an agent's logging leaves alone, so that rows hold still. */
const byPriority = (a: Row, b: Row) => byText(a.priority, b.priority) || b.created - a.created;

type Compare = (a: IssueRow, b: IssueRow) => number;

/** Days first, then dates that cannot be read, then none. */
const dueOrder = ({ due_date }: IssueRow) => (due_date ? (readDay(due_date) ?? "?") : "~");

export const SORTS = {
  priority: { name: "Priority", compare: byPriority },
  activity: { name: "Last activity", compare: (a, b) => b.active - a.active },
  newest: { name: "Newest", compare: (a, b) => b.created - a.created },
  oldest: { name: "Oldest", compare: (a, b) => a.created - b.created },
  due: { name: "Due date", compare: (a, b) => byText(dueOrder(a), dueOrder(b)) },
  points: { name: "Points", compare: (a, b) => b.points - a.points },
  title: { name: "Title", compare: (a, b) => byName(a.title, b.title) },
} satisfies Record<string, { name: string; compare: Compare }>;

export type SortId = keyof typeof SORTS;
export const SORT_IDS = Object.keys(SORTS) as SortId[];

function totalOrder(sort: SortId): Compare {
  const { compare } = SORTS[sort];
  return (a, b) => compare(a, b) || byPriority(a, b) || byText(a.key, b.key);
}

export const sortRows = (rows: IssueRow[], sort: SortId) => rows.toSorted(totalOrder(sort));

type Sources = Array<Items<"rows">>;

/** The rows that are not in the source at the same place among `others`. */
function missingFrom(others: Sources, sources: Sources): IssueRow[] {
  const missing: IssueRow[] = [];
  for (const [index, rows] of sources.entries()) {
    const other = others[index];
    if (rows !== other) for (const row of rows.values()) if (other?.get(row.id) !== row) missing.push(row);
  }
  return missing;
}

/** Up to this many changed rows are moved one by one. */
const FEW = 30;

let last: { sources: Sources; sort?: SortId; rows: IssueRow[] } = { sources: [], rows: [] };

/** A page's whole list, which is asked for at every change and by every page. So it starts from the last order. */
export function sortAll(sources: Sources, sort: SortId): IssueRow[] {
  const [gone, added] = [missingFrom(sources, last.sources), missingFrom(last.sources, sources)];
  let { rows } = last;
  if (sort === last.sort && gone.length + added.length <= FEW) {
    const placeOf = bisector(totalOrder(sort)).left;
    for (const row of gone) rows = rows.toSpliced(rows.indexOf(row), 1);
    for (const row of added) rows = rows.toSpliced(placeOf(rows, row), 0, row);
  } else {
    const left = new Set(gone);
    rows = sortRows(rows.filter((row) => !left.has(row)).concat(added), sort);
  }
  last = { sources, sort, rows };
  return rows;
}
