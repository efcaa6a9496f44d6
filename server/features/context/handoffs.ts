import type { Project } from "#server/projects/project.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import type { CurrentHandoffs } from "#shared/context.ts";
import { type HandoffEvent, isHandoff, newestFirst } from "#shared/events.ts";

const MOST_SENT = 20;

/** Work in review or closed is not resumed, and an epic's work is done in its children. */
export function currentHandoffs(project: Project): CurrentHandoffs {
  const handoffs: HandoffEvent[] = [];
  const without: string[] = [];
  for (const { id, status, type } of project.replica.issues.values()) {
    if (!project.replica.histories.has(id) || status === "closed" || status === "in_review") continue;
    const { events } = timelinesOf(project).of(id);
    const handoff = events.filter(isHandoff).findLast(({ form }) => form === "written" || form === "assembled");
    if (handoff) handoffs.push(handoff);
    else if (status === "in_progress" && type !== "epic") without.push(id);
  }
  return { handoffs: handoffs.sort(newestFirst).slice(0, MOST_SENT), total: handoffs.length, without };
}
