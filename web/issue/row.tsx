import clsx from "clsx";
import { memo } from "react";
import type { SearchHit } from "#shared/api.ts";
import { useProject, useRow } from "#web/live/hooks.ts";
import type { IssueRow } from "#web/live/store.ts";
import { Glow } from "#web/ui/glow.tsx";
import { Ago } from "#web/ui/time.tsx";
import { Highlighted } from "#web/ui/words.tsx";
import { AgentBadge } from "./agent-badge.tsx";
import { BlockersBadge, DateBadges, EpicBadge, Labels, ProjectName } from "./badges.tsx";
import { inWords, Priority, StatusIcon, TypeIcon } from "./icons.tsx";
import { IssueLink } from "./open-issue.tsx";

export const ROW_HEIGHT = 37;

interface RowProps {
  row: IssueRow;
  /** Under the keyboard cursor, or open in the panel. */
  current: boolean;
  words: string[];
  hit?: SearchHit;
}

/** One line where its `@container` is wide, and two or more where it is narrow. */
export const Row = memo(function Row({ row: placed, current, words, hit }: RowProps) {
  // A list may hold its order still for a moment; what a row says is always current.
  const row = useRow(placed) ?? placed;
  const focused = useProject(row.project)?.focus === row.id;
  return (
    <IssueLink
      issue={row}
      aria-current={current || undefined}
      className={clsx(
        "relative flex items-start gap-2 border-line/60 border-b py-2 pr-4 pl-7 leading-5",
        current ? "bg-accent-soft shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-ink/4",
      )}
    >
      <Glow since={row.changedAt} />
      <span className="flex h-5 shrink-0 items-center gap-2">
        <Priority priority={row.priority} />
        <StatusIcon status={row.status} named />
        <span className="hidden font-mono text-muted text-xs @lg:inline">
          <Highlighted text={row.id} words={words} />
        </span>
        <TypeIcon type={row.type} named />
      </span>
      <span className="flex min-w-0 grow flex-wrap items-center gap-x-3 gap-y-1">
        <span className={clsx("min-w-0 grow @max-lg:w-full", row.status === "closed" && "text-muted")}>
          <Highlighted text={row.title} words={words} />
        </span>
        <span className="flex min-w-0 flex-wrap items-center gap-1 text-muted text-xs">
          <span className="mr-1 font-mono @lg:hidden">{row.id}</span>
          {focused && <span className="chip text-accent">Focus</span>}
          <AgentBadge row={row} />
          <BlockersBadge row={row} />
          <DateBadges row={row} />
          {/* Beside the panel these would add a line to most rows, and move the one that was just pressed. */}
          <span className="contents @max-3xl:in-data-beside-panel:hidden">
            <EpicBadge row={row} />
            <Labels labels={row.labels} most={3} />
          </span>
          <ProjectName project={row.project} className="ml-1 max-w-28 @lg:hidden" />
          <Ago time={row.active} className="ml-1 @lg:hidden" />
        </span>
        {hit && (
          <span className="w-full truncate text-muted text-xs">
            {inWords(hit.field)}: <Highlighted text={hit.excerpt} words={words} />
          </span>
        )}
      </span>
      <span className="hidden h-5 shrink-0 items-center gap-2 text-muted text-xs @lg:flex">
        <ProjectName project={row.project} className="@3xl:w-24 @max-3xl:*:last:sr-only" />
        <span className="w-17 whitespace-nowrap text-right tabular-nums">
          <Ago time={row.active} />
        </span>
      </span>
    </IssueLink>
  );
});
