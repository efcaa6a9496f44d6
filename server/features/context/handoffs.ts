import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import { type CurrentHandoffs, HANDOFFS } from "#shared/context.ts";
import { type HandoffEvent, isHandoff, newestFirst } from "#shared/events.ts";

const MOST_SENT = 20;

/** Null for work in progress that lacks one. Work in review or closed is not resumed, and an epic's is its children's. */
function handoffToResume({ issue, events }: IssueTimeline): HandoffEvent | null | undefined {
  if (!issue || issue.status === "closed" || issue.status === "in_review") return undefined;
  const handoff = events.filter(isHandoff).findLast(({ form }) => form === "written" || form === "assembled");
  return handoff ?? (issue.status === "in_progress" && issue.type !== "epic" ? null : undefined);
}

/** By issue. Followed from the first time that a page asks. */
const handoffsIn = perProject((project) => {
  const handoffs = new Map<string, HandoffEvent | null>();
  function update(timeline: IssueTimeline): boolean {
    const [before, now] = [handoffs.get(timeline.id), handoffToResume(timeline)];
    if (now === undefined) handoffs.delete(timeline.id);
    else handoffs.set(timeline.id, now);
    return typeof before !== typeof now || before?.id !== now?.id;
  }
  const timelines = timelinesOf(project);
  for (const { id, status } of project.replica.issues.values()) {
    if (status !== "closed" && project.replica.histories.has(id)) update(timelines.of(id));
  }
  timelines.on("changed", (changed) => changed.filter(update).length > 0 && project.stale("context", [HANDOFFS]));
  return handoffs;
});

export function currentHandoffs(project: Project): CurrentHandoffs {
  const all = [...handoffsIn(project)];
  const handoffs = all.flatMap(([, handoff]) => handoff ?? []).sort(newestFirst);
  const without = all.flatMap(([id, handoff]) => (handoff ? [] : id));
  return { handoffs: handoffs.slice(0, MOST_SENT), total: handoffs.length, without };
}
