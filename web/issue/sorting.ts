import type { IssueRow } from "#web/live/store.ts";

type Compare = (a: IssueRow, b: IssueRow) => number;

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const byPriority: Compare = (a, b) => byText(a.priority, b.priority);
const collator = new Intl.Collator(undefined, { numeric: true });

export const SORTS = {
  priority: { name: "Priority", compare: byPriority },
  activity: { name: "Last activity", compare: (a, b) => b.active - a.active },
  newest: { name: "Newest", compare: (a, b) => b.created - a.created },
  oldest: { name: "Oldest", compare: (a, b) => a.created - b.created },
  due: { name: "Due date", compare: (a, b) => byText(a.due_date ?? "~", b.due_date ?? "~") },
  points: { name: "Points", compare: (a, b) => b.points - a.points },
  title: { name: "Title", compare: (a, b) => collator.compare(a.title, b.title) },
} satisfies Record<string, { name: string; compare: Compare }>;

export type SortId = keyof typeof SORTS;
export const SORT_IDS = Object.keys(SORTS) as SortId[];

/** Ties fall to what an agent's logging leaves alone, so that rows hold still. */
export function sortRows(rows: IssueRow[], sort: SortId): IssueRow[] {
  const { compare } = SORTS[sort];
  return rows.toSorted((a, b) => compare(a, b) || byPriority(a, b) || b.created - a.created || byText(a.key, b.key));
}
