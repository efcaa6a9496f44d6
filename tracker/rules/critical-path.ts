import type { Issue } from "#shared/td.ts";

export interface Step {
  issue: Issue;
  /** How many unfinished issues wait for it, directly or not. */
  unblocks: number;
  waiting: boolean;
}

/** What frees the most comes first. A blocker frees more than anything that waits for it, so it also comes earlier. */
export function criticalPath(unfinished: Issue[], edges: Array<{ issue_id: string; depends_on_id: string }>): Step[] {
  const dependents = new Map(unfinished.map(({ id }) => [id, [] as string[]]));
  const open = edges.filter((edge) => dependents.has(edge.issue_id) && dependents.has(edge.depends_on_id));
  for (const edge of open) dependents.get(edge.depends_on_id)?.push(edge.issue_id);
  const waiting = new Set(open.map((edge) => edge.issue_id));

  const steps = unfinished.map((issue) => {
    // A set's iterator also visits what is added on the way.
    const reached = new Set([issue.id]);
    for (const id of reached) for (const next of dependents.get(id) ?? []) reached.add(next);
    return { issue, unblocks: reached.size - 1, waiting: waiting.has(issue.id) };
  });
  return steps.sort((a, b) => b.unblocks - a.unblocks);
}
