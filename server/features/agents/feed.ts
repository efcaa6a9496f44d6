import type { Project } from "#server/projects/project.ts";
import type { Collection } from "#server/replica/collection.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import {
  HANDOFF_PARTS,
  type HandoffEvent,
  isHandoff,
  itemsIn,
  newestFirst,
  type TimelineEvent,
} from "#shared/events.ts";
import { cut } from "#shared/text.ts";
import { withRemarks } from "#shared/threads.ts";

/** How many entries each project's feed keeps. */
export const FEED_LENGTH = 500;
const LONGEST_TEXT = 400;

const HEADINGS = { done: "Done", remaining: "Remaining", decisions: "Decisions", uncertain: "Uncertain" };

const summaryOf = (handoff: HandoffEvent) =>
  HANDOFF_PARTS.filter((part) => itemsIn(handoff, part).length > 0)
    .map((part) => `${HEADINGS[part]}: ${itemsIn(handoff, part).join("; ")}`)
    .join("\n");

/** As much of an event as one line shows. */
export function toLine(event: TimelineEvent, length: number): TimelineEvent {
  const { id, issue, time, actor, session, kind, note, status } = event;
  const text = cut(isHandoff(event) ? summaryOf(event) : withRemarks(event), length);
  return { id, issue, time, actor, session, kind, text, note, status };
}

/** Of what td does by itself, only a status change is news. */
const isNews = (event: TimelineEvent) =>
  isHandoff(event) ? event.form === "written" : event.actor !== "tracker" || event.status !== undefined;

/** Keeps a project's newest events. A deleted issue's stay. */
export function updateFeed(feed: Collection<TimelineEvent>, timelines: IssueTimeline[], initial: boolean): void {
  const living = new Set(timelines.flatMap(({ id, issue }) => (issue ? id : [])));
  const events = timelines.flatMap(({ own }) => own.filter(isNews).slice(-FEED_LENGTH));
  const lines = new Map(feed.values().flatMap((line) => (living.has(line.issue) ? [] : [[line.id, line]])));
  for (const event of events) lines.set(event.id, event);
  const newest = [...lines.values()].sort(newestFirst).slice(0, FEED_LENGTH);
  feed.replace(
    newest.map((event) => (event === feed.get(event.id) ? event : toLine(event, LONGEST_TEXT))),
    initial,
  );
}

export function followFeed(project: Project): void {
  timelinesOf(project).on("changed", (timelines, initial) => updateFeed(project.collections.feed, timelines, initial));
}
