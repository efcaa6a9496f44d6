import type { Collection } from "#server/replica/collection.ts";

/** For collections that hold the items of all issues, and are updated an issue at a time. */

interface Item {
  id: string;
  issue: string;
}

/** A work session's log is on each issue that the session has tagged, and is listed with the first. */
export function withoutCopies<Listed extends Item>(listed: Pick<Collection<Item>, "get">, items: Listed[]): Listed[] {
  const kept = new Map<string, Listed>();
  for (const item of items) {
    const owner = (kept.get(item.id) ?? listed.get(item.id))?.issue;
    if (!owner || owner === item.issue) kept.set(item.id, item);
  }
  return [...kept.values()];
}

/** The ids of the items that these issues had and no longer have. */
export function outdatedItems(before: Item[], issues: Array<{ id: string }>, now: Item[]): string[] {
  const [changed, kept] = [new Set(issues.map(({ id }) => id)), new Set(now.map(({ id }) => id))];
  return before.filter(({ id, issue }) => changed.has(issue) && !kept.has(id)).map(({ id }) => id);
}
