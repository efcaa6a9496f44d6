import clsx from "clsx";
import { memo } from "react";
import { BlockersBadge, DateBadges, EpicBadge, Labels } from "#web/issue/badges.tsx";
import { Priority, StatusIcon, TypeIcon } from "#web/issue/icons.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { Glow } from "#web/ui/glow.tsx";
import { Highlighted } from "#web/ui/words.tsx";

/** The face of an issue in a backlog. It leaves room for the checkbox and the pin. */
export const BacklogRow = memo(function BacklogRow({ row, words }: { row: IssueRow; words: string[] }) {
  return (
    <span className="flex items-start gap-2 py-2 pr-4 pl-14 leading-5">
      <Glow since={row.changedAt} />
      <span className="flex h-5 shrink-0 items-center gap-2">
        <Priority priority={row.priority} />
        <StatusIcon status={row.status} named />
        <span className="font-mono text-muted text-xs @max-lg:sr-only">{row.id}</span>
        <TypeIcon type={row.type} named />
      </span>
      <span className={clsx("min-w-0 grow", row.status === "closed" && "text-muted")}>
        <Highlighted text={row.title} words={words} />
      </span>
      <span className="flex shrink-0 gap-1 @max-3xl:hidden">
        <BlockersBadge row={row} />
        <DateBadges row={row} />
        <EpicBadge row={row} />
        <Labels labels={row.labels} most={3} />
      </span>
    </span>
  );
});
