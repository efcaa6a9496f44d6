import { type Cursor, useCursor } from "#web/list/cursor.ts";
import type { Entry } from "./entries.ts";

export interface Queue extends Cursor<Entry> {
  total: number;
  /** Where to go on once the current entry is dealt with. Skipped reviews come round again before other kinds. */
  successor: Entry | undefined;
}

/** The way through the inbox. `open` is the key of the entry on the review screen. */
export function useQueue(entries: Entry[], open: string): Queue {
  // A rejected review can turn into a question further down, and the place must not follow it there.
  const cursor = useCursor(entries, { open, startsOnFirst: true, hasLeft: (before, now) => before.kind !== now.kind });
  const { current, origin, previous, next } = cursor;
  const skipped = [next, ...entries].find((entry) => entry?.kind === "review" && entry !== current);
  const successor = (origin?.kind === "review" ? skipped : undefined) ?? next ?? previous;
  return { ...cursor, total: entries.length, successor };
}
