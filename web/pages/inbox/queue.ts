import { useRef } from "react";
import type { Entry } from "./entries.ts";

/** A place among the entries, which is remembered when the entry that marked it has left. */
export interface Queue {
  /** Whether any place has been chosen. */
  placed: boolean;
  current: Entry | undefined;
  position: number;
  total: number;
  previous: Entry | undefined;
  next: Entry | undefined;
  /** Where to go on once the current entry is dealt with. Skipped reviews come round again before other kinds. */
  successor: Entry | undefined;
}

export function useQueue(entries: Entry[], key: string): Queue {
  const found = entries.findIndex((entry) => entry.key === key);
  const remembered = useRef({ key, index: 0, kind: entries[found]?.kind });
  const kind = entries[found]?.kind;
  // A rejected review can turn into a question further down, and the place must not follow it there.
  const stays = found >= 0 && (remembered.current.key !== key || (remembered.current.kind ?? kind) === kind);
  if (stays || remembered.current.key !== key) remembered.current = { key, index: Math.max(found, 0), kind };

  const others = entries.filter((entry) => entry.key !== key);
  const index = Math.min(remembered.current.index, others.length);
  const next = others[index];
  const skipped = next?.kind === "review" ? undefined : others.find((entry) => entry.kind === "review");
  const reviewing = remembered.current.kind === "review";
  return {
    placed: key !== "",
    current: entries[found],
    position: found + 1,
    total: entries.length,
    previous: others[index - 1],
    next,
    successor: (reviewing ? skipped : undefined) ?? next ?? others.at(-1),
  };
}
