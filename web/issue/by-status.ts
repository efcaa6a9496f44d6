import type { Row } from "#shared/protocol.ts";
import { STATUSES } from "#shared/vocabulary.ts";
import { cached } from "#web/live/cached.ts";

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
