import clsx from "clsx";
import { Tag } from "lucide-react";
import { memo, type ReactNode } from "react";
import { AgentBadge } from "#web/issue/agent-badge.tsx";
import { BlockersBadge, DateBadges, EpicBadge, ProjectName } from "#web/issue/badges.tsx";
import { Priority, TypeIcon } from "#web/issue/icons.tsx";
import type { FacetId } from "#web/list/facets.tsx";
import { projectOf } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { Glow } from "#web/ui/glow.tsx";
import { Ago } from "#web/ui/time.tsx";
import { Highlighted } from "#web/ui/words.tsx";

interface CardProps {
  row: IssueRow;
  words: string[];
  /** What goes without saying where the card lies. */
  implied: FacetId[];
  /** At the end of the first line. */
  mark?: ReactNode;
}

/** The face of an issue on a board. Its parent draws the frame. */
export const CardFace = memo(function CardFace({ row, words, implied, mark }: CardProps) {
  const focused = useLive((state) => projectOf(state, row.project)?.focus === row.id);
  return (
    <span className="flex flex-col gap-1 px-2.5 py-2">
      <Glow since={row.changedAt} />
      <span className="flex items-center gap-1.5 whitespace-nowrap text-muted text-xs pointer-coarse:pl-5">
        <TypeIcon type={row.type} named />
        <span className="font-mono">
          <Highlighted text={row.id} words={words} />
        </span>
        <Priority priority={row.priority} />
        <Ago time={row.active} className="ml-auto truncate" />
        {mark}
      </span>
      <span title={row.title} className={clsx("line-clamp-3 leading-4.5", row.status === "closed" && "text-muted")}>
        <Highlighted text={row.title} words={words} />
      </span>
      <span className="flex flex-wrap gap-1 empty:hidden *:max-w-full">
        {focused && <span className="chip text-accent">Focus</span>}
        {!implied.includes("agent") && <AgentBadge row={row} />}
        <BlockersBadge row={row} />
        <DateBadges row={row} />
      </span>
      <span className="flex flex-wrap items-center gap-x-2.5 text-muted text-xs empty:hidden [&>.chip]:h-4.5 [&>.chip]:min-w-0 [&>.chip]:max-w-fit [&>.chip]:grow [&>.chip]:basis-18 [&>.chip]:border-0 [&>.chip]:px-0">
        {!implied.includes("project") && <ProjectName project={row.project} className="max-w-1/2 shrink-0" />}
        {!implied.includes("epic") && <EpicBadge row={row} />}
        {row.labels.length > 0 && (
          <span className="chip" title={`Labels: ${row.labels.join(", ")}`}>
            <Tag className="size-3" />
            <span className="truncate">{row.labels.join(", ")}</span>
          </span>
        )}
      </span>
    </span>
  );
});
