import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useOpenIssue } from "#web/issue/open-issue.tsx";
import { type IssueRef, keyOf } from "#web/live/issue-ref.ts";
import { Panel } from "#web/panel/panel.tsx";
import { ErrorBoundary } from "#web/ui/error-boundary.tsx";
import { isField } from "#web/ui/fields.ts";

/** Closing the panel on the same issue gives the focus back. */
function useReturnedFocus(issue: string): void {
  const [opened] = useState({ issue, by: document.activeElement });
  const giveBack = useEffectEvent(() => {
    const returns = issue === opened.issue && document.activeElement === document.body && !isField(opened.by);
    if (returns && opened.by instanceof HTMLElement) opened.by.focus({ preventScroll: true });
  });
  // Not a layout effect, whose end would come while the page is still hidden.
  useEffect(() => () => giveBack(), []);
}

function PanelFrame({ issue }: { issue: IssueRef }) {
  useReturnedFocus(keyOf(issue));
  return (
    <aside
      aria-label="Issue"
      className="absolute inset-y-0 right-0 z-10 flex w-full flex-col bg-surface contain-strict lg:w-(--panel) lg:border-l"
    >
      <ErrorBoundary>
        <Panel issue={issue} />
      </ErrorBoundary>
    </aside>
  );
}

/** On a narrow screen the panel covers the page, whose controls must then leave the Tab order. */
export function PageWithPanel({ children }: { children: ReactNode }) {
  const issue = useOpenIssue();
  return (
    <>
      <div
        className="flex min-w-0 grow flex-col max-lg:data-beside-panel:invisible lg:data-beside-panel:mr-(--panel)"
        data-beside-panel={issue && ""}
      >
        {children}
      </div>
      {issue && <PanelFrame issue={issue} />}
    </>
  );
}
