import { useMemo } from "react";
import type { InboxItem } from "#shared/inbox.ts";
import { byText } from "#shared/order.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { lastWordIn, statusesIn, unclosedOf } from "#web/issue/facts.ts";
import { useSilenceMinutes } from "#web/issue/silence.ts";
import { cached } from "#web/live/cached.ts";
import { useItems, useItemsByProject } from "#web/live/hooks.ts";
import type { Items } from "#web/live/mirror.ts";
import type { IssueRow } from "#web/live/store.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { useIsSnoozed } from "./snoozes.ts";

/** A line of the inbox: one of the server's items, or work that has fallen silent. */
export interface Entry extends Omit<InboxItem, "kind"> {
  kind: InboxItem["kind"] | "silent";
  project: string;
  key: string;
  row: IssueRow;
}

const URGENCY: Record<Entry["kind"], number> = { review: 0, blocked: 1, blocker: 1, question: 2, silent: 3 };

const surveyOf = cached((rows: Items<"rows">) => {
  const statuses = statusesIn(rows);
  const unfinishedParents = new Set(unclosedOf(statuses).map((row) => row.parent_id));
  const lastWord = lastWordIn(rows);
  const quiet = (statuses.get("in_progress") ?? []).map((row): Entry => {
    const since = lastWord(row);
    return {
      id: row.id,
      project: row.project,
      key: row.key,
      kind: "silent",
      since,
      note: "",
      stamp: String(since),
      row,
    };
  });
  return { rows, unfinishedParents, quiet };
});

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
    const found = rows.map(surveyOf);
    const byProject = new Map(projects.map(({ id }, index) => [id, found[index]]));
    const entries = items.flatMap((item): Entry[] => {
      const project = byProject.get(item.project);
      const row = project?.rows.get(item.id);
      // A row shows our own verdict before the item hears of it.
      if (!row || row.status === "closed" || (item.kind === "review") !== (row.status === "in_review")) return [];
      const early = item.kind === "review" && row.type === "epic" && project?.unfinishedParents.has(row.id);
      if (!early) return [{ ...item, row }];
      return item.note ? [{ ...item, kind: "question", row }] : [];
    });
    const asking = new Set(entries.filter((entry) => !isSnoozed(entry, now)).map(({ key }) => key));
    // Until a project's logs are indexed, its rows do not know their latest activity.
    const silent = projects
      .flatMap(({ id, indexed }) => (indexed ? (byProject.get(id)?.quiet ?? []) : []))
      .filter(({ key, since }) => !asking.has(key) && now - since >= minutes * MINUTE);
    const all = [...entries, ...silent].sort(byUrgency);
    const waiting = all.filter((entry) => !isSnoozed(entry, now));
    const listed = new Set(waiting.map(({ key }) => key));
    return { waiting, snoozed: all.filter(({ key }) => !listed.has(key) && listed.add(key)) };
  }, [sources, minutes, now, isSnoozed]);
}
