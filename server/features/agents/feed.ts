import type { Collection } from "#server/replica/collection.ts";
import { cut } from "#server/timeline/happenings.ts";
import { FEED_LENGTH, type FeedEntry, type Happening, newestFirst } from "#shared/activity.ts";

const LONGEST_TEXT = 400;

/** A project's newest happenings. Telling one again changes nothing, so it shows once however it came to be known. */
export class Feed {
  private order = 0;
  /** The time of the newest entry that was dropped for room. */
  private horizon = Number.NEGATIVE_INFINITY;

  constructor(private readonly entries: Collection<FeedEntry>) {}

  /** Those of one second are given in their order. */
  tell(happenings: Happening[], initial: boolean): void {
    const told = new Map<string, FeedEntry>();
    for (const happening of happenings) {
      // A work session's log shows on each of its issues, and stays with the first.
      const known = told.get(happening.id) ?? this.entries.get(happening.id);
      if (known ? known.issue && known.issue !== happening.issue : happening.time <= this.horizon) continue;
      const order = known?.order ?? this.order++;
      told.set(happening.id, { ...happening, text: cut(happening.text, LONGEST_TEXT), order });
    }
    const untouched = this.entries.values().filter(({ id }) => !told.has(id));
    const dropped = [...untouched, ...told.values()].sort(newestFirst).slice(FEED_LENGTH);
    this.horizon = Math.max(this.horizon, dropped[0]?.time ?? this.horizon);
    for (const { id } of dropped) told.delete(id);
    this.entries.update(
      [...told.values()],
      dropped.map(({ id }) => id),
      initial,
    );
  }

  retract(ids: string[]): void {
    this.entries.update([], ids);
  }

  /** Whether a transition of the issue is told of, at that time or later. */
  hasMove(issue: string, time: number): boolean {
    return this.entries
      .values()
      .some((entry) => entry.source === "move" && entry.issue === issue && entry.time >= time);
  }
}
