import { Hourglass, Play } from "lucide-react";
import type { ReactNode } from "react";
import { StatusIcon } from "#web/issue/icons.tsx";
import { IssueLink } from "#web/issue/open-issue.tsx";
import { useProjectItems } from "#web/live/hooks.ts";
import { formatDuration, useClock } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { FigureLink } from "./figure-link.tsx";
import { StatusBar } from "./status-bar.tsx";
import { Tile } from "./tile.tsx";
import type { Plan } from "./use-plan.ts";

const METHOD =
  "Every issue that is not deleted counts, epics and deferred ones too. Ready is open with no unclosed dependency, as in td ready. The oldest wait is the longest time that an issue in review has spent since its submitter's last log.";

const CELL = "flex flex-col rounded-md px-2 py-1.5 @max-sm:pr-0 hover:bg-hover aria-[current]:bg-accent-soft";

function Count({ icon, name, children }: { icon: ReactNode; name: string; children: ReactNode }) {
  return (
    <>
      <span className="flex items-center gap-1.5 whitespace-nowrap text-muted text-xs">
        {icon} {name}
      </span>{" "}
      <span className="whitespace-nowrap font-semibold text-xl tabular-nums">{children}</span>
    </>
  );
}

function OldestWait({ project, plan }: { project: string; plan: Plan }) {
  const inbox = useProjectItems("inbox", project);
  const inReview = plan.statuses.find(({ id }) => id === "in_review")?.rows ?? [];
  const [oldest] = inReview
    .map((row) => ({ row, since: inbox.get(row.id)?.since ?? row.active }))
    .sort((a, b) => a.since - b.since);
  const wait = useClock((now) =>
    oldest ? formatDuration(now - oldest.since).replace("under a minute", "< 1 min") : "None",
  );
  const count = (
    <Count icon={<Hourglass className="text-review" />} name="Oldest wait">
      {wait}
    </Count>
  );
  if (!oldest) return <div className="flex flex-col px-2 py-1.5 @max-sm:pr-0">{count}</div>;
  return (
    <IssueLink issue={oldest.row} title={`Longest in review: ${oldest.row.title}`} className={CELL}>
      {count}
    </IssueLink>
  );
}

export function Summary({ project, plan }: { project: string; plan: Plan }) {
  const { statuses, ready, byId } = plan;
  const counts = Object.fromEntries(statuses.map(({ id, rows }) => [id, rows.length]));
  const share = Math.floor((100 * (counts.closed ?? 0)) / byId.size);
  return (
    <Tile
      title="Summary"
      method={METHOD}
      aside={`${plural(byId.size, "issue")}, ${share}% closed`}
      className="col-span-full"
    >
      <div className="-mx-2 grid @xl:grid-cols-[repeat(7,auto)] @xs:grid-cols-[repeat(4,auto)] grid-cols-3 @4xl:grid-cols-7">
        {statuses.map(({ id, name, rows }) => (
          <FigureLink key={id} project={project} figure={id} className={CELL}>
            <Count icon={<StatusIcon status={id} />} name={name}>
              {rows.length.toLocaleString("en")}
            </Count>
          </FigureLink>
        ))}
        <FigureLink project={project} figure={ready.id} className={CELL}>
          <Count icon={<Play className="text-accent" />} name="Ready">
            {ready.rows.length.toLocaleString("en")}
          </Count>
        </FigureLink>
        <OldestWait project={project} plan={plan} />
      </div>
      <StatusBar project={project} counts={counts} figureOf={(status) => status} className="-mb-1.5" />
    </Tile>
  );
}
