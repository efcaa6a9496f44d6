import clsx from "clsx";
import type { ProjectInfo } from "#shared/protocol.ts";
import { useSelectedProjects } from "#web/live/hooks.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { scrollAnchor } from "#web/ui/scroll-anchor.ts";
import { STATE_LOOKS } from "./agent-card.tsx";
import { Cards } from "./cards.tsx";
import { Decisions } from "./decisions.tsx";
import { Feed } from "./feed.tsx";
import { hasLeft, STATES } from "./roster.ts";
import { useRoster } from "./use-roster.ts";

function Agents({ projects }: { projects: ProjectInfo[] }) {
  const roster = useRoster(projects);
  const chosen = useParam("state");
  const inState = (state: string) => roster.members.filter((member) => member.state === state && !hasLeft(member));
  const counts = STATES.map((state) => {
    const { length } = inState(state);
    if (length === 0 && state !== chosen) return null;
    return (
      <Button
        key={state}
        variant="quiet"
        aria-pressed={state === chosen}
        onClick={() => setParams({ state: state === chosen ? null : state })}
      >
        {length} {STATE_LOOKS[state].name.toLowerCase()}
      </Button>
    );
  });
  return (
    <>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-0.5 border-b px-4 py-1">
        <h2 className="mr-2 font-semibold">Right now</h2>
        {counts}
      </div>
      <div ref={scrollAnchor} className="flex min-h-0 grow flex-col overflow-y-auto">
        <Cards
          key={chosen}
          members={chosen ? inState(chosen) : roster.members}
          loading={roster.loading}
          narrowed={chosen !== ""}
        />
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
