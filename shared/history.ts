import { type HandoffEvent, isAgentLog, itemsIn, type Timeline, type TimelineEvent } from "./events.ts";
import type { ApprovedCode } from "./review.ts";

/** What a reviewer or the next agent wants to know of an issue's events, which are given oldest first. */

export const lastRejection = (events: TimelineEvent[]) =>
  events.findLast(({ kind, status }) => kind === "reject" && status);

/** A request for changes leaves the issue in review. It stands until another review is recorded. */
export function changesRequested(events: TimelineEvent[]): TimelineEvent | undefined {
  const review = events.findLast(({ kind }) => kind === "changes_requested" || kind === "approval_recorded");
  return review?.kind === "changes_requested" ? review : undefined;
}

/** The record that stands for a closed issue: none if work on it began again afterwards. */
export function approvedCodeIn(events: TimelineEvent[]): ApprovedCode | undefined {
  return events.findLast(({ code, status }) => code || (status && status !== "closed"))?.code;
}

/** For work in review, these are the events since its submission. */
export const sinceStatusChange = (events: TimelineEvent[]) =>
  events.slice(events.findLastIndex(({ status }) => status) + 1);

export const writtenHandoff = ({ handoff }: Timeline) => (handoff?.form === "written" ? handoff : null);

/** The progress that no agent's handoff sums up. A reason given for starting or submitting tells of progress too. */
export function recentProgress(timeline: Timeline): { title: string; events: TimelineEvent[] } {
  const handoff = writtenHandoff(timeline);
  const events = timeline.events
    .filter(({ time, actor, text }) => time > (handoff?.time ?? 0) && actor === "agent" && text)
    .filter(({ kind }) => ["progress", "start", "unstart", "review"].includes(kind));
  return { title: handoff ? "Logged since the handoff" : "Log", events };
}

/** A hypothesis or something tried, then its results; or a result that stands alone. */
export type Attempt = [TimelineEvent, ...results: TimelineEvent[]];

/** A result belongs to what the same session tried last, unless the issue has been started anew since. */
export function attemptsIn(events: TimelineEvent[]): Attempt[] {
  const attempts: Attempt[] = [];
  const open = new Map<string, Attempt>();
  for (const event of events) {
    if (event.kind === "start") open.clear();
    if (event.kind === "result") open.get(event.session)?.push(event) ?? attempts.push([event]);
    if (event.kind !== "tried" && event.kind !== "hypothesis") continue;
    const attempt: Attempt = [event];
    attempts.push(attempt);
    open.set(event.session, attempt);
  }
  return attempts;
}

export function decisionsIn(events: TimelineEvent[], handoff: HandoffEvent | null): string[] {
  const logged = events.filter((event) => isAgentLog(event) && event.kind === "decision").map(({ text }) => text);
  return [...new Set([...logged, ...(handoff ? itemsIn(handoff, "decisions") : [])])];
}
