import { memo } from "react";
import type { ProjectInfo } from "#shared/protocol.ts";
import { ProjectName } from "#web/issue/badges.tsx";
import { useIsLoading, useSelectedProjects } from "#web/live/hooks.ts";
import { useParam } from "#web/live/url.ts";
import { PageHeader } from "#web/ui/layout.tsx";
import { scrollAnchor } from "#web/ui/scroll-anchor.ts";
import { Charts } from "./charts.tsx";
import { Epics } from "./epics.tsx";
import { FigureIssues } from "./figure-link.tsx";
import { GraphTile } from "./graph-tile.tsx";
import { Ready } from "./ready.tsx";
import { Summary } from "./summary.tsx";
import { usePlan } from "./use-plan.ts";

function Tiles({ info: { id: project, state } }: { info: ProjectInfo }) {
  const plan = usePlan(project);
  if (plan.byId.size === 0) {
    return (
      <p className="text-muted">
        {state === "live"
          ? "No issues yet. They appear here as soon as an agent runs td create."
          : "This project could not be read."}
      </p>
    );
  }
  return (
    <div className="grid @3xl:grid-cols-2 grid-cols-1 gap-3">
      <Summary project={project} plan={plan} />
      <Epics plan={plan} />
      <Ready project={project} plan={plan} />
      <GraphTile project={project} plan={plan} />
      <Charts project={project} plan={plan} />
    </div>
  );
}

const ProjectPlan = memo(function ProjectPlan({ info }: { info: ProjectInfo }) {
  // Closed issues arrive last, and until then every figure would be wrong.
  const loading = useIsLoading([info]);
  return (
    <section aria-label={info.name} className="mx-auto max-w-7xl px-4 pb-6">
      <h2 className="sticky top-0 z-5 -mx-1 flex h-11 items-center bg-surface px-1 font-semibold text-base">
        <ProjectName project={info.id} />
      </h2>
      {loading ? <p className="text-muted">Loading…</p> : <Tiles info={info} />}
    </section>
  );
});

export function PlanPage() {
  const projects = useSelectedProjects();
  const figure = useParam("figure");
  return (
    <>
      <PageHeader title="Plan" />
      <div ref={scrollAnchor} className="@container min-h-0 grow basis-0 overflow-y-auto">
        {projects.map((info) => (
          <ProjectPlan key={info.id} info={info} />
        ))}
      </div>
      {figure && <FigureIssues key={figure} figureKey={figure} />}
    </>
  );
}
