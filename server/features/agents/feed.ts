import type { Collection } from "#server/replica/collection.ts";
import type { IssueTimeline } from "#server/timeline/timelines.ts";
import {
  HANDOFF_PARTS,
  type HandoffEvent,
  isHandoff,
  itemsIn,
  newestFirst,
  type TimelineEvent,
} from "#shared/events.ts";
import { cut } from "#shared/text.ts";
import { outdatedItems, withoutCopies } from "./by-issue.ts";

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
  const text = cut(isHandoff(event) ? summaryOf(event) : event.text, length);
  return { id, issue, time, actor, session, kind, text, note, status };
}

/** Of what td does by itself, only a status change is news. */
const isNews = (event: TimelineEvent) =>
  isHandoff(event) ? event.form === "written" : event.actor !== "tracker" || event.status !== undefined;

/** Keeps a project's newest events. A deleted issue's stay. */
export function updateFeed(feed: Collection<TimelineEvent>, timelines: IssueTimeline[], initial: boolean): void {
  const before = feed.values();
  const events = withoutCopies(
    feed,
    timelines.flatMap((timeline) => timeline.events.filter(isNews).slice(-FEED_LENGTH)),
  );
  const living = timelines.filter(({ issue }) => issue);
  const gone = new Set(outdatedItems(before, living, events));
  const all = new Map([...before.filter(({ id }) => !gone.has(id)), ...events].map((event) => [event.id, event]));
  const dropped = new Set(
    [...all.values()]
      .sort(newestFirst)
      .slice(FEED_LENGTH)
      .map(({ id }) => id),
  );
  const lines = events.filter(({ id }) => !dropped.has(id)).map((event) => toLine(event, LONGEST_TEXT));
  feed.update(lines, [...gone, ...dropped], initial);
}
