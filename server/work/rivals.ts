import type { Project } from "#server/projects/project.ts";
import { lastWritten } from "#server/replica/history.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { type Clues, cluesOf, spanOf } from "./clues.ts";
import { LATEST_COMMIT } from "./periods.ts";

/** The issue with its descendants, whose work is its own, and the others that were worked on around that time. */
export function gatherClues(project: Project, issue: KnownIssue): { own: [Clues, ...Clues[]]; rivals: Clues[] } {
  const { issues, histories } = project.replica;
  const children = Map.groupBy(issues.values(), ({ parent_id }) => parent_id);
  const family = new Set([issue]);
  for (const { id } of family) for (const child of children.get(id) ?? []) if (child.id !== issue.id) family.add(child);
  // An epic is in progress for as long as any of its children, which says nothing of who made a commit.
  const read = (one: KnownIssue) => ({
    ...cluesOf(project, one),
    ...(one.type === "epic" && children.has(one.id) && { periods: [] }),
  });
  const own: [Clues, ...Clues[]] = [read(issue), ...[...family].slice(1).map(read)];

  const related = new Set([...family].map(({ id }) => id));
  for (let id = issue.parent_id; id && !related.has(id); id = issues.get(id)?.parent_id ?? null) related.add(id);
  const { from, to } = spanOf(own);
  const isNear = (other: KnownIssue) => {
    const history = histories.get(other.id);
    const written = history ? lastWritten(history) : 0;
    return written >= from - LATEST_COMMIT && Date.parse(history?.logs[0]?.timestamp ?? other.created_at) <= to;
  };
  const rivals = [...issues.values()].filter((other) => !related.has(other.id) && isNear(other)).map(read);
  return { own, rivals: rivals.filter(({ periods }) => periods.length > 0) };
}
