import { shellWord } from "#shared/shell.ts";
import { useProject } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { CopyLine } from "#web/ui/copy.tsx";

/** For when the review policy keeps the browser's session from approving. */
export function ApproveElsewhere({ issue }: { issue: IssueRef }) {
  const project = useProject(issue.project);
  if (!project) return null;
  return (
    <div className="flex flex-col gap-1">
      <p className="text-muted text-xs">
        td's review policy keeps this browser from approving. Another session can run:
      </p>
      <CopyLine
        text={`${project.tracker} approve ${shellWord(issue.id)} --work-dir ${shellWord(project.root)}`}
        what="the command"
      />
    </div>
  );
}
