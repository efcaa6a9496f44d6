import type { Row } from "#shared/protocol.ts";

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
