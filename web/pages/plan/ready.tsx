import { byText } from "#shared/order.ts";
import { isDeferred } from "#web/issue/due-dates.ts";
import { Priority } from "#web/issue/icons.tsx";
import { IssueLine } from "#web/issue/open-issue.tsx";
import { dayOf } from "#web/ui/time.tsx";
import { FigureLink } from "./figure-link.tsx";
import { Nothing, Tile } from "./tile.tsx";
import type { Plan } from "./use-plan.ts";

const METHOD =
  "Open issues with no unclosed dependency: by priority, then by how many issues wait directly for each, then oldest first. Epics and deferred issues count as ready, as they do for td, but are left out of this short list.";

const SHOWN = 5;

export function Ready({ project, plan: { ready, links, now } }: { project: string; plan: Plan }) {
  const today = dayOf(now);
  const first = ready.rows
    .filter((row) => row.type !== "epic" && !isDeferred(row, today))
    .map((row) => ({ row, waiting: links.holdsUp.get(row.id)?.length ?? 0 }))
    .sort((a, b) => byText(a.row.priority, b.row.priority) || b.waiting - a.waiting || a.row.created - b.row.created)
    .slice(0, SHOWN);
  const all = ready.rows.length > first.length && (
    <FigureLink project={project} figure={ready.id} className="link">
      All {ready.rows.length.toLocaleString("en")}
    </FigureLink>
  );
  return (
    <Tile title="Next to start" method={METHOD} aside={all}>
      {first.length === 0 && (
        <Nothing>{all ? "Only epics or deferred issues are ready." : "Nothing is ready to start."}</Nothing>
      )}
      <ul className="-mr-1.5">
        {first.map(({ row, waiting }) => (
          <li key={row.id} className="flex items-center">
            <Priority priority={row.priority} />
            <IssueLine issue={row} />
            {waiting > 0 && <span className="shrink-0 px-1.5 text-muted text-xs">holds up {waiting}</span>}
          </li>
        ))}
      </ul>
    </Tile>
  );
}
