import type { Project } from "#server/projects/project.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import type { Decision } from "#shared/agents.ts";
import { isHandoff, itemsIn, type TimelineEvent } from "#shared/events.ts";
import { attemptsIn } from "#shared/history.ts";

const toDecision = ({ id, issue, session, time, kind, text }: TimelineEvent): Decision => ({
  id,
  issue,
  session,
  time,
  kind,
  text,
});

function decidedIn(event: TimelineEvent): Decision[] {
  if (!isHandoff(event)) return event.kind === "decision" ? [toDecision(event)] : [];
  return itemsIn(event, "decisions").map((text, index) => ({
    ...toDecision({ ...event, id: `${event.id} ${index}`, kind: "decision", text }),
    handedOff: true,
  }));
}

/** Agents repeat a decision in each later handoff; it is listed where it came first. */
function decisionsOf({ own: events }: IssueTimeline): Decision[] {
  const said = new Set<string>();
  const isFirst = ({ text }: Decision) => !said.has(text.trim()) && said.add(text.trim());
  const attempts = attemptsIn(events).map(([first, ...results]) => ({
    ...toDecision(first),
    results: results.map(({ text }) => text),
  }));
  return [...events.flatMap(decidedIn).filter(isFirst), ...attempts];
}

export function followDecisions(project: Project): void {
  timelinesOf(project).on("changed", (timelines, initial) => {
    const changed = new Set(timelines.map(({ id }) => id));
    project.collections.decisions.replace(timelines.flatMap(decisionsOf), initial, ({ issue }) => changed.has(issue));
  });
}
