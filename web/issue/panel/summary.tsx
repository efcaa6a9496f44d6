import type { Issue } from "#shared/td.ts";
import { DateBadges, Labels } from "#web/issue/badges.tsx";
import { inWords, Priority, StatusIcon, statusLook, TypeIcon } from "#web/issue/icons.tsx";
import { useRow } from "#web/live/hooks.ts";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";

export function Summary({ project, issue }: { project: string; issue: Issue }) {
  // The row shows our own writes before td confirms them.
  const fields = useRow({ project, id: issue.id }) ?? issue;
  return (
    <div>
      <h2 className="font-semibold text-lg leading-snug">{fields.title}</h2>
      <div className="mt-2 flex flex-wrap items-center gap-1.5">
        {!issue.deleted_at && (
          <span className="chip text-ink">
            <StatusIcon status={fields.status} />
            {statusLook(fields.status).name}
          </span>
        )}
        <Priority priority={fields.priority} />
        <span className="chip">
          <TypeIcon type={fields.type} />
          {inWords(fields.type)}
        </span>
        {fields.points > 0 && <span className="chip">{plural(fields.points, "point")}</span>}
        {fields.sprint && <span className="chip whitespace-normal">Sprint: {fields.sprint}</span>}
        {fields.minor && <span className="chip">Minor</span>}
        <DateBadges row={fields} />
        <Labels labels={fields.labels} />
        <span className="text-muted text-xs">
          Created <Ago time={issue.created_at} />
        </span>
      </div>
    </div>
  );
}
