import type { KnownIssue } from "#server/replica/issues.ts";
import { isAgentLog, isHandoff, type TimelineEvent } from "#shared/events.ts";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const RIGHT_AFTER = HOUR / 6;
/** An issue on which nothing is said for longer than this is left lying, whatever its status. */
export const SILENCE = 6 * HOUR;
/** How long after a submission its commit may come. */
export const LATEST_COMMIT = 3 * DAY;

/** td-tower takes a snapshot for a start, submission or verdict only if it hears of it within this time. */
export const NOTICE = 30_000;

/** One round of work on an issue. */
export interface Period {
  from: number;
  /** When it was submitted, closed, blocked or given back. Infinity until then. */
  to: number;
  /** False when nobody started it, and `from` is only the first word of it. */
  started: boolean;
}

/** An agent's own word on the work. */
export const isWord = (event: TimelineEvent) => isAgentLog(event) || (event.actor === "agent" && isHandoff(event));

export function periodsIn(events: TimelineEvent[], { implementer_session, status, updated_at }: KnownIssue): Period[] {
  const periods: Period[] = [];
  /** Since when it may have been worked on without a start. */
  let unstarted: Omit<Period, "to"> | undefined;
  let isHandedIn = false;
  for (const event of events) {
    const { time, status, session, actor } = event;
    const open = periods.findLast(({ to }) => to === Infinity);
    if (!status) {
      // A start with a reason leaves a log like any other.
      if (!open && !isHandedIn && isWord(event)) unstarted ??= { from: time, started: session === implementer_session };
      continue;
    }
    isHandedIn = status === "in_review" || status === "closed";
    if (status === "in_progress") open ?? periods.push({ from: time, to: Infinity, started: true });
    else if (open) open.to = time;
    else if (isHandedIn && unstarted) periods.push({ ...unstarted, to: time });
    else if (isHandedIn && periods.length === 0 && actor === "agent")
      periods.push({ from: time, to: time, started: false });
    // Agents often rework what was rejected without starting it again.
    unstarted = event.kind === "reject" && status === "open" ? { from: time, started: true } : undefined;
  }
  // `td update --status` leaves no record.
  const [last, updated] = [periods.at(-1), Date.parse(updated_at)];
  if (status !== "in_progress" && last?.to === Infinity) last.to = Math.max(last.from, updated);
  if (status === "in_progress" && last?.to !== Infinity)
    periods.push({ from: unstarted?.from ?? updated, to: Infinity, started: true });
  return periods;
}
