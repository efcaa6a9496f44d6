import { shallow } from "zustand/shallow";
import { byName, byPriority, byText } from "#shared/order.ts";
import type { Items } from "#web/live/mirror.ts";
import type { IssueRow } from "#web/live/store.ts";

type Compare = (a: IssueRow, b: IssueRow) => number;

export const SORTS = {
  priority: { name: "Priority", compare: byPriority },
  activity: { name: "Last activity", compare: (a, b) => b.active - a.active },
  newest: { name: "Newest", compare: (a, b) => b.created - a.created },
  oldest: { name: "Oldest", compare: (a, b) => a.created - b.created },
  due: { name: "Due date", compare: (a, b) => byText(a.due_date ?? "~", b.due_date ?? "~") },
  points: { name: "Points", compare: (a, b) => b.points - a.points },
  title: { name: "Title", compare: (a, b) => byName(a.title, b.title) },
} satisfies Record<string, { name: string; compare: Compare }>;

export type SortId = keyof typeof SORTS;
export const SORT_IDS = Object.keys(SORTS) as SortId[];

export function sortRows(rows: IssueRow[], sort: SortId): IssueRow[] {
  const { compare } = SORTS[sort];
  return rows.toSorted((a, b) => compare(a, b) || byPriority(a, b) || byText(a.key, b.key));
}

let last: { sources: Array<Items<"rows">>; sort?: SortId; rows: IssueRow[] } = { sources: [], rows: [] };

/**
 * A page's whole list, which is asked for at every change and by every page. It starts from the last order, since what
 * is nearly sorted takes one pass.
 */
export function sortAll(sources: Array<Items<"rows">>, sort: SortId): IssueRow[] {
  if (sort === last.sort && shallow(sources, last.sources)) return last.rows;
  const unplaced = new Set<IssueRow>();
  for (const rows of sources) for (const row of rows.values()) unplaced.add(row);
  const placed = last.rows.filter((row) => unplaced.delete(row));
  last = { sources, sort, rows: sortRows(placed.concat([...unplaced]), sort) };
  return last.rows;
}
