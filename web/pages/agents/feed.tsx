import clsx from "clsx";
import { Radio } from "lucide-react";
import { memo, useMemo } from "react";
import { newestFirst, type TimelineEvent } from "#shared/events.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { Author, ProjectName } from "#web/issue/badges.tsx";
import { EVENT_GROUPS, EVENT_LOOKS, type EventGroup } from "#web/issue/event-looks.ts";
import { useItems } from "#web/live/hooks.ts";
import type { Located } from "#web/live/mirror.ts";
import { useParams } from "#web/live/url.ts";
import { useWatch } from "#web/live/watch.ts";
import { Glow } from "#web/ui/glow.tsx";
import { Empty } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { FILTERS, Filters, passes } from "./filters.tsx";
import { SteadyList } from "./steady-list.tsx";
import { IssueTitle, Line } from "./text.tsx";

const EMPHASIS: Partial<Record<EventGroup, string>> = {
  decision: "border-accent bg-accent-soft",
  blocker: "border-danger bg-danger-soft",
};

const Entry = memo(function Entry({ entry }: { entry: Located<TimelineEvent> }) {
  const { project, text, note } = entry;
  const { verb, group, icon: Icon, colour } = EVENT_LOOKS[entry.kind];
  const emphasis = EMPHASIS[group];
  return (
    <div className="relative flex gap-2.5 border-line/60 border-b px-4 py-2 leading-5">
      <Glow since={entry.changedAt} />
      <Icon className={clsx("mt-0.75", colour)} />
      <div className="min-w-0 grow">
        <p className="text-muted">
          <span className="float-right ml-3 flex h-5 items-center gap-2 text-xs">
            <ProjectName project={project} className="max-w-20" />
            <Ago time={entry.time} className="whitespace-nowrap" />
          </span>
          <Author project={project} event={entry} className="font-medium text-ink" /> {verb}{" "}
          <IssueTitle issue={{ project, id: entry.issue }} />
          {note && ` (${note})`}
        </p>
        {text && (
          <p
            className={clsx(
              "mt-1 max-w-[75ch] whitespace-pre-line",
              emphasis && `rounded-r-md border-l-2 px-2 py-1 ${emphasis}`,
            )}
          >
            <Line text={text} />
          </p>
        )}
      </div>
    </div>
  );
});

export function Feed({ projects }: { projects: ProjectInfo[] }) {
  const arrived = useWatch("feed");
  const all = useItems("feed", projects);
  const filters = useParams(FILTERS);
  const entries = useMemo(
    () => all.filter((entry) => passes(entry, EVENT_LOOKS[entry.kind].group, filters)).sort(newestFirst),
    [all, filters],
  );

  return (
    <>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 border-b py-1 pr-2 pl-4">
        <h2 className="font-semibold">Feed</h2>
        <Filters items={all} kinds={EVENT_GROUPS} />
      </div>
      {entries.length > 0 && (
        <SteadyList key={JSON.stringify(filters)} label="Feed" items={entries} itemHeight={64}>
          {(entry) => <Entry entry={entry} />}
        </SteadyList>
      )}
      {entries.length === 0 && arrived && (
        <Empty icon={Radio} title={all.length > 0 ? "Nothing recent matches" : "Nothing has happened yet"}>
          <p>
            {all.length > 0 ? "Clear a filter, or wait: new entries" : "Starts, logs, handoffs and comments"} appear
            here as they are written.
          </p>
        </Empty>
      )}
    </>
  );
}
