import clsx from "clsx";
import { CalendarClock, Hourglass, Layers, Moon } from "lucide-react";
import { formatDay, readDay } from "#shared/days.ts";
import type { TimelineEvent } from "#shared/events.ts";
import type { Row } from "#shared/protocol.ts";
import { itemsOf, sessionName, useProject } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { dayOf, useClock } from "#web/ui/time.tsx";
import { isDeferred, isOverdue } from "./due-dates.ts";
import { epicOf } from "./epic.ts";
import { ProjectDot } from "./icons.tsx";
import { useUnlandedDependencies } from "./unlanded.ts";

export function ProjectName({ project, className }: { project: string; className?: string }) {
  const name = useProject(project)?.name;
  return (
    <span className={clsx("inline-flex min-w-0 items-center gap-1.5", className)} title={name}>
      <ProjectDot project={project} />
      <span className="truncate">{name}</span>
    </span>
  );
}

/** Who a session is, in words; its id is a hover away. */
export function SessionName({ project, session, className }: { project: string; session: string; className?: string }) {
  const name = useLive((state) => sessionName(state, project, session));
  return (
    <span title={session} className={className}>
      {name}
    </span>
  );
}

export function Author({
  project,
  event,
  className,
}: {
  project: string;
  event: Pick<TimelineEvent, "actor" | "session">;
  className?: string;
}) {
  if (event.actor === "tracker") return <span className={className}>td</span>;
  return <SessionName project={project} session={event.session} className={className} />;
}

export function Labels({ labels, most = labels.length }: { labels: string[]; most?: number }) {
  const distinct = [...new Set(labels)];
  const rest = distinct.slice(most);
  return (
    <>
      {distinct.slice(0, most).map((label) => (
        <span key={label} className="chip" title={label}>
          <span className="max-w-32 truncate">{label}</span>
        </span>
      ))}
      {rest.length > 0 && (
        <span className="chip" title={rest.join(", ")}>
          +{rest.length}
        </span>
      )}
    </>
  );
}

export function EpicBadge({ row }: { row: IssueRow }) {
  const title = useLive((state) => epicOf(itemsOf(state, "rows", row.project), row)?.title);
  if (title === undefined) return null;
  return (
    <span className="chip" title={`Epic: ${title}`}>
      <Layers className="size-3" />
      <span className="max-w-36 truncate">{title}</span>
    </span>
  );
}

export function BlockersBadge({ row }: { row: IssueRow }) {
  const unmerged = useUnlandedDependencies(row).map(({ id }) => id);
  const ids = [...row.blockers, ...unmerged];
  const [first, ...others] = ids;
  if (!first || row.status === "closed") return null;
  const say = (id: string) => (unmerged.includes(id) ? `${id} to be merged` : id);
  return (
    <span className="chip text-warning" title={`Waits for ${ids.map(say).join(", ")}`}>
      <Hourglass className="size-3" />
      <span className="truncate">
        Waits for {say(first)}
        {others.length > 0 && ` +${others.length}`}
      </span>
    </span>
  );
}

export function DateBadges({ row }: { row: Pick<Row, "status" | "due_date" | "defer_until"> }) {
  const today = useClock(dayOf);
  const overdue = isOverdue(row, today);
  const mayBeDeferred = isDeferred(row, today) || (row.status !== "closed" && !readDay(row.defer_until));
  return (
    <>
      {row.due_date && (
        <span className={clsx("chip", overdue && "border-transparent bg-danger-soft text-danger")} title={row.due_date}>
          <CalendarClock className="size-3" />
          {overdue ? "Overdue since" : "Due"} {formatDay(row.due_date)}
        </span>
      )}
      {row.defer_until && mayBeDeferred && (
        <span className="chip" title={row.defer_until}>
          <Moon className="size-3" />
          Deferred until {formatDay(row.defer_until)}
        </span>
      )}
    </>
  );
}
