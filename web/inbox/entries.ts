import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { InboxItem } from "#shared/inbox.ts";
import { byText } from "#shared/order.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { lastWordIn } from "#web/issue/facts.ts";
import { useSilenceMinutes } from "#web/issue/silence.ts";
import { itemsOf, useItems } from "#web/live/hooks.ts";
import type { Items } from "#web/live/mirror.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { useSetAside } from "./aside.ts";

/** A line of the inbox: one of the server's items, or work that has fallen silent. */
export interface Entry extends Omit<InboxItem, "kind"> {
  kind: InboxItem["kind"] | "silent";
  project: string;
  key: string;
  row: IssueRow;
}

const URGENCY: Record<Entry["kind"], number> = { review: 0, blocked: 1, blocker: 1, question: 2, silent: 3 };

function survey(rows: Items<"rows">) {
  const unfinishedParents = new Set<string | null>();
  const lastWord = lastWordIn(rows);
  const inProgress: IssueRow[] = [];
  for (const row of rows.values()) {
    if (row.status !== "closed") unfinishedParents.add(row.parent_id);
    if (row.status === "in_progress") inProgress.push(row);
  }
  const quiet = inProgress.map((row): Entry => {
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
}

const surveys = new WeakMap<Items<"rows">, ReturnType<typeof survey>>();

function surveyOf(rows: Items<"rows">) {
  const found = surveys.get(rows) ?? survey(rows);
  surveys.set(rows, found);
  return found;
}

const byUrgency = (a: Entry, b: Entry) =>
  URGENCY[a.kind] - URGENCY[b.kind] ||
  byText(a.row.priority, b.row.priority) ||
  a.since - b.since ||
  byText(a.key, b.key);

/** Everything in these projects that needs the human, most urgent first. */
export function useEntries(projects: ProjectInfo[]): { waiting: Entry[]; aside: Entry[] } {
  const items = useItems("inbox", projects);
  const found = useLive(useShallow((state) => projects.map(({ id }) => surveyOf(itemsOf(state, "rows", id)))));
  const minutes = useSilenceMinutes();
  const now = useClock((time) => time - (time % 10_000));
  const isAside = useSetAside();

  return useMemo(() => {
    const byProject = new Map(projects.map(({ id }, index) => [id, found[index]]));
    const entries = items.flatMap((item): Entry[] => {
      const project = byProject.get(item.project);
      const row = project?.rows.get(item.id);
      // A row shows our own verdict before the item hears of it.
      if (!row || row.status === "closed" || (item.kind === "review") !== (row.status === "in_review")) return [];
      const early = item.kind === "review" && row.type === "epic" && project?.unfinishedParents.has(row.id);
      return early ? [] : [{ ...item, row }];
    });
    const asking = new Set(entries.filter((entry) => !isAside(entry, now)).map(({ key }) => key));
    // Until a project's logs are indexed, its rows do not know their latest activity.
    const silent = projects
      .flatMap(({ id, indexed }) => (indexed ? (byProject.get(id)?.quiet ?? []) : []))
      .filter(({ key, since }) => !asking.has(key) && now - since >= minutes * MINUTE);
    const all = [...entries, ...silent].sort(byUrgency);
    const waiting = all.filter((entry) => !isAside(entry, now));
    const listed = new Set(waiting.map(({ key }) => key));
    return { waiting, aside: all.filter(({ key }) => !listed.has(key) && listed.add(key)) };
  }, [projects, items, found, minutes, now, isAside]);
}
