import type { Issue } from "./td.ts";

/** td sorts each project's answer. Only to merge several does the dashboard read a query's `sort:`. */

const SORT_FIELDS = {
  created: "created_at",
  updated: "updated_at",
  closed: "closed_at",
  priority: "priority",
  id: "id",
  title: "title",
  status: "status",
  points: "points",
} as const satisfies Record<string, keyof Issue>;

const QUOTED = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g;

export function sortOf(tdq: string) {
  const [, minus, name] = /\bsort:(-?)(\w+)/i.exec(tdq.replace(QUOTED, "")) ?? [];
  const field = Object.entries(SORT_FIELDS).find(([other]) => other === name?.toLowerCase())?.[1];
  return field && { field, descending: minus === "-" };
}
