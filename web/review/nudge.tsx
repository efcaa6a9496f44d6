import { projectOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";
import { CopyLine, copyText } from "#web/ui/copy.tsx";
import { toast } from "#web/ui/toast.tsx";

const WHAT = "the line for the agent";

function lineFor({ project, id }: IssueRef, news: string): string {
  const command = projectOf(useLive.getState(), project)?.tracker ?? "td";
  return `I ${news} ${id}. Run '${command} show ${id}' to read what I wrote, then carry on.`;
}

export function announceRejection(issue: IssueRef): void {
  const action = { label: "Copy a line for it", run: () => copyText(lineFor(issue, "rejected"), WHAT) };
  toast(`Rejected ${issue.id}. td does not tell a running agent.`, { action });
}

export function Nudge({ issue }: { issue: IssueRef }) {
  return (
    <div role="status" className="flex flex-col gap-2 rounded-md bg-success-soft p-2.5">
      <p>
        <strong className="font-semibold text-success">Sent.</strong> td does not notify a running agent, so paste this
        to it:
      </p>
      <CopyLine text={lineFor(issue, "answered you on")} what={WHAT} />
    </div>
  );
}
