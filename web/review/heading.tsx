import type { Issue } from "#shared/td.ts";
import { DateBadges, EpicBadge, Labels } from "#web/issue/badges.tsx";
import { inWords, Priority, StatusIcon, statusLook, TypeIcon } from "#web/issue/icons.tsx";
import { useRow } from "#web/live/hooks.ts";

/** Short, to leave the room to the work. The fields are edited in the issue's panel. */
export function Heading({ project, issue }: { project: string; issue: Issue }) {
  const row = useRow({ project, id: issue.id });
  const { status, priority, type, labels } = row ?? issue;
  return (
    <div className="flex flex-col gap-1.5">
      <h2 className="font-semibold text-lg leading-snug">{issue.title}</h2>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        <Priority priority={priority} />
        <span className="flex items-center gap-1">
          <StatusIcon status={status} /> {statusLook(status).name}
        </span>
        <span className="flex items-center gap-1">
          <TypeIcon type={type} /> {inWords(type)}
        </span>
        {row && <EpicBadge row={row} />}
        {row && <DateBadges row={row} />}
        <Labels labels={labels} most={3} />
      </div>
    </div>
  );
}
