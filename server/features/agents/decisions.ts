import type { Collection } from "#server/replica/collection.ts";
import type { IssueTimeline } from "#server/timeline/timelines.ts";
import type { Decision } from "#shared/agents.ts";
import { isHandoff, itemsIn, type TimelineEvent } from "#shared/events.ts";
import { attemptsIn } from "#shared/history.ts";
import { outdatedItems, withoutCopies } from "./by-issue.ts";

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
function decisionsOf({ events }: IssueTimeline): Decision[] {
  const said = new Set<string>();
  const isFirst = ({ text }: Decision) => !said.has(text.trim()) && said.add(text.trim());
  const attempts = attemptsIn(events).map(([first, ...results]) => ({
    ...toDecision(first),
    results: results.map(({ text }) => text),
  }));
  return [...events.flatMap(decidedIn).filter(isFirst), ...attempts];
}

export function updateDecisions(listed: Collection<Decision>, timelines: IssueTimeline[], initial: boolean): void {
  const decisions = withoutCopies(listed, timelines.flatMap(decisionsOf));
  listed.update(decisions, outdatedItems(listed.values(), timelines, decisions), initial);
}
