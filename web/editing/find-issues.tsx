import { toIssueId } from "#shared/edits.ts";
import { StatusIcon } from "#web/issue/icons.tsx";
import { matcherOf } from "#web/issue/match-words.ts";
import { itemsOf, projectOf } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import type { Option } from "#web/ui/option-list.tsx";
import { toWords } from "#web/ui/words.tsx";

const MOST_OFFERED = 40;

interface IssueSearch {
  projects: string[];
  search: string;
  /** Ranks an issue above those that match no better. */
  prefer?: (row: IssueRow) => boolean;
  exclude?: (row: IssueRow) => boolean;
}

/** The best matches by id, title and labels, valued by key: the very id first, then unclosed and recent issues. */
export function issueOptions({ projects, search, prefer, exclude }: IssueSearch): Option[] {
  const state = useLive.getState();
  const hasWords = matcherOf(toWords(search));
  const id = toIssueId(search);
  const ranked: Array<{ row: IssueRow; rank: number }> = [];
  for (const project of projects) {
    for (const row of itemsOf(state, "rows", project).values()) {
      const matches = row.id === id || hasWords(row);
      if (!matches || exclude?.(row)) continue;
      ranked.push({ row, rank: (row.id === id ? 4 : 0) + (row.status === "closed" ? 0 : 2) + (prefer?.(row) ? 1 : 0) });
    }
  }
  return ranked
    .sort((a, b) => b.rank - a.rank || b.row.active - a.row.active)
    .slice(0, MOST_OFFERED)
    .map(({ row }) => ({
      value: row.key,
      label: row.title,
      icon: <StatusIcon status={row.status} named />,
      hint: projects.length > 1 ? `${projectOf(state, row.project)?.name} · ${row.id}` : row.id,
    }));
}
