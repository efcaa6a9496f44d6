import { ChevronRight } from "lucide-react";
import { type ContextReport, type CurrentHandoffs, LOADING, type Loading } from "#shared/context.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { ProjectName } from "#web/issue/badges.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { plural } from "#web/ui/words.tsx";
import { LoadedAtStart, ReadOnDemand } from "./files.tsx";
import { Findings } from "./findings.tsx";
import { Hits } from "./hits.tsx";
import { MemoryReview } from "./memory-review.tsx";
import { useHandoffs, useReport } from "./queries.ts";
import { sizeOf } from "./words.ts";
import { WorkingState } from "./working-state.tsx";

const filesRead = ({ files }: ContextReport, when: Loading) => files.filter(({ kind }) => LOADING[kind] === when);

function Sections({ project, report, current }: { project: string; report: ContextReport; current?: CurrentHandoffs }) {
  return (
    <div className="grid @3xl:grid-cols-2 grid-cols-1 items-start gap-x-6 gap-y-5">
      <div className="space-y-5">
        <Findings project={project} report={report} withoutHandoff={current?.without ?? []} />
        <WorkingState project={project} report={report} current={current} />
      </div>
      <div className="space-y-5">
        <LoadedAtStart project={project} files={filesRead(report, "start")} />
        <ReadOnDemand project={project} files={filesRead(report, "demand")} />
        <MemoryReview project={project} report={report} />
      </div>
    </div>
  );
}

/** One project's context, or what a search finds in it. */
export function Overview({ project: { id, name }, search }: { project: ProjectInfo; search: string }) {
  const { data: report, error } = useReport(id);
  const { data: current } = useHandoffs(id);
  return (
    <details open aria-label={name} className="group border-b">
      <summary className="sticky top-0 z-1 flex min-h-9 flex-wrap items-center gap-x-2 bg-subtle px-4 py-1">
        <ChevronRight className="text-muted group-open:rotate-90" />
        <h2 className="flex min-w-0 font-semibold">
          <ProjectName project={id} />
        </h2>
        {report && (
          <span className="text-muted text-xs">
            {plural(report.findings.length + (current?.without.length ?? 0), "finding")} ·{" "}
            {sizeOf(filesRead(report, "start"))} at every start
          </span>
        )}
      </summary>
      <div className="space-y-3 p-4">
        <Failure error={error} />
        {report?.partial && <Notice tone="warning">{report.partial}</Notice>}
        {!report && !error && <p className="text-muted">Reading…</p>}
        {search ? (
          <Hits project={id} search={search} />
        ) : (
          report && <Sections project={id} report={report} current={current} />
        )}
      </div>
    </details>
  );
}
