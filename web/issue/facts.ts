import type { Row } from "#shared/protocol.ts";

/** What follows from rows alone. `today` is a local YYYY-MM-DD day. */

export const isOverdue = (row: Pick<Row, "status" | "due_date">, today: string) =>
  row.status !== "closed" && row.due_date !== null && row.due_date < today;

export const isDeferred = (row: Pick<Row, "status" | "defer_until">, today: string) =>
  row.status !== "closed" && row.defer_until !== null && row.defer_until > today;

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

/** Tells when anybody last wrote to an issue. Work on a child is a sign of life in its ancestors. */
export function lastWordIn(rows: ReadonlyMap<string, Row>): (row: Row) => number {
  const below = new Map<string, number>();
  for (const row of rows.values()) {
    let parent = row.parent_id;
    for (; parent && (below.get(parent) ?? 0) < row.active; parent = rows.get(parent)?.parent_id ?? null) {
      below.set(parent, row.active);
    }
  }
  return (row) => Math.max(row.active, below.get(row.id) ?? 0);
}
