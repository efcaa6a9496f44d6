import type { Issue } from "#shared/td.ts";

export interface Step {
  issue: Issue;
  /** How many unfinished issues wait for it, directly or not. */
  unblocks: number;
  waiting: boolean;
}

/** An order of work in which nothing comes before what it waits for, and what frees the most comes first. */
export function criticalPath(unfinished: Issue[], edges: Array<{ issue_id: string; depends_on_id: string }>): Step[] {
  const nodes = new Map(unfinished.map((issue) => [issue.id, { issue, dependents: [] as string[], blockers: 0 }]));
  for (const edge of edges) {
    const [dependent, blocker] = [nodes.get(edge.issue_id), nodes.get(edge.depends_on_id)];
    if (!dependent || !blocker) continue;
    dependent.blockers++;
    blocker.dependents.push(edge.issue_id);
  }

  const stepOf = (issue: Issue, waiting: boolean): Step => {
    // A set's iterator also visits what is added on the way.
    const reached = new Set([issue.id]);
    for (const id of reached) for (const next of nodes.get(id)?.dependents ?? []) reached.add(next);
    return { issue, unblocks: reached.size - 1, waiting };
  };

  const path: Step[] = [];
  let wave = [...nodes.values()].filter((node) => node.blockers === 0);
  while (wave.length > 0) {
    const waiting = path.length > 0;
    const steps = wave.map((node) => stepOf(node.issue, waiting));
    for (const step of steps.sort((a, b) => b.unblocks - a.unblocks)) path.push(step);
    const dependents = wave.flatMap((node) => node.dependents).flatMap((id) => nodes.get(id) ?? []);
    wave = dependents.filter((node) => --node.blockers === 0);
  }
  return path;
}
