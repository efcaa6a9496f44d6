import { CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ContextReport, Finding } from "#shared/context.ts";
import { IssueLink } from "#web/issue/open-issue.tsx";
import { useRow } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { FileRow, PathName } from "./links.tsx";
import { Part } from "./part.tsx";
import { Rows } from "./rows.tsx";

export function Problem({ problem, advice, where }: Pick<Finding, "problem" | "advice"> & { where?: ReactNode }) {
  return (
    <>
      <TriangleAlert className="mt-0.5 text-warning" />
      <span className="min-w-0">
        <span className="block">{problem}</span>
        <span className="block text-muted text-xs">
          {where} {where && "· "}
          {advice}
        </span>
      </span>
    </>
  );
}

function NoHandoff({ issue }: { issue: IssueRef }) {
  const title = useRow(issue)?.title;
  return (
    <IssueLink issue={issue} className="flex gap-2 px-3 py-1.5 hover:bg-hover">
      <Problem
        problem={`In progress with no handoff: ${title ?? ""}`}
        advice="Have its agent run td handoff before it stops."
        where={<span className="font-mono">{issue.id}</span>}
      />
    </IssueLink>
  );
}

interface FindingsProps {
  project: string;
  report: ContextReport;
  withoutHandoff: string[];
}

export function Findings({ project, report: { findings, files }, withoutHandoff }: FindingsProps) {
  const listed = new Set(files.map(({ path }) => path));
  const count = findings.length + withoutHandoff.length;
  return (
    <Part project={project} title="Findings" aside={count > 0 && count.toLocaleString("en")}>
      {count === 0 && (
        <p className="flex items-center gap-2 text-muted">
          <CircleCheck className="text-success" /> Nothing to fix.
        </p>
      )}
      <div className="space-y-2">
        <Rows items={findings}>
          {({ path, line, problem, advice }) => {
            const key = `${path} ${line} ${problem}`;
            const content = <Problem problem={problem} advice={advice} where={<PathName path={path} line={line} />} />;
            return listed.has(path) ? (
              <FileRow key={key} place={{ project, path, line }}>
                {content}
              </FileRow>
            ) : (
              <p key={key} className="flex gap-2 px-3 py-1.5">
                {content}
              </p>
            );
          }}
        </Rows>
        <Rows items={withoutHandoff} first={5}>
          {(id) => <NoHandoff key={id} issue={{ project, id }} />}
        </Rows>
      </div>
    </Part>
  );
}
