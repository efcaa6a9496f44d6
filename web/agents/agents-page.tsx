import clsx from "clsx";
import type { ProjectInfo } from "#shared/protocol.ts";
import { useSelectedProjects } from "#web/live/hooks.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { STATE_LOOKS } from "./agent-card.tsx";
import { Cards } from "./cards.tsx";
import { Decisions } from "./decisions.tsx";
import { Feed } from "./feed.tsx";
import { STATES } from "./roster.ts";
import { useRoster } from "./use-roster.ts";

function Agents({ projects }: { projects: ProjectInfo[] }) {
  const roster = useRoster(projects);
  const counts = STATES.flatMap((state) => {
    const count = roster.members.filter((member) => member.state === state).length;
    return count > 0 && state !== "gone" ? `${count} ${STATE_LOOKS[state].name.toLowerCase()}` : [];
  });
  return (
    <>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-3 border-b px-4 py-1">
        <h2 className="font-semibold">Right now</h2>
        <p className="text-muted">{counts.join(" · ")}</p>
      </div>
      <div className="flex min-h-0 grow flex-col overflow-y-auto">
        <Cards roster={roster} />
      </div>
    </>
  );
}

export function AgentsPage() {
  const projects = useSelectedProjects();
  const view = useParam("view");
  const tab = (name: string, value: string, className?: string) => (
    <Button
      variant="quiet"
      aria-pressed={view === value}
      className={className}
      onClick={() => setParams({ view: value, q: null, kind: null })}
    >
      {name}
    </Button>
  );
  const pane = "flex min-h-0 min-w-0 flex-1 flex-col";

  return (
    <>
      <PageHeader title="Agents">
        <div className="flex gap-0.5">
          {tab("Live", "")}
          {/* A phone has room for the cards or the feed, not both. */}
          {tab("Feed", "feed", "md:hidden")}
          {tab("Decisions", "decisions")}
        </div>
      </PageHeader>
      {view === "decisions" ? (
        <Decisions projects={projects} />
      ) : (
        <div className="@container flex min-h-0 grow">
          <div className="flex min-w-0 grow @3xl:flex-row flex-col">
            <section aria-label="Agents" className={clsx(pane, view === "feed" && "max-md:hidden")}>
              <Agents projects={projects} />
            </section>
            <section
              aria-label="Feed"
              className={clsx(
                pane,
                "@3xl:max-w-[min(42%,40rem)] @3xl:border-l md:@max-3xl:border-t",
                view !== "feed" && "max-md:hidden",
              )}
            >
              <Feed projects={projects} />
            </section>
          </div>
        </div>
      )}
    </>
  );
}
