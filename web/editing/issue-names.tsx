import { ProjectName } from "#web/issue/badges.tsx";
import { rowOf } from "#web/live/hooks.ts";
import { type IssueRef, keyOf } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";

/** Names the issues that a dialog is about, each with its `note`, if it has one. */
export function IssueNames({ issues }: { issues: Array<IssueRef & { title?: string; note?: string }> }) {
  const state = useLive.getState();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul tabIndex={0} className="mt-3 max-h-80 divide-y overflow-y-auto rounded-md border">
      {issues.map((issue) => (
        <li key={keyOf(issue)} className="px-2.5 py-1.5">
          <p className="flex items-center gap-2">
            <span className="shrink-0 font-mono text-muted text-xs">{issue.id}</span>
            <span className="grow truncate">{rowOf(state, issue)?.title ?? issue.title}</span>
            <ProjectName project={issue.project} className="max-w-24 shrink-0 text-muted text-xs" />
          </p>
          {issue.note && <p className="text-danger">{issue.note}</p>}
        </li>
      ))}
    </ul>
  );
}
