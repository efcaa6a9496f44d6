import clsx from "clsx";
import { Link } from "wouter";
import { ProjectName, SessionName } from "#web/issue/badges.tsx";
import { Priority } from "#web/issue/icons.tsx";
import { reviewHref } from "#web/issue/open-issue.tsx";
import { Inline } from "#web/markdown/inline.tsx";
import { prefetchItem } from "#web/review/queries.ts";
import { Button } from "#web/ui/button.tsx";
import { Glow } from "#web/ui/glow.tsx";
import { Ago } from "#web/ui/time.tsx";
import type { Entry } from "./entries.ts";
import { KINDS } from "./kinds.ts";
import { SnoozeControls } from "./snooze-controls.tsx";
import { snooze } from "./snoozes.ts";

function Marks({ resubmitted, disputed, approved }: Pick<Entry, "resubmitted" | "disputed" | "approved">) {
  return (
    <>
      {resubmitted && <span className="chip border-transparent bg-warning-soft text-warning">Resubmitted</span>}
      {disputed && <span className="chip border-transparent bg-danger-soft text-danger">Changes requested</span>}
      {approved && (
        <span className="chip border-transparent bg-success-soft text-success">Approved, waiting to be closed</span>
      )}
    </>
  );
}

export function EntryRow({ entry, current, snoozed }: { entry: Entry; current: boolean; snoozed: boolean }) {
  const { row, project, note, kind, session } = entry;
  const { icon: Icon, colour, name } = KINDS[kind];
  return (
    <div
      className={clsx(
        "group relative flex items-start border-line/60 border-b pr-2",
        current ? "bg-accent-soft" : "hover:bg-subtle",
      )}
    >
      <Glow since={row.changedAt} />
      <Link
        href={reviewHref(entry)}
        aria-current={current || undefined}
        onPointerEnter={() => prefetchItem(entry)}
        className="flex min-w-0 grow items-start gap-2 py-2 pr-2 pl-4 leading-5"
      >
        <span className="flex h-5 shrink-0 items-center gap-2">
          <Priority priority={row.priority} />
          <span role="img" aria-label={name} title={name} className={colour}>
            <Icon />
          </span>
          <span className="font-mono text-muted text-xs @max-lg:hidden">{row.id}</span>
        </span>
        <span className="flex min-w-0 grow gap-x-3 @max-3xl:flex-col">
          <span className="flex min-w-0 grow flex-wrap items-center gap-x-2">
            {row.title}
            <Marks {...entry} />
            {note && (
              <span className="w-full truncate text-muted">
                {kind === "review" && "Asks: "}
                <Inline text={note} />
              </span>
            )}
          </span>
          <span className="flex h-5 min-w-0 shrink-0 items-center gap-3 text-muted text-xs">
            {session && <SessionName project={project} session={session} className="max-w-52 truncate" />}
            <ProjectName project={project} className="max-w-32 shrink-0 @3xl:w-24" />
            <Ago time={entry.since} className="whitespace-nowrap text-right tabular-nums @3xl:w-17" />
          </span>
        </span>
      </Link>
      <div
        className={clsx(
          "flex pt-1 @max-lg:flex-col",
          !current &&
            !snoozed &&
            "opacity-0 focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100",
        )}
      >
        {snoozed ? <Button onClick={() => snooze(entry, 0)}>Bring back</Button> : <SnoozeControls entry={entry} />}
      </div>
    </div>
  );
}
