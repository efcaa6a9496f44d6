import type { Store } from "#tracker/store/store.ts";
import type { Change } from "./view.ts";

/**
 * Clocks get set back, and td, the dashboard and exports all order by time. So the order of writing is kept
 * in the times themselves.
 */

/** A time further ahead came from a clock that was wrong, and must not date all that follows. */
const LONGEST_SETBACK = 26 * 3_600_000;

const after = (time: string) => new Date(Date.parse(time) + 1).toISOString();

/** The clock's time, or just after the last write while the clock is behind that. */
export function timeOfWrite(store: Store): string {
  const now = Date.now();
  const last = store.sessions.lastActivityBefore(new Date(now + LONGEST_SETBACK));
  return last && Date.parse(last) >= now ? after(last) : new Date(now).toISOString();
}

/** A new entry comes last in its issue's history, even where that was imported or dated by a wrong clock. */
export function timeOfEntry({ store, now }: Change, issueId: string): string {
  const ahead = [store.logs.newestAfter(issueId, now), store.handoffs.latest(issueId)];
  return ahead.reduce(
    (time, entry) => (entry && Date.parse(entry.timestamp) > Date.parse(time) ? after(entry.timestamp) : time),
    now,
  );
}
