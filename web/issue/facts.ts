import { readDay } from "#shared/days.ts";
import type { Row } from "#shared/protocol.ts";
import { STATUSES } from "#shared/vocabulary.ts";
import { cached } from "#web/live/cached.ts";

/** What follows from rows alone. `today` is a local YYYY-MM-DD day. */

export const isOverdue = (row: Pick<Row, "status" | "due_date">, today: string) =>
  row.status !== "closed" && (readDay(row.due_date) ?? today) < today;

export const isDeferred = (row: Pick<Row, "status" | "defer_until">, today: string) =>
  row.status !== "closed" && (readDay(row.defer_until) ?? today) > today;

/** Parent first. td accepts parent cycles, so the walk stops where it has already been. */
function* ancestorsOf<Item extends Row>(rows: ReadonlyMap<string, Item>, row: Row): Generator<Item> {
  const visited = new Set([row.id]);
  for (let parent = rows.get(row.parent_id ?? ""); parent; parent = rows.get(parent.parent_id ?? "")) {
    if (visited.has(parent.id)) return;
    visited.add(parent.id);
    yield parent;
  }
}

/** The nearest epic above an issue. */
export function epicOf<Item extends Row>(rows: ReadonlyMap<string, Item>, row: Row): Item | undefined {
  if (!row.parent_id) return undefined;
  for (const ancestor of ancestorsOf(rows, row)) if (ancestor.type === "epic") return ancestor;
}

/** td's own statuses even where empty, then any that a newer td knows. Rows keep their order. */
export function byStatus<Item extends Row>(rows: Iterable<Item>): Map<string, Item[]> {
  const groups = new Map<string, Item[]>(STATUSES.map((status) => [status, []]));
  for (const row of rows) groups.get(row.status)?.push(row) ?? groups.set(row.status, [row]);
  return groups;
}

/** A project's rows by status. */
export const statusesIn = cached(<Item extends Row>(rows: ReadonlyMap<string, Item>) => byStatus(rows.values()));

/** The rows of all groups but `closed`, status by status. */
export function unclosedOf<Item>(statuses: Map<string, Item[]>): Item[] {
  return ([] as Item[]).concat(...Array.from(statuses, ([status, rows]) => (status === "closed" ? [] : rows)));
}
