import { useMemo } from "react";
import type { InboxItem } from "#shared/inbox.ts";
import { byText } from "#shared/order.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { statusesIn, unclosedOf } from "#web/issue/by-status.ts";
import { useSilenceMinutes } from "#web/issue/silence.ts";
import { cached } from "#web/live/cached.ts";
import { useItems, useItemsByProject } from "#web/live/hooks.ts";
import type { Items } from "#web/live/mirror.ts";
import type { IssueRow } from "#web/live/store.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { useIsSnoozed } from "./snoozes.ts";

/** A line of the inbox. */
export interface Entry extends InboxItem {
  project: string;
  key: string;
  row: IssueRow;
}

const URGENCY: Record<Entry["kind"], number> = { review: 0, blocked: 1, blocker: 1, question: 2, silent: 3 };

const unfinishedParents = cached(
  (rows: Items<"rows">) => new Set(unclosedOf(statusesIn(rows)).map((row) => row.parent_id)),
);

const byUrgency = (a: Entry, b: Entry) =>
  URGENCY[a.kind] - URGENCY[b.kind] ||
  byText(a.row.priority, b.row.priority) ||
  a.since - b.since ||
  byText(a.key, b.key);

/** What the entries of these projects are made of. It keeps its identity until any of that changes. */
export function useEntrySources(projects: ProjectInfo[]) {
  const items = useItems("inbox", projects);
  const rows = useItemsByProject("rows", projects);
  return useMemo(() => ({ projects, items, rows }), [projects, items, rows]);
}

/** Everything that needs the human, most urgent first. */
export function useEntries(sources: ReturnType<typeof useEntrySources>): { waiting: Entry[]; snoozed: Entry[] } {
  const minutes = useSilenceMinutes();
  const now = useClock((time) => time - (time % 10_000));
  const isSnoozed = useIsSnoozed();

  return useMemo(() => {
    const { projects, items, rows } = sources;
    const byProject = new Map(projects.map(({ id }, index) => [id, rows[index]]));
    const entries = items.flatMap((item): Entry[] => {
      const rows = byProject.get(item.project);
      const row = rows?.get(item.id);
      // A row shows our own verdict before the item hears of it.
      if (!rows || !row || row.status === "closed" || (item.kind === "review") !== (row.status === "in_review"))
        return [];
      if (
        item.kind === "silent" &&
        (row.status !== "in_progress" || !item.stamp || now - item.since < minutes * MINUTE)
      )
        return [];
      const early = item.kind === "review" && row.type === "epic" && unfinishedParents(rows).has(row.id);
      if (!early) return [{ ...item, row }];
      return item.note ? [{ ...item, kind: "question", row }] : [];
    });
    entries.sort(byUrgency);
    return {
      waiting: entries.filter((entry) => !isSnoozed(entry, now)),
      snoozed: entries.filter((entry) => isSnoozed(entry, now)),
    };
  }, [sources, minutes, now, isSnoozed]);
}
